#include "stage/install.h"

#include "base/shared.h"
#include "ecs/prepare.h"

static const scrim_field model_fields[] = {
    SCRIM_FIELD(model, shape, .choices = SCRIM_NAMES("box", "sphere", "capsule", "cylinder", "plane"),
                .help = "What it is, if it has no file. A plane faces +z."),
    SCRIM_FIELD(model, size, .initial = "[1, 1, 1]", .flat = true, .min = 0.0001, .max = 100000, .unit = "metres",
                .help = "The width, height and depth of the shape."),
    SCRIM_FIELD(model, file, .meaning = SCRIM_PATH, .help = "An OBJ, glTF, GLB or FBX file. It wins over `shape`."),
    SCRIM_FIELD(model, part, .help = "The name of one object in the file. Left out, all of them."),
    SCRIM_FIELD(model, unit, .choices = SCRIM_NAMES("auto", "m", "cm", "mm", "in", "ft"),
                .help = "What the file's numbers are in. `auto` is what the file says, or else metres."),
    SCRIM_FIELD(model, up, .choices = SCRIM_NAMES("auto", "y", "z"),
                .help = "Which of the file's axes points up. `auto` is what the file says, or else y."),
};

const scrim_component_desc model_desc = SCRIM_COMPONENT(model, .name = "model", SCRIM_FIELDS(model_fields),
                                                        .help = "A shape or a mesh, for any screens and props.");

static const void *prepare_model(const void *component, const ecs_preparer *with)
{
    const model *given = component;
    if (*given->file)
        return NULL;
    if (*given->part)
        ecs_prepare_warn(with, "part", "the model has no `file`, so this does nothing");
    return mesh_of_shape(given->shape, given->size);
}

static const scrim_field model_asset_fields[] = {ECS_SHARED_FIELD(model_asset, mesh)};

const scrim_component_desc model_asset_desc =
    SCRIM_COMPONENT(model_asset, .name = "scrim.mesh", SCRIM_FIELDS(model_asset_fields));

static const scrim_field prop_fields[] = {
    SCRIM_FIELD(prop, model, .target = "model", .help = "Its shape; null is the entity's own model, or a 1 m box."),
    SCRIM_FIELD(prop, color, .meaning = SCRIM_COLOR, .initial = "[0.5, 0.5, 0.5, 1]", .live = true,
                .help = "Its colour."),
    SCRIM_FIELD(prop, visible, .initial = "true", .live = true, .help = "A hidden prop is neither seen nor picked."),
};

const scrim_component_desc prop_desc = SCRIM_COMPONENT(
    prop, .name = "prop", SCRIM_FIELDS(prop_fields), .needs = SCRIM_NAMES("transform"),
    .implements = SCRIM_ROLES({"role"}), .help = "Scenery for the 3D view. It never reaches an output.");

static const scrim_field curve_fields[] = {
    SCRIM_FIELD(stage_curve, points, SCRIM_ITEMS(vec3, .min = -MESH_FARTHEST_METRES, .max = MESH_FARTHEST_METRES),
                .unit = "metres", .help = "That it passes through, in its own frame."),
    SCRIM_FIELD(stage_curve, smooth, .help = "Whether it bends through its points, or runs straight between them."),
    SCRIM_FIELD(stage_curve, closed, .help = "Whether it returns to its first point."),
};

const scrim_component_desc stage_curve_desc =
    SCRIM_COMPONENT(stage_curve, .name = "curve", SCRIM_FIELDS(curve_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}), .help = "A path on the stage, for things to move along.");

static const void *prepare_curve(const void *component, const ecs_preparer *with)
{
    (void)with;
    const stage_curve *given = component;
    return spline_create(given->points.items, given->points.count, given->smooth, given->closed);
}

static const char *check_parent(const scrim_world *world, scrim_entity entity, scrim_status *status)
{
    if (!GET(world, entity, transform)->parent.bits || !GET(world, entity, layer))
        return NULL;
    status_set(status, "a layer cannot have a parent, only what stands on the stage; to put a layer on a screen, use "
                       "route/to");
    return "parent";
}

void stage_complete_type(ecs_type *type, scrim_component handle)
{
    if (handle.id == COMPONENT_transform)
        type->check_entity = check_parent;
    if (handle.id == COMPONENT_animate)
        type->preset = (ecs_preset){"layer", "section", "locked"};
    if (handle.id == COMPONENT_model)
        ecs_type_set_prepare(type, prepare_model);
    if (handle.id == COMPONENT_stage_curve)
        ecs_type_set_prepare(type, prepare_curve);
}

static void finish_plain(void *block)
{
    const plain_meshes *plain = block;
    shared_release(plain->rectangle);
    shared_release(plain->box);
}

void stage_install(scrim_world *world)
{
    const float size[3] = {1, 1, 1};
    plain_meshes *plain = shared_create(sizeof *plain, finish_plain);
    *plain = (plain_meshes){mesh_of_shape(SHAPE_PLANE, size), mesh_of_shape(SHAPE_BOX, size)};
    *ecs_index_slot(world, COMPONENT(model)) = plain;
}
