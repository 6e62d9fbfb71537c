/* A projector's picture. */
#include "picture/views.h"
#include "projection/overlay.h"

enum { LONGEST_SHADOW = 4096 };

typedef struct projecting {
    composition *self;
    const scrim_world *run;
    const scene *now;
    projection_work *kept;
    lamp *own;
} projecting;

static bool may_reach(const lamp *from, const standing *placed)
{
    return beam_may_reach(&from->beam, placed->to_stage, placed->mesh->bounds);
}

static bool lights(const projecting *work, const lamp *from, const standing *placed)
{
    return projector_targets(&from->settings, work->run, placed->entity) && may_reach(from, placed);
}

static uint32_t add_own_pass(const projecting *work, pass_kind kind, projection_part part)
{
    return plan_add_pass(&work->self->plan, kind, projection_next_key(work->kept, work->own->entity, part),
                         work->own->settings.resolution);
}

/* ---- Screens with several coats are first laid together as the projector sees them. ---- */

static uint32_t add_stack(const projecting *work, const standing *placed, const coat *coats, size_t count)
{
    frame_plan *plan = &work->self->plan;
    const uint32_t first = (uint32_t)plan->passes.count;
    for (size_t i = 0; i < count; i++)
        projection_add_pass(plan, PASS_PROJECT, projection_next_key(work->kept, work->own->entity, PART_COAT),
                            (projection_head){work->own->beam, PROJECT_BARE},
                            &(dressed){placed, coats[i].thrown ? MAPPING_THROWN : MAPPING_UV, coats[i]}, 1);
    if (count == 1)
        return first;
    const uint32_t pass = add_own_pass(work, PASS_COMPOSITE, PART_STACK);
    plan->passes.items[pass].draw_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(plan->draws, projection_whole_draw(plan, first + (uint32_t)i, coats[i].mode, 1));
    return pass;
}

static uint32_t add_stacks(const projecting *work, const standing *placed, const coat_list *coats)
{
    frame_plan *plan = &work->self->plan;
    uint32_t mixed = 0;
    float total = 0;
    for (size_t first = 0, after; first < coats->count; first = after) {
        after = first + 1;
        while (after < coats->count && coats->items[after].share == 0)
            after++;
        const uint32_t below = mixed, stack = add_stack(work, placed, coats->items + first, after - first);
        total += coats->items[first].share;
        const float amount = coats->items[first].share / total;
        mixed = first ? add_own_pass(work, PASS_MIX, PART_MIX) : stack;
        if (first) {
            plan_add_input(plan, SOURCE_PASS, below);
            plan_add_input(plan, SOURCE_PASS, stack);
            plan_add_details(plan, &amount, sizeof amount);
        }
    }
    return mixed;
}

static dressed dress(const projecting *work, const standing *placed)
{
    coat_list *coats = &work->kept->coats;
    compose_wear(work->self, work->run, work->now, placed->entity, coats);
    if (coats->count == 1)
        return (dressed){placed, coats->items->thrown ? MAPPING_THROWN : MAPPING_UV, *coats->items};
    return (dressed){placed, MAPPING_ALIGNED, {add_stacks(work, placed, coats)}};
}

/* ---- Blending ---- */

static lens shadow_lens(const lamp *from)
{
    const int32_t *size = from->settings.resolution;
    return beam_plain_lens(&from->beam, CLAMP(size[0], 2, LONGEST_SHADOW), CLAMP(size[1], 2, LONGEST_SHADOW));
}

static bool is_flat(const mesh *shape)
{
    const vec3 *box = shape->bounds;
    return box[0][0] == box[1][0] || box[0][1] == box[1][1] || box[0][2] == box[1][2];
}

