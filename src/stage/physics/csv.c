#include "stage/measures.h"

#include <string.h>

/* A spreadsheet would run what begins like a formula, even in quotes, but not after an apostrophe. */
static void add_heading(text_buffer *out, const char *address, const char *unit)
{
    const bool quoted = strpbrk(address, ",;\"\t\r\n");
    text_add(out, quoted ? ",\"" : ",");
    if (strchr("=+-@\t\r\n", address[strspn(address, " ")]))
        text_add(out, "'");
    for (; *address; address++)
        text_add_bytes(out, *address == '"' ? "\"\"" : address, *address == '"' ? 2 : 1);
    text_add_format(out, " (%s)%s", unit, quoted ? "\"" : "");
}

void measures_write_csv(const scrim_world *world, const physics_take *take, const measure_list *columns,
                        text_buffer *out)
{
    text_add(out, "frame,time (s)");
    ARRAY_EACH (each, *columns) {
        char *address = measure_address(world, each);
        add_heading(out, address, each->unit);
        free(address);
    }
    for (uint32_t i = 0; i < take->frame_count; i++) {
        const int64_t frame = take->first_frame + i;
        text_add_format(out, "\r\n%lld,%.4f", (long long)frame, (double)frame / take->fps);
        ARRAY_EACH (each, *columns)
            text_add_format(out, ",%.7g", measure_read(each, take, i));
    }
    text_add(out, "\r\n");
}
