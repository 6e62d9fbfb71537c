#include "simulation.h"

#include <math.h>

#include "base/shared.h"
#include "base/thread.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "show/sound.h"

enum { COUNTED = 1 << 22 }; /* the samples after which the clip's count starts again */

static bool read_count(void *context, const asset *source, int64_t first, sound_span into)
{
    (void)context, (void)source;
    for (int i = 0; i < into.count; i++)
        into.data[i] = first + i < 0 ? 0 : (float)((first + i) % COUNTED + 1) / COUNTED;
    return true;
}

static void expect_nothing(void *context, const sound_need *needs, size_t count)
{
    (void)context, (void)needs, (void)count;
}

static void load_show(simulation *self)
{
    self->doc = doc_create(&(doc_desc){.root_component = "timeline"});
    scrim_world *world = doc_world(self->doc);
    show_install(world, value_type_create);
    self->indexer = schedule_indexer_create(world);
    json_t *show =
        json_pack("{s:{s:{s:{s:s}}, s:{s:{}}}}", "entities", "show", "timeline", "fps", "30000/1001", "long", "clip");
    problems found = {0};
    doc_load(self->doc, show, &found);
    problems_finish(&found);
    json_decref(show);
    asset *file = shared_create(sizeof *file, NULL);
    *file = (asset){.kind = ASSET_SOUND, .sound = {.channels = 1, .rate = SIMULATED_RATE, .duration = {100000, 1}}};
    ADD(world, ecs_name_find(world, "long"), clip_asset)->facts = file;
    schedule_indexer_update(self->indexer);
    const scrim_world *snapshot = ecs_snapshot(world);
    self->run = show_run_create(snapshot);
    shared_release(snapshot);
}

simulation *simulation_create(void)
{
    simulation *self = NEW(simulation);
    load_show(self);
    const scrim_world *world = doc_world(self->doc);
    self->feed.ring = NEW(sound_ring);
    self->feed.supply.read = read_count;
    self->feed.expect = expect_nothing;
    self->feed.buffer_ns = (int64_t)(sound_format_of(world).buffer_seconds * NS_PER_SECOND);
    sound_ring_reset(self->feed.ring, NULL, SIMULATED_RATE, 1);
    self->now_ns = self->tick_ns = self->fill_ns = self->callback_ns = NS_PER_SECOND;
    self->device_ns = NS_PER_SECOND;
    self->pacing = (pace){show_fps(world), self->now_ns};
    return self;
}

void simulation_destroy(simulation *self)
{
    feeder_finish(&self->feed);
    free(self->feed.ring);
    show_run_destroy(self->run);
    schedule_indexer_destroy(self->indexer);
    doc_destroy(self->doc);
    free(self);
}

static void note_lag(simulation *self)
{
    const scrim_world *world = show_run_world(self->run);
    double fps = rational_to_double(self->pacing.fps),
           shown = (double)GET(world, show_root(world), transport)->frame / fps;
    double heard = self->heard_seconds + ((double)self->now_ns - self->heard_ns) / NS_PER_SECOND;
    simulation_result *result = &self->result;
    result->lag_seconds = remainder(shown - heard, (double)COUNTED / SIMULATED_RATE);
    result->worst_lag_seconds = MAX(result->worst_lag_seconds, fabs(result->lag_seconds));
    double beat = (double)(self->now_ns - self->ticked_ns) / NS_PER_SECOND;
    result->worst_beat_seconds = MAX(result->worst_beat_seconds, fabs(beat - 1 / fps));
    self->ticked_ns = self->now_ns;
}

/* What the show thread does when it wakes. */
static void wake_show(simulation *self)
{
    if (self->show_stalled) {
        self->tick_ns += NS_PER_MS;
        return;
    }
    int64_t show_ns = feeder_time(&self->feed, self->now_ns);
    if (show_ns >= pace_due_ns(&self->pacing)) {
        bool lapsed;
        for (int64_t left = pace_catch_up(&self->pacing, show_ns, &lapsed); left >= 0; left--) {
            show_run_tick(self->run, &(show_input){.command.verb = VERB_PLAY}, self->feed.ticks == 0);
            feeder_post(&self->feed, self->run, pace_due_ns(&self->pacing));
            self->pacing.ticks++;
        }
        note_lag(self);
    }
    self->tick_ns = self->now_ns + MAX(pace_due_ns(&self->pacing) - show_ns, 1);
}

static void call_back(simulation *self)
{
    sound_ring *ring = self->feed.ring;
    ring->run = !self->playing_silently;
    if (!self->device_stalled && !self->playing_silently) {
        float out[SIMULATED_PERIOD];
        sound_ring_take(ring, out, SIMULATED_PERIOD, self->now_ns);
        self->result.breaks +=
            out[0] == 0 || out[SIMULATED_PERIOD - 1] !=
                               fmodf(self->last * COUNTED + SIMULATED_PERIOD - 1, COUNTED) / COUNTED + 1.0F / COUNTED;
        self->last = out[SIMULATED_PERIOD - 1];
        self->heard_seconds = ((double)out[0] * COUNTED - 1) / SIMULATED_RATE;
        self->heard_ns = self->device_ns;
    }
    self->device_ns += 1e9 * SIMULATED_PERIOD / SIMULATED_RATE / (1 + self->device_error);
    self->seed = self->seed * 6364136223846793005U + 1442695040888963407U;
    self->callback_ns = (int64_t)self->device_ns + (int64_t)(self->seed >> 33) % (self->jitter_ns + 1);
}

simulation_result simulation_run(simulation *self, double seconds)
{
    self->result = (simulation_result){0};
    for (int64_t end_ns = self->now_ns + (int64_t)(seconds * NS_PER_SECOND); self->now_ns < end_ns;) {
        self->now_ns = MAX(self->now_ns, MIN(self->callback_ns, MIN(self->tick_ns, self->fill_ns)));
        if (self->callback_ns <= self->now_ns)
            call_back(self);
        if (self->tick_ns <= self->now_ns)
            wake_show(self);
        if (self->fill_ns <= self->now_ns) {
            feeder_fill(&self->feed, self->now_ns);
            self->fill_ns += FEEDER_FILL_NS;
        }
    }
    return self->result;
}
