#include "physics/playback.h"

#include <string.h>

#include "show/stage_moment.h"

static const scrim_field bake_fields[] = {
    SCRIM_FIELD(bake, file, .meaning = SCRIM_PATH, .help = "The recording, as `scrim bake` wrote it."),
    SCRIM_FIELD(bake, bodies, SCRIM_ITEMS(scrim_entity, .target = "transform"),
                .help = "Which entity each body in the file is."),
    SCRIM_FIELD(bake, joints, SCRIM_ITEMS(scrim_entity, .target = "transform"),
                .help = "Which entity each joint and cable in the file is."),
    SCRIM_FIELD(bake, offset, .min = -SHOW_LAST_FRAME, .max = SHOW_LAST_FRAME, .unit = "frames",
                .help = "How long it has already played when its layer starts."),
    SCRIM_FIELD(bake, end, .choices = SCRIM_NAMES("hold", "reset"),
                .help = "After the layer, whether the bodies stay where they were left, or are let go."),
};

const scrim_component_desc bake_desc =
    SCRIM_COMPONENT(bake, .name = "bake", SCRIM_FIELDS(bake_fields), .needs = SCRIM_NAMES("layer"),
                    .help = "Plays a recorded simulation. Its layer's `section` is `locked` by default.");

static const scrim_field bake_asset_fields[] = {ECS_SHARED_FIELD(bake_asset, data)};

const scrim_component_desc bake_asset_desc =
    SCRIM_COMPONENT(bake_asset, .name = "scrim.recording", SCRIM_FIELDS(bake_asset_fields));

static const scrim_field baked_fields[] = {ECS_SHARED_FIELD(baked, tracks)};

const scrim_component_desc baked_desc = SCRIM_COMPONENT(baked, .name = "scrim.baked", SCRIM_FIELDS(baked_fields));

const bake_data *bake_data_of(const scrim_world *world, scrim_entity entity)
{
    const bake *given = GET(world, entity, bake);
    const bake_asset *read = given ? GET(world, entity, bake_asset) : NULL;
    const bool fits =
        read && read->data->body_count == given->bodies.count && read->data->joint_count == given->joints.count;
    return fits ? read->data : NULL;
}

/* By the rules of object animation. Null if none has begun, or all have let go. */
static const bake_track *winner_among(const scrim_world *run, const bake_tracks *tracks, uint32_t *frame)
{
    const bake_track *winner = NULL;
    bid best = {0};
    for (size_t i = 0; tracks && i < tracks->count; i++) {
        const move *timing = &tracks->items[i].timing;
        const transport *state = GET(run, timing->line, transport);
        if (!state || state->state == TRANSPORT_STOPPED || state->unbaked || state->frame < timing->start)
            continue;
        const bid offer = bid_of(run, timing, state);
        if ((offer.active || timing->holds) && bid_beats(run, &offer, &best)) {
            best = offer;
            winner = &tracks->items[i];
        }
    }
    if (winner)
        *frame = (uint32_t)CLAMP(best.when.frame + winner->offset, 0, (int64_t)winner->data->frame_count - 1);
    return winner;
}

void bakes_apply(const scrim_world *run, scrim_entity target, transform *pose)
{
    const baked *own = GET(run, target, baked);
    uint32_t frame;
    const bake_track *track = own && stage_has(run, target) ? winner_among(run, own->tracks, &frame) : NULL;
    if (!track)
        return;
    const body_record *record = &track->data->frames[frame].bodies[track->place];
    memcpy(pose->position, record->own_position, sizeof pose->position);
    memcpy(pose->rotation, record->own_rotation, sizeof pose->rotation);
}

bake_cursor bake_showing(stage_state now)
{
    if (now.moment)
        return bake_data_of(now.world, now.moment->bake.entity) ? now.moment->bake : (bake_cursor){0};
    uint32_t frame;
    const bake_track *track = winner_among(now.world, ecs_index(now.world, COMPONENT(bake)), &frame);
    return track ? (bake_cursor){track->timing.entity, frame} : (bake_cursor){0};
}
