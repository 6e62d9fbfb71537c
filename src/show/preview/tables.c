#include "show/preview.h"

#include "ecs/names.h"
#include "show/entities.h"

static const scrim_field light_fields[] = {
    SCRIM_FIELD(stage_light, kind, .choices = SCRIM_NAMES("spot", "sun", "point"),
                .help = "A spot and a sun shine down their own -z, and a point all around."),
    SCRIM_FIELD(stage_light, color, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true,
                .help = "Its colour."),
    SCRIM_FIELD(stage_light, intensity, .initial = "1", .min = 0, .max = 10000, .live = true,
                .help = "At 1, a prop that faces it has its own colour: anywhere for a sun, and otherwise 5 m away."),
    SCRIM_FIELD(stage_light, angle, .initial = "40", .min = 1, .max = 150, .unit = "degrees", .live = true,
                .help = "Across the cone of a spot."),
    SCRIM_FIELD(stage_light, softness, .initial = "0.3", .min = 0, .max = 1, .live = true,
                .help = "The part of a spot's radius over which it fades."),
    SCRIM_FIELD(stage_light, enabled, .initial = "true", .live = true, .help = "A disabled light is dark."),
};

const scrim_component_desc stage_light_desc =
    SCRIM_COMPONENT(stage_light, .name = "light", SCRIM_FIELDS(light_fields), .needs = SCRIM_NAMES("transform"),
                    .implements = SCRIM_ROLES({"role"}), .help = "Lights the 3D view. It never reaches an output.");

static const scrim_field preview_fields[] = {
    SCRIM_FIELD(preview, grid, .initial = "true", .live = true, .help = "A floor at y = 0, with a line every metre."),
    SCRIM_FIELD(preview, beams, .initial = "true", .live = true, .help = "The beams of projectors and spots, in haze."),
    SCRIM_FIELD(preview, markers, .initial = "true", .live = true,
                .help = "Curves, the frames of projectors, and the bodies of projectors, cameras and lights."),
    SCRIM_FIELD(preview, heat, .choices = SCRIM_NAMES("none", "density", "overlap"), .live = true,
                .help = "Colours the stage by its pixels to the metre, or by how many projectors reach it."),
    SCRIM_FIELD(preview, ambient, .initial = "0.1", .min = 0, .max = 1, .live = true,
                .help = "The light that is everywhere."),
    SCRIM_FIELD(preview, trajectories, .live = true,
                .help = "Where simulated bodies have been, and in a bake, will go."),
    SCRIM_FIELD(preview, velocities, .live = true,
                .help = "An arrow to where each body would be in a quarter of a second."),
    SCRIM_FIELD(preview, contacts, .live = true, .help = "Where bodies touch, and how hard."),
    SCRIM_FIELD(preview, joints, .live = true,
                .help = "The axes and limits of joints, and where each is between them."),
    SCRIM_FIELD(preview, tension, .live = true, .help = "The force in each cable."),
    SCRIM_FIELD(preview, stress, .live = true, .help = "Colours what has a rated load by how much of that it carries."),
};

const scrim_component_desc preview_desc =
    SCRIM_COMPONENT(preview, .name = "preview", SCRIM_FIELDS(preview_fields), .needs = SCRIM_NAMES("camera"),
                    .help = "What a camera's 3D view shows.");

void lights_review(const scrim_world *world, const logger *log)
{
    entity_list lights = {0};
    entities_with(world, "light", &lights);
    int enabled = 0;
    ARRAY_EACH (each, lights)
        if (GET(world, *each, stage_light)->enabled && ++enabled > LIGHTS_MOST)
            log_say(log, LOG_WARNING,
                    "%s/light: the 3D view has %d lights at a time, so this is dark while that many before it by id "
                    "are lit",
                    ecs_name_of(world, *each), LIGHTS_MOST);
    ARRAY_FREE(lights);
}
