#include "edit/hap_advice.h"

#include <strings.h>

#include "doc/json.h"
#include "show/components.h"
#include "show/entities.h"
#include "show/schedule.h"

/* Below this, decoding anything takes a small part of one core. */
static const double heavy_pixels_a_second = 1280.0 * 720 * 23;

static const char *reason_for(const clip *played, const asset *source, double show_rate)
{
    if ((source->kind != ASSET_VIDEO && source->kind != ASSET_SEQUENCE) || strncasecmp(source->codec, "hap", 3) == 0)
        return NULL;
    const double rate = source->kind == ASSET_SEQUENCE ? show_rate : asset_mean_rate(source);
    const double load = (double)source->width * source->height * rate * played->speed;
    if (played->end == CLIP_PINGPONG && source->kind == ASSET_VIDEO && 4 * load >= heavy_pixels_a_second)
        return "it plays backwards";
    return load < heavy_pixels_a_second ? NULL : played->speed > 1 ? "it plays fast" : "it is costly to decode";
}

static const char *obstacle_for(const scrim_world *world, scrim_entity entity, const asset *source)
{
    const clip *played = GET(world, entity, clip);
    if (source->starts && (played->in > 0 || played->out >= 0))
        return "its rate varies, so a clip's `in` and `out` would mean other frames";
    if (!source->opaque && played->alpha != ALPHA_STRAIGHT)
        return "a clip reads its alpha as other than straight";
    return NULL;
}

hap_advice_list hap_advise(const scrim_world *world)
{
    entity_list clips = {0};
    entities_with(world, "clip", &clips);
    hap_advice_list all = {0}, gaining = {0};
    json_t *places = json_object();
    ARRAY_EACH (each, clips) {
        const clip_asset *known = GET(world, *each, clip_asset);
        const clip *played = GET(world, *each, clip);
        if (!known)
            continue;
        const json_t *seen = json_object_get(places, played->media);
        const size_t at = seen ? (size_t)json_integer_value(seen) : all.count;
        if (at >= all.count) {
            json_object_set_new(places, played->media, json_integer((json_int_t)at));
            ARRAY_PUSH(all, (hap_advice){known->facts, played->media});
        }
        hap_advice *advice = &all.items[at];
        advice->reason =
            advice->reason ? advice->reason : reason_for(played, known->facts, rational_to_double(show_fps(world)));
        advice->obstacle = advice->obstacle ? advice->obstacle : obstacle_for(world, *each, known->facts);
    }
    ARRAY_EACH (each, all)
        if (each->reason)
            ARRAY_PUSH(gaining, *each);
    json_decref(places);
    ARRAY_FREE(all);
    ARRAY_FREE(clips);
    return gaining;
}
