/* What moves make of a pose on this tick. */
#include "stage/moves.h"

#include <assert.h>
#include <cglm/mat4.h>
#include <string.h>

#include "behaviours/spawn.h"
#include "ecs/curves.h"
#include "stage/placement.h"

/* A curve may ride on something that follows a curve, to this depth. It bounds the work, which doubles at each. */
enum { MOST_FOLLOWERS = 6 };

static_assert(offsetof(transform, parent) >= AXIS_COUNT * sizeof(float) && offsetof(transform, scale) == 24,
              "a transform begins with its nine axes");

static const scrim_field animate_fields[] = {
    SCRIM_FIELD(animate, target, .target = "transform",
                .help = "What this layer's `transform/...` keys move: a screen, prop, projector, camera or group."),
    SCRIM_FIELD(animate, end, .choices = SCRIM_NAMES("hold", "reset"),
                .help = "After the layer, whether the target stays where it was left, or is let go."),
    SCRIM_FIELD(animate, curve, .target = "curve", .help = "A curve to put the target on, at `progress`."),
    SCRIM_FIELD(animate, progress, .min = -1e6, .max = 1e6, .live = true,
                .help = "How far along the curve, from 0 to 1 of its length. On a closed one, 2 is two laps."),
    SCRIM_FIELD(animate, facing, .choices = SCRIM_NAMES("none", "forward", "backward"),
                .help = "Turns the target along the curve: `forward` leads with -z, as a camera looks, and `backward` "
                        "with +z, a screen's front."),
};

const scrim_component_desc animate_desc = SCRIM_COMPONENT(
    animate, .name = "animate", SCRIM_FIELDS(animate_fields), .needs = SCRIM_NAMES("layer", "transform"),
    .help = "Moves something on the stage. Its layer's `section` is `locked` by default.");

static const scrim_field moves_fields[] = {ECS_SHARED_FIELD(moves, chart)};

const scrim_component_desc moves_desc = SCRIM_COMPONENT(moves, .name = "scrim.moves", SCRIM_FIELDS(moves_fields));

static uint32_t axes_of_place(const ecs_place *place)
{
    if (place->component.id != COMPONENT_transform)
        return 0;
    return ((1U << place->bytes / sizeof(float)) - 1) << place->offset / sizeof(float);
}

uint32_t axes_keyed(const scrim_world *world, scrim_entity entity)
{
    const keys *keyed = GET(world, entity, keys);
    uint32_t axes = 0;
    for (size_t i = 0; keyed && i < keyed->curves.count; i++)
        axes |= axes_of_place(&((const curve *)keyed->curves.items)[i].place);
    return axes;
}

bool pose_is_animated(const scrim_world *world, scrim_entity entity)
{
    return axes_keyed(world, entity) || scrim_get(world, entity, COMPONENT(moves)) ||
           scrim_get(world, entity, COMPONENT(baked));
}

uint32_t axes_moved(const scrim_world *world, scrim_entity entity)
{
    const animate *given = GET(world, entity, animate);
    if (!given)
        return 0;
    uint32_t along = AXES_POSITION | (given->facing ? AXIS_PITCH | AXIS_YAW : 0);
    return axes_keyed(world, entity) | (GET(world, given->curve, stage_curve) ? along : 0);
}

bool bid_beats(const scrim_world *run, const bid *challenger, const bid *holder)
{
    if (!holder->by || challenger->active != holder->active)
        return !holder->by || challenger->active;
    move first = *challenger->by, second = *holder->by;
    first.start = challenger->start;
    second.start = holder->start;
    return move_compare(run, &first, &second) >= 0;
}

bid bid_of(const scrim_world *run, const move *by, const transport *state)
{
    int64_t frame = state->frame - by->start, duration = by->end - by->start;
    if (frame >= duration)
        return (bid){by, false, by->start, {duration}};
    if (GET(run, by->entity, layer)->section == SECTION_LOCKED)
        return (bid){by, true, by->start, {frame + state->at_break, state->at_break}};
    return (bid){by, true, by->start, {MIN(frame + transport_held(run, state, by->entity), duration)}};
}

static void take_scheduled_bids(const scrim_world *run, const move_line *line, const transport *state, bid *best)
{
    size_t reached = 0;
    for (size_t beyond = line->stretch_count; reached < beyond;) {
        size_t middle = (reached + beyond) / 2;
        if (line->stretches[middle].from <= state->frame)
            reached = middle + 1;
        else
            beyond = middle;
    }
    bid offer = {0};
    for (int axis = 0; reached && axis < AXIS_COUNT; axis++) {
        const move *winner = line->stretches[reached - 1].winners[axis];
        if (winner && winner != offer.by)
            offer = bid_of(run, winner, state);
        if (winner && bid_beats(run, &offer, &best[axis]))
            best[axis] = offer;
    }
}

