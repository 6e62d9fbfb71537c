/* Which frames to decode ahead. */
#include "show/scene.h"

#include "shortlist.h"
#include "show/clip_time.h"
#include "show/effects/chain.h"
#include "show/effects/image.h"
#include "show/schedule.h"
#include "show/transport.h"

enum {
    TICKS_AHEAD = 6,    /* of a clip that is showing */
    TICKS_OF_START = 4, /* of one that is yet to start: enough to play while its decoder gets ahead again */
    LATER_STARTS = 8,   /* that are prepared, of those that are not imminent */
    HORIZON_SECONDS = 5 /* long enough to decode from the keyframe before a start in the middle of a long group */
};

/* GO may come at any moment, but what is already showing matters more. */
static const double go_due_seconds = 0.25;
static const double cue_due_seconds = 1; /* the next cue is the one that a desk is likeliest to call */
static const double imminent_seconds = 0.5;
static const clip whole_file = {.out = -1};

typedef struct lister {
    const scrim_world *run;
    rational fps;
    frame_needs *needs;
    shortlist *imminent, *later; /* apart, so that much which waits for GO leaves room for what the clock brings */

    coming_visitor *visit;
    void *context;
    const transport *state;
    int64_t frame; /* that the visited layers are wanted from */
    double due_seconds;
    bool unbroken; /* normal layers that are active now will play on from where they are */
} lister;

static double seconds_of(const lister *work, int64_t ticks)
{
    return (double)ticks / rational_to_double(work->fps);
}

static bool time_of_pictures(const lister *work, scrim_entity entity, clip_time *time)
{
    return image_time_of(work->run, entity, work->fps, time) ||
           (clip_time_of(work->run, entity, work->fps, time) && time->source->kind != ASSET_SOUND);
}

/* A layer's effects, which may play files too. */
static scrim_list effects_of(const lister *work, scrim_entity entity)
{
    const chain *own = GET(work->run, entity, chain);
    return own ? own->nodes : (scrim_list){0};
}

static void need_run(const lister *work, const clip_time *time, int64_t ticks, int count, double due_seconds)
{
    int64_t last = -1;
    for (int i = 0; i < count; i++) {
        int64_t frame = clip_time_frame(time, ticks + i);
        if (frame != last)
            ARRAY_PUSH(*work->needs, (frame_need){time->source, frame, due_seconds + seconds_of(work, i)});
        last = frame;
    }
}

static void need_showing(const lister *work, const scene_layer *showing)
{
    clip_time time;
    if (!time_of_pictures(work, showing->entity, &time))
        return;
    size_t first = work->needs->count;
    need_run(work, &time, showing->ticks, TICKS_AHEAD, 0);
    if (time.end == CLIP_PINGPONG && time.num) {
        const clip *played = GET(work->run, showing->entity, clip);
        played = played ? played : &whole_file;
        work->needs->items[first].swing =
            (frame_swing){played->in, played->out < 0 ? time.source->frame_count - 1 : played->out};
    }
    int64_t turn = clip_time_next_turn(&time, showing->ticks);
    if (time.end == CLIP_LOOP && turn != INT64_MAX && seconds_of(work, turn - showing->ticks) < HORIZON_SECONDS)
        need_run(work, &time, turn, TICKS_OF_START, seconds_of(work, turn - showing->ticks));
}

static void offer_start(void *context, scrim_entity entity, int64_t ticks, double due_seconds)
{
    const lister *work = context;
    clip_start start = {.ticks = ticks, .due_seconds = due_seconds};
    if (!time_of_pictures(work, entity, &start.time))
        return;
    if (start.time.source->kind == ASSET_STILL) /* it holds no decoder while it waits */
        need_run(work, &start.time, ticks, 1, due_seconds);
    else
        shortlist_offer(due_seconds <= imminent_seconds ? work->imminent : work->later, &start);
}

