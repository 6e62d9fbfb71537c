#include "lab.h"

#include "base/shared.h"
#include "base/text.h"
#include "show/entities.h"
#include "show/stage.h"

static const mesh *boxes_mesh(const float (*boxes)[2][3], uint32_t count)
{
    const mesh *unit = mesh_of_shape(SHAPE_BOX, (float[]){1, 1, 1});
    mesh *made = mesh_create(count * unit->vertex_count, count * unit->triangle_count);
    for (uint32_t box = 0; box < count; box++)
        for (int axis = 0; axis < 3; axis++) {
            for (uint32_t i = 0; i < unit->vertex_count; i++)
                made->positions[box * unit->vertex_count + i][axis] = boxes[box][unit->positions[i][axis] > 0][axis];
            for (uint32_t i = 0; i < unit->triangle_count; i++)
                made->triangles[box * unit->triangle_count + i][axis] =
                    box * unit->vertex_count + unit->triangles[i][axis];
        }
    shared_release(unit);
    assert_true(mesh_seal(made, NULL));
    return made;
}

static void give_meshes(scrim_world *world)
{
    static const float cube[][2][3] = {{{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}}};
    static const float tray[][2][3] = {{{-2, -0.25F, -2}, {2, 0, 2}},
                                       {{-2, 0, -2}, {-1.75F, 1, 2}},
                                       {{1.75F, 0, -2}, {2, 1, 2}},
                                       {{-1.75F, 0, -2}, {1.75F, 1, -1.75F}},
                                       {{-1.75F, 0, 1.75F}, {1.75F, 1, 2}}};
    entity_list models = {0};
    entities_with(world, "model", &models);
    ARRAY_EACH (each, models) {
        const char *file = GET(world, *each, model)->file;
        if (*file && !GET(world, *each, model_asset))
            ADD(world, *each, model_asset)->mesh =
                text_equal(file, "tray") ? boxes_mesh(tray, COUNT_OF(tray)) : boxes_mesh(cube, 1);
    }
    ARRAY_FREE(models);
}

void lab_restart(lab *self, int64_t first_frame)
{
    simulation_destroy(self->running);
    give_meshes(doc_world(self->show->doc));
    const scrim_world *snapshot = ecs_snapshot(doc_world(self->show->doc));
    scrim_status status;
    self->running = simulation_create(snapshot, first_frame, &status);
    shared_release(snapshot);
    if (!self->running)
        fail_msg("%s", status.message);
}

lab lab_start(const char *entities, ...)
{
    text_buffer text = {0};
    va_list arguments;
    va_start(arguments, entities);
    text_add_arguments(&text, entities, arguments);
    va_end(arguments);
    lab made = {rig_create(text.data)};
    free(text.data);
    lab_restart(&made, 0);
    return made;
}

void lab_finish(lab *self)
{
    simulation_destroy(self->running);
    rig_destroy(self->show);
}

void lab_run(lab *self, int frames)
{
    scrim_status status;
    for (int i = 0; i < frames; i++)
        if (!simulation_advance(self->running, &status))
            fail_msg("%s", status.message);
}

const body_record *lab_body(const lab *self, const char *id)
{
    const physics_setup *setup = simulation_setup(self->running);
    size_t place = 0;
    while (setup->bodies.items[place].entity.bits != rig_entity(self->show, id).bits)
        assert_true(++place < setup->bodies.count);
    return &simulation_frame(self->running)->bodies[place];
}

const joint_record *lab_joint(const lab *self, const char *id)
{
    const physics_setup *setup = simulation_setup(self->running);
    size_t place = 0;
    while (setup->joints.items[place].entity.bits != rig_entity(self->show, id).bits)
        assert_true(++place < setup->joints.count);
    return &simulation_frame(self->running)->joints[place];
}
