/* Which voices play on a tick, and how loud. Gains are worked out for both edges of the tick, so that a fade is a line
 * through the values that the picture takes in steps. */
#include "show/sound.h"

#include "base/shared.h"
#include "show/clip_time.h"
#include "show/schedule.h"
#include "time/dissolves.h"

enum { EDGES = 2 };

typedef struct planner {
    const scene *now;
    const scrim_world *run;
    sound_plan *plan;
    bool soloing;
} planner;

/* False if the clip has nothing to play at that time. */
static bool voice_of(const planner *work, scrim_entity entity, int64_t ticks, sound_voice *voice)
{
    static const sound_repeat repeats[] = {
        [CLIP_HOLD] = SOUND_ONCE, [CLIP_LOOP] = SOUND_LOOP, [CLIP_PINGPONG] = SOUND_PINGPONG};
    clip_time time;
    if (!clip_time_of(work->run, entity, work->now->fps, &time) || !time.source->sound.channels || !time.length ||
        !time.speed.num || time.speed.num > SOUND_MAX_SPEED * time.speed.den)
        return false;
    bool endless = time.end != CLIP_HOLD && time.offset < 0;
    *voice = (sound_voice){.tape = {time.source, repeats[time.end], endless, time.unit, time.begin, time.length},
                           .speed = time.speed,
                           .origin_tick = work->plan->tick - ticks - time.offset};
    return time.end != CLIP_HOLD || ticks + time.offset <= clip_time_length(&time);
}

static bool is_playing(const planner *work, const scene_layer *on, sound_voice *voice)
{
    return on->moving && voice_of(work, on->entity, on->ticks, voice) &&
           (voice->tape.endless || voice->origin_tick <= work->plan->tick);
}

/* The end of a tick is just before the next frame, where a step key has not yet acted. */
static key_time at_edge(key_time when, int edge)
{
    return edge && !when.waiting ? (key_time){when.frame + 1, true, when.protected} : when;
}

static float mixer_gain(const planner *work, scrim_entity line, bool holding, int edge)
{
    const transport *state = GET(work->run, keys_timeline(work->run, line), transport);
    key_time when = live_key_time(work->run, line);
    when.protected = holding;
    mixer now = {.gain = 1};
    LIVE_READ(work->run, line, mixer, at_edge(when, state && state->state == TRANSPORT_PLAYING ? edge : 0), &now);
    return now.mute ? 0 : now.gain;
}

/* A picture's share of its timeline. `index` counts from the timeline's first picture. */
static float dissolve_gain(const planner *work, scrim_entity line, size_t index, int edge)
{
    const old_pictures *old = GET(work->run, line, dissolves)->old;
    float gain = 1;
    for (size_t i = index ? index - 1 : 0; old && i < old->count; i++) {
        float amount = dissolve_amount(&old->items[i], edge - 0.5);
        gain *= i < index ? amount : 1 - amount;
    }
    return gain;
}

static float picture_gain(const planner *work, const scene_picture *shown, size_t index, int edge)
{
    scrim_entity root = show_root(work->run);
    float gain = (shown->holding ? work->now->panic : 1 - work->now->panic) *
                 dissolve_gain(work, shown->timeline, index, edge) * mixer_gain(work, root, shown->holding, edge);
    return shown->timeline.bits == root.bits ? gain : gain * mixer_gain(work, shown->timeline, shown->holding, edge);
}

static float layer_gain(const planner *work, const scene_layer *on, int edge)
{
    sound now = {0};
    LIVE_READ(work->run, on->entity, sound, at_edge(on->keys, edge), &now);
    return now.mute || (work->soloing && !now.solo && !on->keys.protected) ? 0 : now.gain;
}

static void add_voice(const planner *work, const scene_layer *on, const float picture_gains[EDGES])
{
    sound_voice voice;
    const sound *heard = GET(work->run, on->entity, sound);
    if (!heard || !is_playing(work, on, &voice))
        return;
    for (int edge = 0; edge < EDGES; edge++)
        voice.gains[edge] = picture_gains[edge] * layer_gain(work, on, edge);
    voice.first_route = (uint32_t)work->plan->routes.count;
    voice.route_count = (uint32_t)heard->map.count;
    for (size_t i = 0; i < heard->map.count; i++) {
        const sound_link *link = (const sound_link *)heard->map.items + i;
        ARRAY_PUSH(work->plan->routes, (sound_route){link->from - 1, link->to - 1, link->gain});
    }
    shared_retain(voice.tape.source);
    ARRAY_PUSH(work->plan->voices, voice);
}

static void add_prospect(void *context, scrim_entity entity, int64_t ticks, double due_seconds)
{
    const planner *work = context;
    sound_voice voice;
    if (!voice_of(work, entity, ticks, &voice))
        return;
    shared_retain(voice.tape.source);
    ARRAY_PUSH(work->plan->prospects, (sound_prospect){voice, due_seconds});
}

void scene_plan_sound(const scene *self, const scrim_world *run, int64_t tick_number, sound_plan *plan)
{
    sound_plan_clear(plan);
    plan->tick = tick_number;
    plan->fps = self->fps;
    planner work = {self, run, plan};
    ARRAY_EACH (on, self->layers) {
        sound_voice voice;
        sound now;
        if (is_playing(&work, on, &voice))
            work.soloing |= LIVE_READ(run, on->entity, sound, on->keys, &now) && now.solo && !on->keys.protected;
        else
            add_prospect(&work, on->entity, on->ticks, 0);
    }
    size_t index = 0;
    ARRAY_EACH (shown, self->pictures) {
        index = shown > self->pictures.items && shown[-1].timeline.bits == shown->timeline.bits ? index + 1 : 0;
        float gains[EDGES] = {picture_gain(&work, shown, index, 0), picture_gain(&work, shown, index, 1)};
        for (size_t i = 0; i < shown->layer_count; i++)
            add_voice(&work, &self->layers.items[shown->first_layer + i], gains);
    }
    scene_visit_coming(self, run, add_prospect, &work);
}
