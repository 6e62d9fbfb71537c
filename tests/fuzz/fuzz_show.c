/* A show file. One that is accepted plays, and its saved text is accepted and saves as itself. */
#include "kit.h"

#include <string.h>

FUZZ_WITH_JSON_MUTATOR

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_show show, again;
    if (fuzz_show_load(&show, (const char *)data, size)) {
        json_decref(doc_effective_entities(show.doc));
        fuzz_show_play(&show);
        char *saved = fuzz_show_text(show.doc);
        const bool reloaded = fuzz_show_load(&again, saved, strlen(saved));
        char *resaved = fuzz_show_text(again.doc);
        assert(reloaded && text_equal(saved, resaved));
        free(resaved);
        free(saved);
        fuzz_show_finish(&again);
    }
    fuzz_show_finish(&show);
    return 0;
}
