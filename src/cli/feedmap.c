#include "commands.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "show/routing.h"

int command_feedmap(const options *given)
{
    const char *extension = given->output ? strrchr(given->output, '.') : NULL;
    if (!extension || strcasecmp(extension, ".svg") != 0)
        return usage_error(given, "scrim feedmap needs -o and the name of a file that ends in .svg");
    project *opened = open_show(given, OPEN_DOCUMENT);
    if (!opened)
        return EXIT_FAILURE;
    scrim_status status;
    char *svg = routing_svg(doc_world(project_document(opened)), given->operands.items[1], &status);
    bool good = svg && file_replace(given->output, svg, strlen(svg), &status);
    free(svg);
    project_destroy(opened);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}
