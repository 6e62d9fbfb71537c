#include "physics/install.h"

#include "show/physics/parts.h"
#include "show/schedule.h"

#define RATED_LOAD(owner)                                          \
    SCRIM_FIELD(owner, rated_load, .max = 1e12, .unit = "newtons", \
                .help = "What its stress is shown against; 0 is unrated.")
#define LIMIT .optional = true, .min = -JOINT_FARTHEST_LIMIT, .max = JOINT_FARTHEST_LIMIT

static const scrim_field body_fields[] = {
    SCRIM_FIELD(
        rigid_body, kind, .choices = SCRIM_NAMES("dynamic", "static", "driven"),
        .help = "A dynamic body is simulated, a static one stands still, and a driven one follows its keys and moves."),
    SCRIM_FIELD(rigid_body, shape, .choices = SCRIM_NAMES("auto", "box", "sphere", "capsule", "hull", "mesh", "none"),
                .help = "What it collides as: `hull` is convex, `mesh` may be concave, and `auto` fits how it looks."),
    SCRIM_FIELD(rigid_body, size, .max = 100000, .unit = "metres",
                .help = "Of the shape, before scale. A side of 0 is that of its screen, prop or model, or else 1."),
    SCRIM_FIELD(rigid_body, mass, .initial = "1", .min = 0.001, .max = 1e9, .unit = "kilograms",
                .help = "Spread evenly through its shape."),
    SCRIM_FIELD(rigid_body, friction, .initial = "0.5", .max = 100,
                .help = "Its coefficient. Two that touch use the square root of their product."),
    SCRIM_FIELD(rigid_body, bounce, .max = 1,
                .help = "The part of its speed that it keeps in an impact. Two that touch use the greater."),
    SCRIM_FIELD(rigid_body, damping, .max = 1000, .unit = "a second",
                .help = "How fast it loses speed, as if to the air."),
    SCRIM_FIELD(rigid_body, spin_damping, .max = 1000, .unit = "a second", .help = "How fast it loses spin."),
    SCRIM_FIELD(rigid_body, velocity, .min = -500, .max = 500, .unit = "metres a second",
                .help = "What it starts with, or is given at its release, along the stage's axes."),
    SCRIM_FIELD(rigid_body, spin, .min = -36000, .max = 36000, .unit = "degrees a second",
                .help = "Likewise, about the stage's axes."),
    SCRIM_FIELD(rigid_body, release, .optional = true, .max = SHOW_LAST_FRAME, .unit = "frames",
                .help = "Until this frame it is held where its keys and moves put it."),
    RATED_LOAD(rigid_body),
};

const scrim_component_desc rigid_body_desc =
    SCRIM_COMPONENT(rigid_body, .name = "body", SCRIM_FIELDS(body_fields), .needs = SCRIM_NAMES("transform"),
                    .help = "Makes something on the stage a part of the simulation.");

static const char *check_body(const scrim_world *world, scrim_entity entity, scrim_status *status)
{
    if (GET(world, entity, layer))
        status_set(status, "a layer cannot be a body, only what stands on the stage, such as its screen");
    else if (GET(world, entity, joint) || GET(world, entity, cable))
        status_set(status, "a joint or a cable cannot be a body; it is an entity of its own, which names one");
    else
        return NULL;
    return "kind";
}

