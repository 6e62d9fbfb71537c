/* A frame of a 3D view is drawn in these steps. Meshes are drawn once, into pictures of what each pixel sees, and each
 * lamp then adds its light to those. So lamps cost the same among ten props as among ten thousand. */
#pragma once

#include "gl/device.h"
#include "render/view_renderer.h"
#include "view/uploads.h"

typedef struct shadow_map {
    uint64_t lamp, stamp; /* the stamp stands for all that it was drawn from */
    GLuint texture, framebuffer;
    int side;
    bool used;
} shadow_map;

/* What lasts from frame to frame. Its zero value is empty. */
typedef struct view_kept {
    view_uploads uploads;
    ARRAY(shadow_map) shadows;
    GLuint framebuffer, depth;
    int depth_size[2];
    GLuint stroke_array, stroke_buffer;
} view_kept;

typedef struct view_frame {
    gl_device *gl;
    const view_list *list;
    view_kept *kept;
    view_counts counts;
    bool draft;
    int samples; /* each way, for a pixel of the result */

    /* With `samples`. See view_surface_glsl. In a heat map, `light` has the density in red and the overlap in alpha. */
    gl_image *light, *paint, *form;
    gl_image *tiles; /* see tiles.c */
    /* Smaller, and blurred. Each may be the device's `nothing`. */
    gl_image *haze, *mirror, *bloom;
} view_frame;

/* In the order of a frame. Each begins and ends with the state of gl_device_reset(). */
void view_draw_shadows(view_frame *self);
void view_draw_solids(view_frame *self);
void view_measure_tiles(view_frame *self);
void view_draw_lamps(const view_frame *self);
void view_draw_haze(view_frame *self);
void view_draw_sheen(view_frame *self);
gl_image *view_develop(const view_frame *self); /* a reference to the result, in RGBA8 */
void view_draw_strokes(const view_frame *self, gl_image *result);

const shadow_map *view_shadow_of(const view_frame *self, const view_lamp *lamp);
void view_shadows_finish(view_kept *kept);
/* Where a lamp's shadow map begins and ends. */
void view_shadow_range(const view_lamp *lamp, float range[2]);

/* ---- What the steps share ---- */

/* Defines the kinds of surface, gamma, the camera's rays, and noise. */
extern const char view_common_glsl[];
/* After that, reads `paint` and `form`. */
extern const char view_surface_glsl[];

/* Right, down and ahead, for a metre of depth, and the eye: in a frame given by its rows, or for null, on the stage. */
void view_find_camera(const view_frame *self, const float frame[3][4], float camera[4][3]);
/* Makes those the uniforms of the first. */
void view_set_camera(const view_frame *self, GLuint program, const float frame[3][4]);
/* Sets those of both, using texture units 0 and 1. */
void view_set_surfaces(const view_frame *self, GLuint program, const float frame[3][4]);

/* A vertex shader that gives `in vec2 unit`, and running it on what a lamp may light: surfaces, or the air before them.
 * It uses texture unit 4. */
extern const char view_tiles_glsl[];
void view_draw_tiles(const view_frame *self, GLuint program, const view_lamp *lamp, bool air);

/* A reference to a cleared RGBA16F target, which is that many times smaller than the result. */
gl_image *view_small_target(const view_frame *self, int shrink);
/* By a Gaussian whose sigma is about 1.6 times `spacing` texels. */
void view_blur(const view_frame *self, gl_image *image, float spacing);
