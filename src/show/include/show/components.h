/* The show's own components. They have the same handles in every world, so code can name them by their type. */
#pragma once

#include "ecs/world.h"
#include "plan/asset.h"
#include "plan/plan.h"

/* X(struct, flags), each after all that it needs or implements. Its table is STRUCT_desc, beside the code that uses it.
 */
#define SHOW_COMPONENTS(X)     \
    X(role, 0)                 \
    X(transport, SHOW_PRIVATE) \
    X(dissolves, SHOW_PRIVATE) \
    X(held, SHOW_PRIVATE)      \
    X(overrides, SHOW_PRIVATE) \
    X(mixer, SHOW_WIDE)        \
    X(timeline, SHOW_WIDE)     \
    X(panic, SHOW_ROOT)        \
    X(section_break, 0)        \
    X(cue, 0)                  \
    CONTROL_COMPONENTS(X)      \
    X(layer, 0)                \
    X(output, 0)               \
    X(surface, 0)              \
    X(transform, 0)            \
    X(canvas, 0)               \
    STAGE_COMPONENTS(X)        \
    PHYSICS_COMPONENTS(X)      \
    X(screen, 0)               \
    X(projector, 0)            \
    X(calibrating, SHOW_BRIEF) \
    X(calibration, 0)          \
    X(routing, 0)              \
    X(blend, 0)                \
    X(route, 0)                \
    X(keys, 0)                 \
    X(source, 0)               \
    X(randomness, 0)           \
    X(generator, 0)            \
    X(generated, SHOW_PRIVATE) \
    X(solid, 0)                \
    X(sound, 0)                \
    X(lettering, 0)            \
    X(gradient, 0)             \
    X(noise, 0)                \
    X(grid, 0)                 \
    X(clip, 0)                 \
    EFFECT_COMPONENTS(X)       \
    X(output_stream, 0)        \
    X(live_input, 0)           \
    COLOR_COMPONENTS(X)        \
    BEHAVIOUR_COMPONENTS(X)    \
    PUSHED_COMPONENTS(X)       \
    X(clip_asset, SHOW_PRIVATE)

/* Those of show/pushed.h. */
#define PUSHED_COMPONENTS(X)      \
    X(host_image, 0)              \
    X(image_layer, 0)             \
    X(image_still, SHOW_PRIVATE)  \
    X(image_pushed, SHOW_PRIVATE) \
    X(model_pushed, SHOW_PRIVATE)

/* Those of show/stage.h, show/animation.h, show/camera.h, show/preview.h and show/steering.h. */
#define STAGE_COMPONENTS(X)      \
    X(model, 0)                  \
    X(model_asset, SHOW_PRIVATE) \
    X(prop, 0)                   \
    X(stage_curve, 0)            \
    X(moves, SHOW_PRIVATE)       \
    X(animate, 0)                \
    X(camera, 0)                 \
    X(stage_light, 0)            \
    X(preview, 0)                \
    X(orbit, 0)                  \
    X(selection, SHOW_WIDE)

/* Those of show/physics/. */
#define PHYSICS_COMPONENTS(X)      \
    X(physics_settings, SHOW_ROOT) \
    X(rigid_body, 0)               \
    X(joint, 0)                    \
    X(cable, 0)                    \
    X(bake, SHOW_WIDE)             \
    X(bake_asset, SHOW_PRIVATE)    \
    X(baked, SHOW_PRIVATE)

/* Those of show/effects/. */
#define EFFECT_COMPONENTS(X)     \
    X(chain, 0)                  \
    X(effect, 0)                 \
    X(chained, SHOW_PRIVATE)     \
    X(filter, 0)                 \
    X(pass_source, 0)            \
    X(fx_brightness, 0)          \
    X(fx_levels, 0)              \
    X(fx_hue, 0)                 \
    X(fx_invert, 0)              \
    X(fx_chroma_key, 0)          \
    X(fx_luma_key, 0)            \
    X(fx_crop, 0)                \
    X(fx_vignette, 0)            \
    X(fx_blur, 0)                \
    X(fx_sharpen, 0)             \
    X(fx_edge, 0)                \
    X(fx_pixelate, 0)            \
    X(fx_aberration, 0)          \
    X(fx_mask, 0)                \
    X(fx_displace, 0)            \
    X(fx_image, 0)               \
    X(image_asset, SHOW_PRIVATE) \
    X(fx_mix, 0)

/* Those of show/color.h. */
#define COLOR_COMPONENTS(X)            \
    X(color_settings, SHOW_ROOT)       \
    X(color_input, 0)                  \
    X(color_output, 0)                 \
    X(fx_lut, 0)                       \
    X(color_config_held, SHOW_PRIVATE) \
    X(color_palette, SHOW_PRIVATE)     \
    X(color_converter, SHOW_PRIVATE)   \
    X(color_cube, SHOW_PRIVATE)

/* Those of show/control.h. */
#define CONTROL_COMPONENTS(X)    \
    X(status_told, SHOW_PRIVATE) \
    X(osc_status, 0)             \
    X(msc, 0)                    \
    X(artnet, 0)                 \
    X(sacn, 0)                   \
    X(dmx_grips, SHOW_PRIVATE)   \
    X(dmx_field, 0)              \
    X(dmx_level, SHOW_PRIVATE)   \
    X(dmx_cue, 0)                \
    X(chasing, SHOW_PRIVATE)     \
    X(chase, SHOW_WIDE)          \
    X(cue_timecode, 0)