static const scrim_field joint_fields[] = {
    SCRIM_FIELD(joint, kind, .choices = SCRIM_NAMES("fixed", "ball", "hinge", "slider"),
                .help = "How it lets the body move: not at all, about its origin, about its axis, or along that."),
    SCRIM_FIELD(joint, body, .target = "body", .help = "What it holds."),
    SCRIM_FIELD(joint, to, .target = "body", .help = "What it holds that to; null is the world."),
    SCRIM_FIELD(joint, axis, .choices = SCRIM_NAMES("x", "y", "z"), .help = "Which of its own axes it works on."),
    SCRIM_FIELD(joint, min, LIMIT, .help = "The lower stop, from where it starts: degrees, or a slider's metres."),
    SCRIM_FIELD(joint, max, LIMIT, .help = "The upper stop. For a ball, the degrees that its axis may swing."),
    SCRIM_FIELD(joint, motor, .choices = SCRIM_NAMES("none", "speed", "position"), .live = true,
                .help = "What a hinge's or a slider's `target` is."),
    SCRIM_FIELD(joint, target, .min = -1e6, .max = 1e6, .live = true,
                .help = "What its motor aims for, in degrees or metres; for a speed, so many a second."),
    SCRIM_FIELD(joint, strength, .initial = "10000", .max = 1e12, .live = true,
                .help = "The most that its motor gives: newton metres, or a slider's newtons."),
    RATED_LOAD(joint),
};

static const char *check_ends(scrim_entity body, scrim_entity to, scrim_status *status)
{
    if (!body.bits || body.bits != to.bits)
        return NULL;
    status_set(status, "must be another body than `body`, or null for the world");
    return "to";
}

static const char *check_joint(const void *value, scrim_status *status)
{
    const joint *given = value;
    if (!joint_limit_is_set(given->min) || !joint_limit_is_set(given->max) || given->min <= given->max)
        return check_ends(given->body, given->to, status);
    status_set(status, "must be at least `min`, which is %g, not %g", given->min, given->max);
    return "max";
}

const scrim_component_desc joint_desc =
    SCRIM_COMPONENT(joint, .name = "joint", SCRIM_FIELDS(joint_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}), .check = check_joint,
                    .help = "Joins a body to another or to the world, at its own transform.");

static const scrim_field cable_fields[] = {
    SCRIM_FIELD(cable, body, .target = "body", .help = "What hangs from it."),
    SCRIM_FIELD(cable, point, .min = -100000, .max = 100000, .unit = "metres",
                .help = "Where it is tied to that body, in the body's own frame."),
    SCRIM_FIELD(cable, to, .target = "body", .help = "What carries its other end; null is the world."),
    SCRIM_FIELD(cable, length, .optional = true, .max = 100000, .live = true, .unit = "metres",
                .help = "Key it for a winch. Left out, it is just taut at the start."),
    RATED_LOAD(cable),
};

static const char *check_cable(const void *value, scrim_status *status)
{
    const cable *given = value;
    return check_ends(given->body, given->to, status);
}

const scrim_component_desc cable_desc =
    SCRIM_COMPONENT(cable, .name = "cable", SCRIM_FIELDS(cable_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}), .check = check_cable,
                    .help = "A line that only pulls, from its own position to a point on a body.");

static const scrim_field settings_fields[] = {
    SCRIM_FIELD(physics_settings, gravity, .initial = "[0, -9.81, 0]", .min = -1000, .max = 1000,
                .unit = "metres a second squared", .help = "What pulls every dynamic body."),
    SCRIM_FIELD(physics_settings, rate, .initial = "120", .min = 30, .max = 10000, .unit = "steps a second",
                .help = "Rounded up to a whole number in each frame. Raise it for what is small and fast."),
    SCRIM_FIELD(physics_settings, sleeping, .initial = "true",
                .help = "Whether bodies that have come to rest are left alone until something disturbs them."),
};

const scrim_component_desc physics_settings_desc = SCRIM_COMPONENT(
    physics_settings, .name = "physics", SCRIM_FIELDS(settings_fields), .help = "How the show's bodies are simulated.");

const physics_settings *physics_settings_of(const scrim_world *world)
{
    const physics_settings *own = GET(world, show_root(world), physics_settings);
    return own ? own : ecs_type_of(world, COMPONENT(physics_settings))->defaults;
}

void physics_complete_type(ecs_type *type, scrim_component handle)
{
    if (handle.id == COMPONENT_rigid_body)
        type->check_entity = check_body;
    if (handle.id == COMPONENT_bake)
        type->preset = (ecs_preset){"layer", "section", "locked"};
}
