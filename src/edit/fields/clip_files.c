#include "fields/clip_files.h"

#include "ecs/names.h"
#include "media/probe.h"
#include "show/clip_time.h"
#include "show/schedule.h"

static const void *probe(const char *path, const char *options, scrim_status *status)
{
    (void)options;
    return media_probe(path, status);
}

static const char *shortfall(const void *block)
{
    return ((const asset *)block)->shortfall;
}

static const file_reader media_reader = {probe, media_stamp, shortfall};

static void check_window(const file_field_check *what)
{
    const asset *facts = what->block;
    const clip *played = GET(what->world, what->user, clip);
    long long last = clip_source_frames(facts, show_fps(what->world)) - 1;
    const char *id = ecs_name_of(what->world, what->user);
    if (facts->kind == ASSET_STILL)
        return;
    if (played->in > last)
        problems_add(what->found, what->failure_level,
                     "%s/clip/in: must be at most %lld, the last frame of %s, not %lld", id, last, what->name,
                     (long long)played->in);
    else if (played->out > last)
        problems_add(what->found, LOG_WARNING, "%s/clip/out: %lld is past the last frame of %s, so it stops at %lld",
                     id, (long long)played->out, what->name, last);
}

const file_field clip_media_field = {.address = "clip/media",
                                     .reader = &media_reader,
                                     .result = {COMPONENT_clip_asset},
                                     .required = true,
                                     .check = check_window};

static void check_image(const file_field_check *what)
{
    if (((const asset *)what->block)->kind == ASSET_SOUND)
        problems_add(what->found, what->failure_level, "%s/fx.image/media: %s: it has only sound, and no picture",
                     ecs_name_of(what->world, what->user), what->name);
}

const file_field image_media_field = {.address = "fx.image/media",
                                      .reader = &media_reader,
                                      .result = {COMPONENT_image_asset},
                                      .required = true,
                                      .check = check_image};

int64_t clip_frames_until_needed(const scrim_world *world, scrim_entity user, int64_t playhead)
{
    const layer *placed = GET(world, user, layer);
    if (!placed || !GET(world, user, clip) || !ecs_name_is_listed(world, user))
        return 0;
    const scrim_entity line = timeline_named(world, placed->timeline);
    const int64_t ahead = placed->start - show_ticks_in(world, 1);
    if (line.bits != show_root(world).bits)
        return MAX(ahead, 1); /* it starts stopped */
    if (!placed->duration && placed->start + layer_duration(world, user) == timeline_duration(world, line))
        return 0; /* or a seek into it would be cut short */
    return MAX(MAX(ahead - playhead, playhead - MAX(placed->start, 0)), 0);
}
