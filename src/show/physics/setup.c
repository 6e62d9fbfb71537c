#include "show/physics/setup.h"

#include <cglm/cglm.h>
#include <string.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "physics/digest.h"
#include "physics/fitting.h"
#include "physics/lineage.h"
#include "show/entities.h"
#include "show/schedule.h"
#include "show/transport.h"

enum { DEFAULT_SECONDS = 10 };

/* By entity index, one more than a body's place. */
typedef ARRAY(int32_t) place_list;

static void stand_on(const physics_setup *self, int64_t frames)
{
    *MODIFY(self->run, show_root(self->run), transport) =
        (transport){TRANSPORT_PAUSED, self->first_frame + frames, .unbaked = true};
}

static void find_parent(stage_state now, setup_body *body)
{
    stage_matrix(now, GET(now.world, body->entity, transform)->parent, body->parent);
    if (body->above == NO_BODY)
        return;
    mat4 above;
    stage_rigid_matrix(now, lineage_dynamic_above(now.world, body->entity), above);
    glm_inv_tr(above);
    glm_mul(above, body->parent, body->parent);
}

/* Leaves only what the simulation reads. */
static rigid_body body_as_read(const physics_setup *self, const rigid_body *given, bool is_part)
{
    if (given->kind == BODY_DYNAMIC) {
        rigid_body read = *given;
        read.release = given->release < 0 ? 0 : MAX(given->release - self->first_frame, 0);
        read.rated_load = 0;
        return read;
    }
    return (rigid_body){is_part ? BODY_STATIC : given->kind,
                        given->shape,
                        {given->size[0], given->size[1], given->size[2]},
                        .mass = is_part ? given->mass : 0,
                        .friction = given->friction,
                        .bounce = given->bounce};
}

static bool add_body(physics_setup *self, scrim_entity entity, scrim_status *status)
{
    const stage_state now = {self->run};
    const bool carried = lineage_dynamic_above(now.world, entity).bits != 0;
    /* `above` gets its place once the bodies are in order. */
    setup_body body = {entity, body_as_read(self, GET(now.world, entity, rigid_body), carried),
                       .above = carried ? 0 : NO_BODY};
    stage_rigid_matrix(now, entity, body.frame);
    const bool dynamic = body.given.kind == BODY_DYNAMIC,
               follows = body.given.kind == BODY_DRIVEN || body.given.release;
    if (dynamic)
        find_parent(now, &body);
    body.animated = follows ? lineage_is_animated(now.world, entity)
                            : dynamic && lineage_is_animated(now.world, GET(now.world, entity, transform)->parent);
    if (!body_fit(now, &body, status))
        return false;
    ARRAY_PUSH(self->bodies, body);
    return true;
}

static int compare_bodies(const void *a, const void *b, const void *world)
{
    const setup_body *first = a, *second = b;
    static const int axes[] = {1, 0, 2};
    int order = 0;
    for (size_t i = 0; !order && i < COUNT_OF(axes); i++)
        order = COMPARE(first->frame[3][axes[i]], second->frame[3][axes[i]]);
    order = order ? order : COMPARE(digest_of_body(first), digest_of_body(second));
    return order ? order : strcmp(ecs_name_of(world, first->entity), ecs_name_of(world, second->entity));
}

static int compare_joints(const void *a, const void *b, const void *world)
{
    const setup_joint *first = a, *second = b;
    int order = COMPARE(first->body, second->body);
    order = order ? order : COMPARE(digest_of_joint(first), digest_of_joint(second));
    return order ? order : strcmp(ecs_name_of(world, first->entity), ecs_name_of(world, second->entity));
}

static int32_t place_of(const place_list *places, scrim_entity entity)
{
    return entity.bits && ecs_entity_index(entity) < places->capacity ? places->items[ecs_entity_index(entity)] - 1
                                                                      : NO_BODY;
}

static void order_bodies(physics_setup *self, place_list *places)
{
    memory_sort(self->bodies.items, self->bodies.count, sizeof *self->bodies.items, compare_bodies, self->world);
    ARRAY_EACH (each, self->bodies) {
        ARRAY_RESERVE(*places, (size_t)ecs_entity_index(each->entity) + 1);
        places->items[ecs_entity_index(each->entity)] = (int32_t)(each - self->bodies.items) + 1;
    }
    ARRAY_EACH (each, self->bodies)
        each->above = place_of(places, lineage_dynamic_above(self->world, each->entity));
}

