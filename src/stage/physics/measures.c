#include "stage/measures.h"

#include <math.h>
#include <string.h>

#include "ecs/names.h"
#include "show/entities.h"
#include "show/physics/bake.h"
#include "show/physics/parts.h"

/* What has it. The joints' bits are in the order of their kinds. */
enum { FIXED = 1, BALL = 2, HINGE = 4, SLIDER = 8, JOINTS = 15, CABLE = 16, BODY = 32, SIMULATED = 64 };

typedef struct quantity {
    unsigned owners;
    const char *name, *unit;
    size_t offset;  /* in its record */
    bool is_length; /* of the vector there */
    bool is_rated;
} quantity;

#define OF_BODY(member) offsetof(body_record, member)
#define OF_JOINT(member) offsetof(joint_record, member)

static const quantity quantities[] = {
    {BODY, "position/x", "m", OF_BODY(position[0])},
    {BODY, "position/y", "m", OF_BODY(position[1])},
    {BODY, "position/z", "m", OF_BODY(position[2])},
    {SIMULATED, "rotation/x", "deg", OF_BODY(own_rotation[0])},
    {SIMULATED, "rotation/y", "deg", OF_BODY(own_rotation[1])},
    {SIMULATED, "rotation/z", "deg", OF_BODY(own_rotation[2])},
    {BODY, "velocity/x", "m/s", OF_BODY(velocity[0])},
    {BODY, "velocity/y", "m/s", OF_BODY(velocity[1])},
    {BODY, "velocity/z", "m/s", OF_BODY(velocity[2])},
    {BODY, "speed", "m/s", OF_BODY(velocity), .is_length = true},
    {BODY, "spin", "deg/s", OF_BODY(spin), .is_length = true},
    {BODY, "load", "N", OF_BODY(load), .is_rated = true},
    {BALL | HINGE, "angle", "deg", OF_JOINT(value)},
    {BALL | HINGE, "speed", "deg/s", OF_JOINT(speed)},
    {SLIDER, "travel", "m", OF_JOINT(value)},
    {CABLE, "tension", "N", OF_JOINT(force), .is_rated = true},
    {CABLE, "length", "m", OF_JOINT(value)},
    {SLIDER | CABLE, "speed", "m/s", OF_JOINT(speed)},
    {JOINTS, "force", "N", OF_JOINT(force), .is_rated = true},
    {JOINTS, "torque", "N m", OF_JOINT(torque)},
};

static bool leads_to(const char *start, const char *name)
{
    return text_starts_with(name, start) && (!name[strlen(start)] || name[strlen(start)] == '/');
}

static void add_owned(const scrim_world *world, scrim_entity entity, unsigned owner, uint32_t place,
                      measure_list *found)
{
    for (const quantity *each = quantities; each < quantities + COUNT_OF(quantities); each++)
        if (each->owners & owner)
            ARRAY_PUSH(*found, (measure){entity, each->name, each->unit,
                                         each->is_rated ? take_rated_load(world, entity) : 0, each, place});
}

/* Of one entity, or for zero, of all. */
static void add_all(const scrim_world *world, const physics_take *take, scrim_entity only, measure_list *found)
{
    const physics_frame *frame = take_records(take);
    for (uint32_t i = 0; i < frame->body_count + frame->joint_count; i++) {
        const bool is_body = i < frame->body_count;
        const uint32_t place = is_body ? i : i - frame->body_count;
        const scrim_entity entity = (is_body ? take->bodies : take->joints)[place];
        if (!ecs_name_is_listed(world, entity) || (only.bits && only.bits != entity.bits))
            continue;
        const joint *tie = GET(world, entity, joint);
        if (is_body)
            add_owned(world, entity, BODY | (frame->bodies[place].flags & BODY_SIMULATED ? SIMULATED : 0), place,
                      found);
        else
            add_owned(world, entity, tie ? 1U << tie->kind : GET(world, entity, cable) ? CABLE : 0, place, found);
    }
}

static int compare_measures(const void *a, const void *b, const void *world)
{
    const measure *first = a, *second = b;
    const int order = strcmp(ecs_name_of(world, first->entity), ecs_name_of(world, second->entity));
    return order ? order : COMPARE(first->quantity, second->quantity);
}

static bool keep_named(const char *address, const char *name, const measure_list *own, measure_list *found,
                       scrim_status *status)
{
    const size_t before = found->count;
    text_buffer names = {0};
    ARRAY_EACH (each, *own) {
        text_add_format(&names, "%s%s", names.size ? ", " : "", each->name);
        if (!name || leads_to(name, each->name))
            ARRAY_PUSH(*found, *each);
    }
    if (found->count == before)
        status_set(status, "%s: there is no such value; it has %s", address, names.data);
    free(names.data);
    return found->count > before;
}

bool measures_find(const scrim_world *world, const physics_take *take, const char *address, measure_list *found,
                   scrim_status *status)
{
    if (!address) {
        add_all(world, take, (scrim_entity){0}, found);
        memory_sort(found->items, found->count, sizeof *found->items, compare_measures, world);
        return true;
    }
    const char *slash = strchr(address, '/');
    char *id = text_format("%.*s", (int)strcspn(address, "/"), address);
    const scrim_entity entity = ecs_name_find(world, id);
    measure_list own = {0};
    if (entity.bits)
        add_all(world, take, entity, &own);
    const bool good = own.count ? keep_named(address, slash ? slash + 1 : NULL, &own, found, status)
                                : status_fail(status, "%s: no body, joint or cable \"%s\" was simulated", address, id);
    ARRAY_FREE(own);
    free(id);
    return good;
}

char *measure_address(const scrim_world *world, const measure *self)
{
    return text_format("%s/%s", ecs_name_of(world, self->entity), self->name);
}

double measure_read(const measure *self, const physics_take *take, uint32_t frame)
{
    const physics_frame *records = &take->frames[frame];
    const char *record = self->quantity->owners & (BODY | SIMULATED) ? (const char *)&records->bodies[self->place]
                                                                     : (const char *)&records->joints[self->place];
    float numbers[3];
    memcpy(numbers, record + self->quantity->offset, (self->quantity->is_length ? 3 : 1) * sizeof *numbers);
    return self->quantity->is_length ? hypot(hypot((double)numbers[0], numbers[1]), numbers[2]) : numbers[0] + 0.0;
}

bool measures_take_of_bake(const scrim_world *world, const char *id, physics_take *take, scrim_status *status)
{
    entity_list bakes = {0};
    entities_with(world, "bake", &bakes);
    const scrim_entity entity = id ? ecs_name_find(world, id) : bakes.count == 1 ? bakes.items[0] : (scrim_entity){0};
    *take = take_of_bake(world, entity);
    if (GET(world, entity, bake) && !take->frame_count)
        status_set(status, "%s/bake/file: it is missing, damaged or not read yet", ecs_name_of(world, entity));
    else if (id && !take->frame_count)
        status_set(status, "there is no bake \"%s\"", id);
    else if (bakes.count > 1 && !take->frame_count)
        status_set(status, "the show has %zu bakes, so name one, such as \"%s\"", bakes.count,
                   ecs_name_of(world, bakes.items[0]));
    else if (!take->frame_count)
        status_set(status, "the show has no bake; make one first");
    ARRAY_FREE(bakes);
    return take->frame_count > 0;
}
