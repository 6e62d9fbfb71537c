/* A plugin with a component and a system: "example.spin" turns its layer, at a speed that can be keyed.
 *
 *   cc -shared -fPIC spin.c $(pkg-config --cflags scrim-core) -o spin.so
 *   scrim play SHOW --plugin spin.so */
#include <scrim/plugin.h>

typedef struct spin {
    float speed;
} spin;

/* How far it has turned is passing: the system may write it, and it is never saved. */
typedef struct turned {
    float degrees;
} turned;

static const scrim_field spin_fields[] = {
    SCRIM_FIELD(spin, speed, .initial = "90", .min = -3600, .max = 3600, .live = true, .unit = "degrees a second",
                .help = "Counter-clockwise."),
};

static const scrim_component_desc turned_desc = SCRIM_COMPONENT(turned, .name = "example.turned", .passing = true);
static const scrim_component_desc spin_desc =
    SCRIM_COMPONENT(spin, .name = "example.spin", SCRIM_FIELDS(spin_fields),
                    .needs = SCRIM_NAMES("transform", "example.turned"), .help = "Keeps turning.");

static void turn(scrim_query *spinning, const scrim_tick *now)
{
    scrim_component spins = scrim_component_find(now->world, spin_desc.name);
    for (scrim_run run; scrim_query_next(spinning, &run);) {
        turned *angles = run.arrays[1];
        for (size_t i = 0; i < run.count; i++) {
            scrim_entity entity = scrim_run_entity(&run, i);
            spin live;
            now->read_live(now, entity, spins, &live, sizeof live);
            now->set_live(now, entity, "transform/rotation/z", &angles[i].degrees, sizeof(float), NULL);
            float degrees = angles[i].degrees + live.speed * (float)now->seconds;
            angles[i].degrees = degrees - 360 * (float)(int)(degrees / 360);
        }
    }
}

static const scrim_system_desc turn_desc = {.size = sizeof turn_desc,
                                            .name = "example.turn",
                                            .terms = {{"example.spin", SCRIM_READ}, {"example.turned", SCRIM_MODIFY}},
                                            .run = turn};

bool scrim_plugin_main(scrim_world *world, scrim_status *status)
{
    return scrim_component_register(world, &turned_desc, status).id &&
           scrim_component_register(world, &spin_desc, status).id && scrim_system_register(world, &turn_desc, status);
}
