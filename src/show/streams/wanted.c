/* Which streams and inputs a show wants, and the mistakes that leave it usable. */
#include "show/streams.h"

#include "base/text.h"
#include "ecs/names.h"
#include "show/compose.h"
#include "show/output.h"

bool stream_is_wanted(const scrim_world *world, scrim_entity subject, stream_address *address)
{
    const output *out = GET(world, subject, output);
    const output_stream *given = GET(world, subject, output_stream);
    return out && out->kind == OUTPUT_STREAM && given && ecs_name_is_listed(world, subject) &&
           stream_address_read(given->address, true, given->listen, address, NULL);
}

bool input_is_wanted(const scrim_world *world, scrim_entity subject, stream_address *address, camera_mode *mode)
{
    const live_input *given = GET(world, subject, live_input);
    const layer *placed = GET(world, subject, layer);
    if (!given || !placed || !placed->enabled ||
        !stream_address_read(given->address, false, given->listen, address, NULL))
        return false;
    *mode = (camera_mode){0};
    if (address->protocol == STREAM_CAMERA)
        *mode = (camera_mode){{given->resolution[0], given->resolution[1]}, given->fps, given->format};
    return true;
}

static void review_output(const scrim_world *world, scrim_entity subject, const logger *log)
{
    const output_stream *given = GET(world, subject, output_stream);
    bool streams = GET(world, subject, output)->kind == OUTPUT_STREAM, addressed = given && *given->address;
    if (streams && !addressed)
        log_say(log, LOG_WARNING, "%s/stream/address: none is given, so nothing is sent", ecs_name_of(world, subject));
    else if (addressed && !streams)
        log_say(log, LOG_WARNING, "%s/output/kind: it is not \"stream\", so nothing is sent to its address",
                ecs_name_of(world, subject));
}

static void review_input(const scrim_world *world, const entity_list *inputs, size_t index, const logger *log)
{
    const char *id = ecs_name_of(world, inputs->items[index]);
    if (!*GET(world, inputs->items[index], live_input)->address)
        log_say(log, LOG_WARNING, "%s/input/address: none is given, so it is transparent", id);
    stream_address address, other;
    camera_mode mode, other_mode;
    if (!input_is_wanted(world, inputs->items[index], &address, &mode))
        return;
    for (size_t i = 0; i < index; i++) {
        if (!input_is_wanted(world, inputs->items[i], &other, &other_mode) || !text_equal(address.whole, other.whole))
            continue;
        if (address.listens != other.listens ||
            !(camera_mode_equal(&mode, &other_mode) || camera_mode_equal(&mode, &(camera_mode){0})))
            log_say(log, LOG_WARNING, "%s/input: it shares its address with \"%s\", and is opened as that layer asks",
                    id, ecs_name_of(world, inputs->items[i]));
        return;
    }
}

void streams_review(const scrim_world *world, const logger *log)
{
    entity_list found = {0};
    entities_with(world, "output", &found);
    ARRAY_EACH (each, found)
        review_output(world, *each, log);
    entities_with(world, "input", &found);
    for (size_t i = 0; i < found.count; i++)
        review_input(world, &found, i, log);
    ARRAY_FREE(found);
}

void inputs_warn_of_render(const scrim_world *world, const logger *log)
{
    entity_list found = {0};
    entities_with(world, "input", &found);
    stream_address address;
    camera_mode mode;
    ARRAY_EACH (each, found)
        if (input_is_wanted(world, *each, &address, &mode))
            log_say(log, LOG_WARNING, "%s/input: a render opens no live input, so it is transparent",
                    ecs_name_of(world, *each));
    ARRAY_FREE(found);
}