static void take_spawned_bids(const scrim_world *run, const move_line *line, bid *best)
{
    const spawns *on = line->prototype_count ? GET(run, line->line, spawns) : NULL;
    for (size_t i = 0; on && i < on->live->count; i++) {
        const instance *each = &on->live->items[i];
        for (const move *by = line->prototypes; by < line->prototypes + line->prototype_count; by++) {
            bid offer = {by, true, each->start, {each->age}};
            for (int axis = 0; by->entity.bits == each->prototype.bits && axis < AXIS_COUNT; axis++)
                if (by->axes >> axis & 1 && bid_beats(run, &offer, &best[axis]))
                    best[axis] = offer;
        }
    }
}

typedef struct following {
    const scrim_world *run;
    followers pending;
} following;

static void read_pose(const void *context, scrim_entity entity, transform *pose)
{
    const following *work = context;
    live_read_pose(work->run, entity, &work->pending, pose);
}

/* A curve that rides on its own follower sees that follower where it would be without the curve. */
static bool may_follow(scrim_entity target, const followers *pending)
{
    for (int depth = 1; pending; pending = pending->outer, depth++)
        if (pending->target.bits == target.bits || depth == MOST_FOLLOWERS)
            return false;
    return true;
}

static void face(transform *pose, vec3 ahead, animate_facing facing)
{
    float sign = facing == FACING_FORWARD ? 1 : -1, level = hypotf(ahead[0], ahead[2]);
    pose->rotation[0] = glm_deg(atan2f(sign * ahead[1], level));
    if (level > 1e-6F * fabsf(ahead[1]))
        pose->rotation[1] = glm_deg(atan2f(-sign * ahead[0], -sign * ahead[2]));
}

static void follow_curve(const following *work, const animate *given, transform *pose)
{
    const stage_curve *path = GET(work->run, given->curve, stage_curve);
    if (!path || !path->line)
        return;
    vec3 point, ahead;
    spline_at(path->line, given->progress, point, ahead);
    mat4 to_parent, of_parent;
    stage_matrix_by(work->run, given->curve, read_pose, work, to_parent);
    stage_matrix_by(work->run, pose->parent, read_pose, work, of_parent);
    glm_mat4_inv(of_parent, of_parent);
    glm_mat4_mul(of_parent, to_parent, to_parent);
    glm_mat4_mulv3(to_parent, point, 1, point);
    glm_mat4_mulv3(to_parent, ahead, 0, ahead);
    if (!glm_vec3_isvalid(point) || !glm_vec3_isvalid(ahead))
        return;
    glm_vec3_copy(point, pose->position);
    if (given->facing)
        face(pose, ahead, given->facing);
}

/* Keys beat the curve, so that one can give the height and the other the plan. */
static void play(const following *work, const bid *won, transform *pose)
{
    animate given;
    scrim_entity entity = won->by->entity;
    if (GET(work->run, entity, animate)->curve.bits && may_follow(work->pending.target, work->pending.outer) &&
        LIVE_READ(work->run, entity, animate, won->when, &given))
        follow_curve(work, &given, pose);
    live_apply_keys(work->run, entity, COMPONENT(transform), won->when, pose);
}

void moves_apply(const scrim_world *run, scrim_entity target, const followers *pending, transform *pose)
{
    const moves *own = GET(run, target, moves);
    if (!own || !stage_has(run, target))
        return;
    bid best[AXIS_COUNT] = {0};
    for (const move_line *line = own->chart->lines; line < own->chart->lines + own->chart->line_count; line++) {
        const transport *state = GET(run, line->line, transport);
        if (!state || state->state == TRANSPORT_STOPPED)
            continue;
        take_scheduled_bids(run, line, state, best);
        take_spawned_bids(run, line, best);
    }
    const following work = {run, {target, pending}};
    const transform unmoved = *pose;
    for (int first = 0; first < AXIS_COUNT; first++) {
        const bid won = best[first];
        if (!won.by)
            continue;
        transform moved = unmoved;
        play(&work, &won, &moved);
        for (size_t axis = first; axis < AXIS_COUNT; axis++) {
            if (best[axis].by == won.by) {
                memcpy((char *)pose + axis * sizeof(float), (char *)&moved + axis * sizeof(float), sizeof(float));
                best[axis].by = NULL;
            }
        }
    }
}