/* Those of show/behaviours/. The actions of one entity are taken in this order. */
#define BEHAVIOUR_COMPONENTS(X) \
    X(pulse, SHOW_PRIVATE)      \
    X(busy, SHOW_PRIVATE)       \
    X(done, SHOW_PRIVATE)       \
    X(timer, SHOW_PRIVATE)      \
    X(cooling, SHOW_PRIVATE)    \
    X(firing, SHOW_PRIVATE)     \
    X(edge, SHOW_PRIVATE)       \
    X(wall_clock, SHOW_PRIVATE) \
    X(spawns, SHOW_PRIVATE)     \
    X(behaviour, 0)             \
    X(trigger, 0)               \
    X(action, 0)                \
    X(when_frame, 0)            \
    X(when_cue, 0)              \
    X(when_parked, 0)           \
    X(when_done, 0)             \
    X(when_osc, 0)              \
    X(when_midi, 0)             \
    X(when_udp, 0)              \
    X(when_dmx, 0)              \
    X(when_hours, 0)            \
    X(condition, 0)             \
    X(cooldown, 0)              \
    X(delay, 0)                 \
    X(do_stop, 0)               \
    X(do_seek, 0)               \
    X(do_cue, 0)                \
    X(do_go, 0)                 \
    X(do_play, 0)               \
    X(do_pause, 0)              \
    X(do_release, 0)            \
    X(do_set, 0)                \
    X(do_spawn, 0)              \
    X(do_osc, 0)                \
    X(do_midi, 0)               \
    X(do_udp, 0)                \
    X(do_pjlink, 0)

enum {
    SHOW_PRIVATE = 1,           /* the engine's own: in no file, patch or schema */
    SHOW_WIDE = 2,              /* not for templates */
    SHOW_ROOT = 4 | SHOW_WIDE,  /* only for the entity `show` */
    SHOW_BRIEF = 8 | SHOW_WIDE, /* only for transient patches */
};

#define SHOW_COMPONENT_ID(name, flags) COMPONENT_##name,
enum { COMPONENT_BEFORE_FIRST = 7, SHOW_COMPONENTS(SHOW_COMPONENT_ID) };

#define SHOW_COMPONENT_DESC(name, flags) extern const scrim_component_desc name##_desc;
SHOW_COMPONENTS(SHOW_COMPONENT_DESC)

#define COMPONENT(name) ((scrim_component){COMPONENT_##name})
/* NOLINTBEGIN(*-macro-parentheses) */
#define GET(world, entity, name) ((const name *)scrim_get(world, entity, COMPONENT(name)))
#define MODIFY(world, entity, name) ((name *)scrim_modify(world, entity, COMPONENT(name)))
#define ADD(world, entity, name) ((name *)scrim_add(world, entity, COMPONENT(name)))
/* NOLINTEND(*-macro-parentheses) */

/* Makes a type with its defaults filled in. Reading them needs JSON, which this module does not have. */
typedef ecs_type *show_type_maker(const scrim_world *world, const scrim_component_desc *desc, scrim_status *status);

/* Installs the components and the systems. */
void show_install(scrim_world *world, show_type_maker *make);

/* Over ten years at 30 frames a second, and small enough for exact arithmetic to fit 128 bits. */
#define SHOW_LAST_FRAME 1e10

/* ---- Time ---- */

typedef enum timeline_end { TIMELINE_HOLD, TIMELINE_LOOP, TIMELINE_STOP } timeline_end;

typedef struct timeline {
    scrim_rate fps;
    int64_t duration; /* 0 if it follows from the layers */
    timeline_end end;
    double guard;
    int32_t z;
} timeline;

typedef enum layer_section { SECTION_NORMAL, SECTION_LOCKED } layer_section;

typedef struct layer {
    int32_t track;
    bool enabled;
    int64_t start, duration; /* the duration is 0 if it was left out */
    layer_section section;
    const char *label;
    float color[4];
    scrim_entity timeline;
} layer;

typedef struct section_break {
    int64_t frame, fade;
    const char *label;
    scrim_entity timeline;
} section_break;

typedef struct cue {
    const char *number;
    int64_t frame, fade; /* the fade is -1 if it was left out */
    const char *label;
    scrim_entity timeline;
} cue;

typedef struct keys {
    scrim_list curves;
} keys;

typedef struct panic {
    double seconds;
    scrim_entity timeline;
} panic;

/* ---- Pictures ---- */

typedef enum clip_end { CLIP_HOLD, CLIP_LOOP, CLIP_PINGPONG } clip_end;
typedef enum picture_fit { FIT_CONTAIN, FIT_COVER, FIT_STRETCH, FIT_PIXEL } picture_fit;

typedef struct clip {
    const char *media;
    int64_t in, out; /* `out` is -1 for the last frame */
    clip_end end;
    double speed;
    int64_t offset;
    picture_fit fit;
    alpha_mode alpha;
} clip;

/* What a worker found out about a clip's file. A clip whose file is unreadable, or not yet read, has none. */
typedef struct clip_asset {
    const asset *facts;
} clip_asset;

typedef struct solid {
    float color[4];
} solid;

typedef struct transform {
    float position[3], rotation[3], scale[3];
    scrim_entity parent;
} transform;

typedef struct blend {
    float opacity;
    blend_mode mode;
    int32_t z;
} blend;

typedef struct route {
    scrim_entity to;
} route;

typedef enum screen_kind { SCREEN_PROJECTION, SCREEN_LED } screen_kind;

typedef struct screen {
    int32_t resolution[2];
    float background[4];
    bool visible;
    screen_kind kind;
    float size[2];
    scrim_entity model;
} screen;
