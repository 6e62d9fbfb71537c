/* A bake's file. One that is accepted has only finite numbers and places in range, and is written as it was read. */
#include "kit.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "kept/bake_file.h"

static void check_frame(const physics_frame *frame)
{
    for (uint32_t i = 0; i < frame->body_count; i++)
        for (int axis = 0; axis < 3; axis++)
            assert(isfinite(frame->bodies[i].own_position[axis]) && isfinite(frame->bodies[i].own_rotation[axis]));
    for (uint32_t i = 0; i < frame->contact_count; i++)
        assert(frame->contacts[i].bodies[0] < frame->body_count && frame->contacts[i].bodies[1] < frame->body_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    text_buffer file = {0}, again = {0};
    text_add_bytes(&file, (const char *)data, size);
    scrim_status status;
    const bake_data *read = bake_file_parse(&file, &status);
    if (!read)
        return 0;
    bake_file_begin(&again, read);
    for (uint32_t i = 0; i < read->frame_count; i++) {
        check_frame(&read->frames[i]);
        bake_file_add(&again, &read->frames[i]);
    }
    assert(again.size == size);
    free(again.data);
    shared_release(read);
    return 0;
}