static void offer_starts(void *context, scrim_entity entity, int64_t ticks, double due_seconds)
{
    offer_start(context, entity, ticks, due_seconds);
    const scrim_list nodes = effects_of(context, entity);
    for (size_t i = 0; i < nodes.count; i++)
        offer_start(context, ((const scrim_entity *)nodes.items)[i], ticks, due_seconds);
}

static void need_starts(const lister *work, const shortlist *chosen)
{
    for (const clip_start *each = chosen->starts; each < chosen->starts + chosen->count; each++)
        need_run(work, &each->time, each->ticks, TICKS_OF_START, each->due_seconds);
}

static void need_coming(void *context, const tree_entry *entry)
{
    const lister *work = context;
    scrim_entity entity = {entry->value};
    const layer *placed = GET(work->run, entity, layer);
    bool active = entry->number <= work->state->frame;
    if (!placed->enabled || (work->unbroken && active && placed->section == SECTION_NORMAL))
        return;
    int64_t from = MAX(entry->number, work->frame);
    work->visit(work->context, entity, from - entry->number, work->due_seconds + seconds_of(work, from - work->frame));
}

static void need_from(lister work, scrim_entity line, int64_t frame, int64_t frames, double due_seconds)
{
    work.frame = frame;
    work.due_seconds = due_seconds;
    schedule_visit_layers(work.run, line, frame, frame + frames, need_coming, &work);
}

static void need_timeline(lister work, scrim_entity line)
{
    const transport *state = work.state = GET(work.run, line, transport);
    const cue *standing_by = transport_standby(work.run, line);
    if (standing_by)
        need_from(work, line, standing_by->frame, TICKS_AHEAD, go_due_seconds);
    if (state->state == TRANSPORT_STOPPED) {
        need_from(work, line, 0, TICKS_AHEAD, 2 * go_due_seconds);
        return;
    }
    int64_t horizon = show_ticks_in(work.run, HORIZON_SECONDS) + 1;
    int64_t left = timeline_duration(work.run, line) - state->frame;
    if (GET(work.run, line, timeline)->end == TIMELINE_LOOP && left < horizon)
        need_from(work, line, 0, TICKS_AHEAD, seconds_of(&work, left));
    if (state->state == TRANSPORT_ENDED)
        return;

    mark next = schedule_break_from(work.run, line, state->frame + 1);
    mark next_cue = schedule_cue_from(work.run, line, state->frame + 1);
    if (next_cue.entity.bits && next_cue.frame != next.frame)
        need_from(work, line, next_cue.frame, TICKS_AHEAD, cue_due_seconds);
    work.unbroken = true;
    need_from(work, line, state->frame + 1, horizon, seconds_of(&work, 1));
    if (next.entity.bits && seconds_of(&work, next.frame - state->frame) > go_due_seconds)
        need_from(work, line, next.frame, TICKS_AHEAD, go_due_seconds);
}

static void need_prototype(void *context, const tree_entry *entry)
{
    const lister *work = context;
    work->visit(work->context, (scrim_entity){entry->value}, 0, go_due_seconds);
}

void scene_visit_coming(const scene *self, const scrim_world *run, coming_visitor *visit, void *context)
{
    lister work = {.run = run, .fps = self->fps, .visit = visit, .context = context};
    ARRAY_EACH (line, self->timelines)
        need_timeline(work, *line);
    schedule_visit_prototypes(run, need_prototype, &work);
}

void scene_list_needs(const scene *self, const scrim_world *run, frame_needs *needs)
{
    shortlist imminent = {0}, later = {0};
    lister work = {.run = run, .fps = self->fps, .needs = needs, .imminent = &imminent, .later = &later};
    ARRAY_EACH (showing, self->layers) {
        need_showing(&work, showing);
        const scrim_list nodes = effects_of(&work, showing->entity);
        for (size_t i = 0; i < nodes.count; i++)
            need_showing(&work, &(scene_layer){((const scrim_entity *)nodes.items)[i], .ticks = showing->ticks});
    }
    scene_visit_coming(self, run, offer_starts, &work);
    shortlist_cut(&later, LATER_STARTS);
    need_starts(&work, &imminent);
    need_starts(&work, &later);
}
