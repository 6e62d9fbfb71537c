/* Joins a running show, moves one entity along x, and prints what has changed.
 *
 *   cc link.c $(pkg-config --cflags --libs scrim-core) -o link
 *   ./link 127.0.0.1:7400 wall 2.5 */
#include <scrim/link.h>
#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_MS = 30000 };

static bool move(scrim_link *link, const char *id, double x, scrim_status *status)
{
    if (!scrim_link_sync(link, PATIENCE_MS, status))
        return false;
    scrim_link_change change = {.size = sizeof change};
    int count = 0;
    while (scrim_link_next_change(link, &change))
        count++;
    printf("%d entities\n", count);

    char position[64];
    snprintf(position, sizeof position, "[%g, 0, 0]", x);
    uint64_t ticket = scrim_link_set(link, id, "transform", "position", position, NULL, status);
    if (!ticket || !scrim_link_sync(link, PATIENCE_MS, status) || !scrim_link_reply(link, ticket, status))
        return false;
    while (scrim_link_next_change(link, &change))
        if (change.flags & SCRIM_TRANSFORMED)
            printf("%s is at %s\n", change.id, scrim_link_get(link, change.id, "transform", "position", NULL));
    return true;
}

int main(int count, char **arguments)
{
    if (count != 4) {
        fprintf(stderr, "usage: link ADDRESS ID X\n");
        return 2;
    }
    scrim_status status;
    scrim_link_desc desc = {
        .size = sizeof desc, .address = arguments[1], .token = getenv("SCRIM_TOKEN"), .name = "example"};
    scrim_link *link = scrim_link_open(&desc, &status);
    bool good = link && move(link, arguments[2], strtod(arguments[3], NULL), &status);
    if (!good)
        fprintf(stderr, "%s\n", status.message);
    scrim_link_close(link);
    return good ? 0 : 1;
}
