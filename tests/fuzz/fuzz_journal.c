/* The journal beside a show. Each message that is JSON gets its checksum, and any other stands as it is. Whatever the
 * journal holds, the show opens unless that is from a newer Scrim, and opens as the same again. */
#include "kit.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "doc/store.h"
#include "rules/rules.h"

FUZZ_WITH_JSON_MUTATOR

static bool add_line(void *journal, const uint8_t *bytes, size_t size)
{
    if (size && (*bytes == '[' || *bytes == '{'))
        text_add_format(journal, "%016" PRIx64 " ", text_hash_bytes((const char *)bytes, size));
    text_add_bytes(journal, (const char *)bytes, size);
    text_add(journal, "\n");
    return true;
}

static char *open_show(void)
{
    document *doc = rules_document_create(".");
    problems found = {0};
    store *opened = store_open(doc, "a.scrim", &found);
    assert(opened || strstr(ARRAY_LAST(found.list).text, "newer"));
    char *text = fuzz_show_text(doc);
    store_close(opened);
    problems_finish(&found);
    doc_destroy(doc);
    return text;
}

static void remove_backup(void *context, const char *name)
{
    (void)context;
    char *path = text_format("a.scrim.backups/%s", name);
    file_remove(path);
    free(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *show = fuzz_busy_text();
    char *marker = text_format("{\"scrim\": 1, \"file\": \"%016" PRIx64 "\"}", text_hash(show));
    text_buffer journal = {0};
    add_line(&journal, (const uint8_t *)marker, strlen(marker));
    fuzz_each_message(data, size, add_line, &journal);
    const bool written = file_replace("a.scrim", show, strlen(show), NULL) &&
                         file_replace("a.scrim.journal", journal.data, journal.size, NULL);
    assert(written);
    char *first = open_show(), *second = open_show();
    assert(text_equal(first, second));
    folder_list("a.scrim.backups", remove_backup, NULL, NULL);
    free(second);
    free(first);
    free(journal.data);
    free(marker);
    return 0;
}