/* Every visible screen casts a shadow, whether or not the lamp shows it. NO_PASS if there can be none. */
static uint32_t shadow_of(const projecting *work, lamp *from)
{
    projection_work *kept = work->kept;
    if (from->shadow != NO_PASS)
        return from->shadow;
    kept->casters.count = 0;
    ARRAY_EACH (each, kept->screens)
        if (may_reach(from, each) && kept->casters.count < PROJECTION_MOST_SURFACES)
            ARRAY_PUSH(kept->casters, (dressed){each});
    if (kept->casters.count == 1 && is_flat(kept->casters.items->screen->mesh))
        return NO_PASS;
    projection_head head = {from->beam};
    head.beam.optics = (optics){shadow_lens(from)};
    from->shadow = projection_add_pass(&work->self->plan, PASS_DEPTH, plan_key(from->entity.bits, PART_OWN), head,
                                       kept->casters.items, kept->casters.count);
    return from->shadow;
}

static bool is_partner(const projecting *work, const lamp *other)
{
    if (other == work->own || !other->settings.blend || !beam_may_meet(&work->own->beam, &other->beam))
        return false;
    ARRAY_EACH (each, work->kept->targets)
        if (lights(work, other, each->screen))
            return true;
    return false;
}

/* What a projector shows is hidden from it only by screens that it does not show. */
static bool may_be_blocked(const projecting *work)
{
    ARRAY_EACH (each, work->kept->screens)
        if (may_reach(work->own, each) && !projector_targets(&work->own->settings, work->run, each->entity))
            return true;
    return false;
}

/* Lists them, with the projector itself first, and their shadows in `passes`. */
static void list_partners(const projecting *work)
{
    projection_work *kept = work->kept;
    kept->partners.count = kept->passes.count = 0;
    ARRAY_EACH (other, kept->lamps) {
        if (!work->own->settings.blend || !is_partner(work, other))
            continue;
        if (!kept->partners.count) {
            ARRAY_PUSH(kept->partners, work->own);
            ARRAY_PUSH(kept->passes, may_be_blocked(work) ? shadow_of(work, work->own) : NO_PASS);
        }
        ARRAY_PUSH(kept->partners, other);
        ARRAY_PUSH(kept->passes, shadow_of(work, other));
    }
}

static void add_partners(const projecting *work)
{
    frame_plan *plan = &work->self->plan;
    const projection_work *kept = work->kept;
    for (size_t i = 0; i < kept->partners.count; i++) {
        const lamp *each = kept->partners.items[i];
        const bool shadowed = kept->passes.items[i] != NO_PASS;
        plan_add_details(plan, &(projection_partner){each->beam, shadowed ? shadow_lens(each) : (lens){0}},
                         sizeof(projection_partner));
        plan_add_input(plan, shadowed ? SOURCE_PASS : SOURCE_COLOR, kept->passes.items[i]);
    }
    ARRAY_EACH (each, kept->partners)
        ARRAY_EACH (target, kept->targets)
            plan_add_details(plan, &(uint8_t){lights(work, *each, target->screen)}, 1);
}

static uint32_t add_light(const projecting *work)
{
    projection_work *kept = work->kept;
    const lamp *own = work->own;
    kept->targets.count = 0;
    ARRAY_EACH (each, kept->screens)
        if (lights(work, own, each) && kept->targets.count < PROJECTION_MOST_SURFACES)
            ARRAY_PUSH(kept->targets, dress(work, each));
    list_partners(work);
    const projection_head head = {own->beam, PROJECT_LIGHT, work->self->plan.linear ? 1 : own->settings.gamma,
                                  .partner_count = (uint32_t)kept->partners.count};
    const uint32_t pass = projection_add_pass(&work->self->plan, PASS_PROJECT, plan_key(own->entity.bits, 0), head,
                                              kept->targets.items, kept->targets.count);
    add_partners(work);
    return pass;
}

uint32_t compose_projector(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                           const int size[2])
{
    projecting work = {self, run, now, projection_work_staged(self, run, now)};
    ARRAY_EACH (each, work.kept->lamps)
        work.own = each->entity.bits == view.bits ? each : work.own;
    if (!work.own) {
        const uint32_t dark = plan_add_pass(&self->plan, PASS_COMPOSITE, plan_key(view.bits, 0), size);
        self->plan.passes.items[dark].background[3] = 1;
        return dark;
    }
    const uint32_t light = add_light(&work);
    const calibrating *marks = GET(run, view, calibrating);
    return marks ? overlay_add(self, work.own, marks, light) : light;
}