static void read_joint(stage_state now, setup_joint *tie)
{
    cable line;
    if (STAGE_READ(now, tie->entity, cable, &line)) {
        tie->length = line.length;
        if (tie->to == NO_BODY)
            stage_rigid_matrix(now, tie->entity, tie->frame);
        return;
    }
    joint *given = &tie->given;
    STAGE_READ(now, tie->entity, joint, given);
    given->body = given->to = (scrim_entity){0};
    given->rated_load = 0;
    if (given->motor == MOTOR_NONE || given->kind < JOINT_HINGE) {
        given->motor = MOTOR_NONE;
        given->target = given->strength = 0;
    }
}

static void add_joint(physics_setup *self, const place_list *places, scrim_entity entity)
{
    const stage_state now = {self->run};
    const cable *line = GET(now.world, entity, cable);
    const scrim_entity body = line ? line->body : GET(now.world, entity, joint)->body;
    const scrim_entity to = line ? line->to : GET(now.world, entity, joint)->to;
    setup_joint tie = {entity, line != NULL, .body = place_of(places, body), .to = place_of(places, to)};
    if (tie.body == NO_BODY || (to.bits && tie.to == NO_BODY))
        return;
    tie.animated = GET(now.world, entity, keys) || (line && lineage_is_animated(now.world, entity));
    stage_rigid_matrix(now, entity, tie.frame);
    read_joint(now, &tie);
    if (line) {
        mat4 placed, from_stage;
        stage_matrix(now, body, placed);
        glm_mat4_copy(self->bodies.items[tie.body].frame, from_stage);
        glm_mat4_transpose(from_stage);
        glm_mat4_mulv3(placed, (float *)line->point, 0, tie.point);
        glm_mat4_mulv3(from_stage, tie.point, 0, tie.point);
    }
    ARRAY_PUSH(self->joints, tie);
}

static bool is_staged(const scrim_world *world, scrim_entity entity)
{
    return ecs_name_is_listed(world, entity) && stage_has(world, entity);
}

static bool add_parts(physics_setup *self, scrim_status *status)
{
    entity_list found = {0};
    place_list places = {0};
    bool good = true;
    entities_with(self->world, "body", &found);
    ARRAY_EACH (each, found)
        good = good && (!is_staged(self->world, *each) || add_body(self, *each, status));
    order_bodies(self, &places);
    for (const char *const *kind = SCRIM_NAMES("joint", "cable"); *kind; kind++) {
        entities_with(self->world, *kind, &found);
        ARRAY_EACH (each, found)
            if (is_staged(self->world, *each))
                add_joint(self, &places, *each);
    }
    memory_sort(self->joints.items, self->joints.count, sizeof *self->joints.items, compare_joints, self->world);
    ARRAY_FREE(found);
    ARRAY_FREE(places);
    return good;
}

int64_t baking_default_end(const scrim_world *world)
{
    const timeline *line = GET(world, show_root(world), timeline);
    const int64_t duration = timeline_duration(world, show_root(world));
    return duration > 1 || (line && line->duration) ? duration : MAX(show_ticks_in(world, DEFAULT_SECONDS), 1);
}

physics_setup *physics_setup_create(const scrim_world *snapshot, int64_t first_frame, scrim_status *status)
{
    physics_setup *self = NEW(physics_setup);
    *self = (physics_setup){shared_retain(snapshot), ecs_run_world_create(snapshot), first_frame,
                            rational_to_double(show_fps(snapshot)), .settings = *physics_settings_of(snapshot)};
    /* The slack lets 29.97 frames a second have the four steps that 30 has. */
    self->steps = (int32_t)ceil(self->settings.rate / self->fps * 0.998);
    stand_on(self, 0);
    if (add_parts(self, status))
        return self;
    physics_setup_destroy(self);
    return NULL;
}

void physics_setup_destroy(physics_setup *self)
{
    if (!self)
        return;
    ARRAY_FREE(self->bodies);
    ARRAY_FREE(self->joints);
    scrim_world_destroy(self->run);
    shared_release(self->world);
    free(self);
}

void physics_setup_seek(physics_setup *self, int64_t frames)
{
    const stage_state now = {self->run};
    stand_on(self, frames);
    ARRAY_EACH (each, self->bodies) {
        if (each->animated && (each->given.kind == BODY_DRIVEN || frames <= each->given.release))
            stage_rigid_matrix(now, each->entity, each->frame);
        if (each->animated && each->given.kind == BODY_DYNAMIC)
            find_parent(now, each);
    }
    ARRAY_EACH (each, self->joints)
        if (each->animated)
            read_joint(now, each);
}
