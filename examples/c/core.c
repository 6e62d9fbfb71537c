/* The core alone: two components, and a system over them.
 *
 *   cc core.c $(pkg-config --cflags --libs scrim-core) -o core */
#include <scrim/query.h>
#include <stdio.h>

typedef struct height {
    float metres;
} height;

typedef struct lift {
    float speed;
} lift;

static const scrim_field height_fields[] = {SCRIM_FIELD(height, metres, .unit = "m")};
static const scrim_field lift_fields[] = {SCRIM_FIELD(lift, speed, .initial = "2", .unit = "m/s")};
static const scrim_component_desc height_desc = SCRIM_COMPONENT(height, .name = "height", SCRIM_FIELDS(height_fields));
static const scrim_component_desc lift_desc = SCRIM_COMPONENT(lift, .name = "lift", SCRIM_FIELDS(lift_fields));

static void rise(scrim_query *rising, const scrim_tick *now)
{
    for (scrim_run run; scrim_query_next(rising, &run);) {
        height *heights = run.arrays[0];
        const lift *lifts = run.arrays[1];
        for (size_t i = 0; i < run.count; i++)
            heights[i].metres += lifts[i].speed * (float)now->seconds;
    }
}

static const scrim_system_desc rise_desc = {
    .size = sizeof rise_desc, .name = "rise", .terms = {{"height", SCRIM_MODIFY}, {"lift", SCRIM_READ}}, .run = rise};

int main(void)
{
    scrim_status status;
    scrim_world *world = scrim_world_create();
    scrim_component heights = scrim_component_register(world, &height_desc, &status);
    scrim_component lifts = scrim_component_register(world, &lift_desc, &status);
    if (!heights.id || !lifts.id || !scrim_system_register(world, &rise_desc, &status)) {
        fprintf(stderr, "%s\n", status.message);
        return 1;
    }
    scrim_entity truss = scrim_entity_create(world, lifts);
    scrim_add(world, truss, lifts);
    const height *at = scrim_add(world, truss, heights);
    scrim_world_step(world, 1.5);
    printf("%g m\n", at->metres);
    scrim_world_destroy(world);
    return 0;
}
