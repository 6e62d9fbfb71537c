/* A shader's header, and after it, optionally, its code and its vertex shader. A refusal names the file. */
#include "kit.h"

#include <string.h>

#include "base/shared.h"
#include "isf/isf_file.h"

FUZZ_WITH_JSON_MUTATOR

typedef struct shader_texts {
    text_buffer fragment, vertex;
    int parts;
} shader_texts;

static bool add_part(void *context, const uint8_t *bytes, size_t size)
{
    shader_texts *self = context;
    text_buffer *to = self->parts < 2 ? &self->fragment : &self->vertex;
    text_add(to, self->parts ? "" : "/*");
    text_add_bytes(to, (const char *)bytes, size);
    text_add(to, self->parts++ ? "" : "*/\n");
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    shader_texts texts = {0};
    text_add(&texts.fragment, "");
    fuzz_each_message(data, size, add_part, &texts);
    const isf_text fragment = {"a.fs", texts.fragment.data, texts.fragment.size};
    const isf_text vertex = {"a.vs", texts.vertex.data, texts.vertex.size};
    scrim_status status;
    isf_file *file = isf_file_parse(&fragment, vertex.bytes ? &vertex : NULL, &status);
    assert(file ? isf_file_same_table(file, file) : text_starts_with(status.message, "a."));
    shared_release(file);
    free(texts.fragment.data);
    free(texts.vertex.data);
    return 0;
}
