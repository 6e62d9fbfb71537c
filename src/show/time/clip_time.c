#include "show/clip_time.h"

enum { LARGEST_SPEED_DENOMINATOR = 100000 };

int64_t clip_source_frames(const asset *source, rational fps)
{
    if (source->kind != ASSET_SOUND)
        return source->frame_count;
    rational seconds = source->sound.duration;
    return (int64_t)wide_ceil_div((wide_int)seconds.num * fps.num, (wide_int)seconds.den * fps.den);
}

static int64_t frame_start(const asset *source, int64_t frame)
{
    return source->starts ? source->starts[frame] : frame;
}

/* A sound ends on a sample and is trimmed on frames, so its unit divides both. */
static void set_sound_window(clip_time *time, int64_t in, int64_t after_out, rational fps)
{
    rational seconds = time->source->sound.duration;
    int64_t rate = time->source->sound.rate, per_frame = rate * fps.den;
    time->unit = (rational){1, rate * fps.num};
    time->begin = in * per_frame;
    wide_int last = wide_ceil_div((wide_int)seconds.num * time->unit.den, seconds.den);
    time->length = (int64_t)MIN(last, (wide_int)after_out * per_frame) - time->begin;
}

bool clip_time_of(const scrim_world *world, scrim_entity entity, rational fps, clip_time *time)
{
    const clip *played = GET(world, entity, clip);
    const clip_asset *known = GET(world, entity, clip_asset);
    return played && known && clip_time_for(played, known->facts, fps, time);
}

bool clip_time_for(const clip *played, const asset *source, rational fps, clip_time *time)
{
    *time = (clip_time){.source = source, .end = played->end, .offset = played->offset, .unit = {1, 1}, .den = 1};
    if (source->kind == ASSET_STILL)
        return true;
    int64_t count = clip_source_frames(source, fps), after_out = played->out < 0 ? count : MIN(played->out + 1, count);
    if (played->in >= count)
        return false;
    if (source->kind == ASSET_SOUND) {
        set_sound_window(time, played->in, after_out, fps);
    } else {
        time->unit = source->kind == ASSET_SEQUENCE ? (rational){fps.den, fps.num} : source->time_unit;
        time->begin = frame_start(source, played->in);
        time->length = MAX(frame_start(source, after_out) - time->begin, 1);
    }
    time->speed = rational_from_double(played->speed, LARGEST_SPEED_DENOMINATOR);
    time->num = (wide_int)time->speed.num * fps.den * time->unit.den;
    time->den = (wide_int)time->speed.den * fps.num * time->unit.num;
    return true;
}

/* The first tick of playing at which that many units have passed. */
static int64_t ticks_until(const clip_time *time, wide_int units)
{
    wide_int ticks = wide_ceil_div(units * time->den, time->num);
    return (int64_t)MIN(ticks, (wide_int)INT64_MAX / 4);
}

static wide_int units_played(const clip_time *time, int64_t ticks)
{
    return wide_floor_div((ticks + time->offset) * time->num, time->den);
}

int64_t clip_time_length(const clip_time *time)
{
    return time->num ? MIN(ticks_until(time, time->length), (int64_t)SHOW_LAST_FRAME) : 0;
}

static int64_t units_into_window(const clip_time *time, wide_int units)
{
    if (time->end == CLIP_HOLD)
        return (int64_t)CLAMP(units, 0, time->length - 1);
    if (time->end == CLIP_LOOP)
        return (int64_t)wide_floor_mod(units, time->length);
    int64_t there_and_back = (int64_t)wide_floor_mod(units, 2 * (wide_int)time->length);
    return MIN(there_and_back, 2 * time->length - 1 - there_and_back);
}

int64_t clip_time_frame(const clip_time *time, int64_t ticks)
{
    if (!time->length)
        return 0;
    int64_t at = time->begin + units_into_window(time, units_played(time, ticks));
    if (!time->source->starts)
        return at;
    int64_t frame = 0;
    for (int64_t beyond = time->source->frame_count; beyond - frame > 1;) {
        int64_t middle = (frame + beyond) / 2;
        *(time->source->starts[middle] <= at ? &frame : &beyond) = middle;
    }
    return frame;
}

int64_t clip_time_next_turn(const clip_time *time, int64_t ticks)
{
    if (time->end == CLIP_HOLD || !time->num)
        return INT64_MAX;
    wide_int passes = wide_floor_div(units_played(time, ticks), time->length) + 1;
    return ticks_until(time, passes * time->length) - time->offset;
}
