#include "commands.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "stage/measures.h"

static bool write_out(const char *path, const text_buffer *csv, scrim_status *status)
{
    if (path)
        return file_replace(path, csv->data, csv->size, status);
    return (fwrite(csv->data, 1, csv->size, stdout) == csv->size && fflush(stdout) == 0) ||
           status_errno(status, "cannot write to standard output");
}

int command_measure(const options *given)
{
    const char *path = text_equal(given->output, "-") ? NULL : given->output;
    if (path && strcasecmp(path_extension(path), ".csv") != 0)
        return usage_error(given, "-o needs the name of a file that ends in .csv, not \"%s\"", path);
    project *opened = open_show(given, OPEN_TO_MEASURE);
    if (!opened)
        return EXIT_FAILURE;
    const scrim_world *world = doc_world(project_document(opened));
    scrim_status status;
    physics_take take;
    measure_list columns = {0};
    text_buffer csv = {0};
    bool good = measures_take_of_bake(world, given->bake, &take, &status) &&
                (given->operands.count > 1 || measures_find(world, &take, NULL, &columns, &status));
    for (size_t i = 1; good && i < given->operands.count; i++)
        good = measures_find(world, &take, given->operands.items[i], &columns, &status);
    if (good)
        measures_write_csv(world, &take, &columns, &csv);
    good = good && write_out(path, &csv, &status);
    free(csv.data);
    ARRAY_FREE(columns);
    project_destroy(opened);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}
