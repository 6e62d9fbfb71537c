/* A peer for the link's tests, which makes the call on each line of its input and prints the result as a line of JSON.
 * A line's words are separated by tabs, and "-" is null. */
#include <scrim/link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 64 };

static void print_text(const char *text)
{
    printf(text ? "\"" : "null");
    for (const char *at = text; at && *at; at++)
        printf((unsigned char)*at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    printf(text ? "\"" : "");
}

static void print_changes(scrim_link *link)
{
    printf("[");
    scrim_link_change each = {.size = sizeof each};
    for (int count = 0; scrim_link_next_change(link, &each); count++) {
        printf("%s[", count ? "," : "");
        print_text(each.id);
        printf(",%u,", each.flags);
        print_text(each.old_id);
        printf(",%s]", each.local ? "true" : "false");
    }
    printf("]");
}

static void print_errors(scrim_link *link)
{
    printf("[");
    scrim_status error;
    for (int count = 0; scrim_link_next_error(link, &error); count++) {
        printf(count ? "," : "");
        print_text(error.message);
    }
    printf("]");
}

static bool print_json(const char *json)
{
    return json && printf("%s", json);
}

static bool print_number(uint64_t number)
{
    return number && printf("%llu", (unsigned long long)number);
}

/* The words are pairs of an id and its x. */
static bool stream(scrim_link *link, const char *const *words, scrim_status *status)
{
    const char *ids[MOST_WORDS];
    scrim_link_transform transforms[MOST_WORDS];
    size_t count = 0;
    for (; words[2 * count] && words[2 * count + 1]; count++) {
        ids[count] = words[2 * count];
        transforms[count] = (scrim_link_transform){{strtof(words[2 * count + 1], NULL)}, {0}, {1, 1, 1}};
    }
    return print_number(scrim_link_stream_transforms(link, ids, transforms, count, status));
}

static bool call(scrim_link *link, const char *name, const char *const *with, scrim_status *status)
{
    scrim_request_desc how = {sizeof how, with[4], with[5] != NULL};
    scrim_link_transform got;
    long number = with[0] ? strtol(with[0], NULL, 10) : 0;
    if (!strcmp(name, "update"))
        return print_number(scrim_link_update(link, (int32_t)number, status));
    if (!strcmp(name, "sync"))
        return print_number(scrim_link_sync(link, (int32_t)number, status));
    if (!strcmp(name, "read"))
        return print_json(scrim_link_read(link, with[0], with[1], status));
    if (!strcmp(name, "get"))
        return print_json(scrim_link_get(link, with[0], with[1], with[2], status));
    if (!strcmp(name, "request"))
        return print_number(scrim_link_request(link, with[0], with[1], &how, status));
    if (!strcmp(name, "set"))
        return print_number(scrim_link_set(link, with[0], with[1], with[2], with[3], &how, status));
    if (!strcmp(name, "reply"))
        return print_json(scrim_link_reply(link, (uint64_t)number, status));
    if (!strcmp(name, "stream"))
        return stream(link, with, status);
    if (!strcmp(name, "x"))
        return scrim_link_get_transforms(link, with, &got, 1, status) && printf("%.9g", got.position[0]);
    if (!strcmp(name, "changes"))
        print_changes(link);
    else
        print_errors(link);
    return true;
}

int main(int count, char **arguments)
{
    scrim_status status;
    scrim_link_desc desc = {sizeof desc, arguments[1], count > 2 ? arguments[2] : NULL, "test"};
    scrim_link *link = scrim_link_open(&desc, &status);
    if (!link) {
        fprintf(stderr, "%s\n", status.message);
        return 2;
    }
    static char line[1 << 22];
    while (fgets(line, sizeof line, stdin)) {
        const char *words[MOST_WORDS] = {0}, *name = strtok(line, "\t\n");
        for (int i = 0; i < MOST_WORDS - 2 && (words[i] = strtok(NULL, "\t\n")); i++)
            words[i] = strcmp(words[i], "-") != 0 ? words[i] : NULL;
        if (name && !call(link, name, words, &status)) {
            printf("!%d ", status.code);
            print_text(status.message);
        }
        printf("\n");
        fflush(stdout);
    }
    scrim_link_close(link);
    return 0;
}
