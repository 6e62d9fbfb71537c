#include "gl/quad.h"

#include "gl/program.h"

/* A box, less a corner for each of four edges. */
enum { MOST_CORNERS = 8 };

/* clang-format off */
const char gl_quad_vertex[] = GLSL(
    uniform vec2 corners[8];
    void main() { gl_Position = vec4(corners[gl_VertexID], 0.0, 1.0); });

static const char all_covered[] = GLSL(
    float coverage(vec2 pixel) { return 1.0; });

/* outline_coverage(), for the four edges at once. */
static const char partly_covered[] = GLSL(
    uniform vec4 normal_x, normal_y, first_depth, reach;
    float coverage(vec2 pixel) {
        vec4 depth = normal_x * pixel.x + normal_y * pixel.y + first_depth, x = abs(normal_x), y = abs(normal_y);
        vec4 away = abs(depth), past_corner = (x + y) * 0.5 - away;
        vec4 beyond = mix(past_corner * past_corner / max(2.0 * x * y, 1e-12), 0.5 - away / max(x, y),
                          lessThanEqual(away, abs(x - y) * 0.5));
        beyond = mix(beyond, vec4(0.0), greaterThanEqual(away, reach));
        vec4 inside = mix(beyond, 1.0 - beyond, greaterThan(depth, vec4(0.0)));
        return max(inside.x + inside.y - 1.0, 0.0) * max(inside.z + inside.w - 1.0, 0.0);
    });
/* clang-format on */

static bool is_touched(const outline *shape, int left, int top, int right, int bottom)
{
    return outline_overlap(shape, (rect){left, top, right, bottom}) != OVERLAP_NONE;
}

bool gl_quad_make(gl_quad *made, const plan_draw *draw, rect canvas)
{
    if (!outline_make(&made->shape, draw, canvas))
        return false;
    /* Where an edge lies between two pixels, the bounds may have the outer one too. */
    rect box = made->shape.bounds;
    box.left += !is_touched(&made->shape, box.left, box.top, box.left + 1, box.bottom);
    box.right -= !is_touched(&made->shape, box.right - 1, box.top, box.right, box.bottom);
    box.top += !is_touched(&made->shape, box.left, box.top, box.right, box.top + 1);
    box.bottom -= !is_touched(&made->shape, box.left, box.bottom - 1, box.right, box.bottom);
    made->box = box;
    made->whole = outline_overlap(&made->shape, box) == OVERLAP_ALL;
    return !rect_is_empty(box);
}

const char *gl_quad_piece(const gl_quad *self)
{
    return self->whole ? all_covered : partly_covered;
}

/* The centre of pixel (x, y) is normal_x * x + normal_y * y + offset inside it. */
typedef struct edge {
    double normal_x, normal_y, offset;
} edge;

static edge edge_of(const outline *shape, int index)
{
    const slab *side = &shape->slabs[index / 2];
    return index % 2 ? (edge){-side->normal_x, -side->normal_y, side->high}
                     : (edge){side->normal_x, side->normal_y, -side->low};
}

static double depth_at(edge side, double x, double y)
{
    return side.normal_x * x + side.normal_y * y + side.offset;
}

static void set_edges(const gl_quad *self, GLuint program)
{
    float normal_x[4], normal_y[4], first_depth[4], reach[4];
    for (int i = 0; i < 4; i++) {
        const edge side = edge_of(&self->shape, i);
        normal_x[i] = side.normal_x;
        normal_y[i] = side.normal_y;
        first_depth[i] = fmin(depth_at(side, self->box.left, self->box.top), 4 * PICTURE_MAX_SIDE);
        reach[i] = self->shape.slabs[i / 2].reach;
    }
    gl_set_floats(program, "normal_x", 4, normal_x);
    gl_set_floats(program, "normal_y", 4, normal_y);
    gl_set_floats(program, "first_depth", 4, first_depth);
    gl_set_floats(program, "reach", 4, reach);
}

typedef struct polygon {
    double corners[MOST_CORNERS][2];
    int count;
} polygon;

static void add_corner(polygon *shape, const double from[2], const double to[2], double along)
{
    if (shape->count == MOST_CORNERS)
        return;
    for (int axis = 0; axis < 2; axis++)
        shape->corners[shape->count][axis] = from[axis] + (to[axis] - from[axis]) * along;
    shape->count++;
}

/* Cuts off what is over a pixel outside an edge. Doing so here keeps a huge layer's far corners from the GPU's floats.
 */
static polygon clipped(const polygon *shape, edge side)
{
    polygon kept = {0};
    for (int i = 0; i < shape->count; i++) {
        const double *a = shape->corners[i], *b = shape->corners[(i + 1) % shape->count];
        const double in_a = depth_at(side, a[0] - 0.5, a[1] - 0.5) + 1,
                     in_b = depth_at(side, b[0] - 0.5, b[1] - 0.5) + 1;
        if (in_a >= 0)
            add_corner(&kept, a, b, 0);
        if ((in_a >= 0) != (in_b >= 0))
            add_corner(&kept, a, b, in_a / (in_a - in_b));
    }
    return kept;
}

void gl_quad_draw(const gl_quad *self, GLuint program, const picture *target)
{
    const rect box = self->box;
    polygon shape = {{{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}, 4};
    if (!self->whole) {
        set_edges(self, program);
        for (int i = 0; i < 4; i++)
            shape = clipped(&shape, edge_of(&self->shape, i));
    }
    float corners[MOST_CORNERS][2] = {0};
    for (int i = 0; i < shape.count; i++) {
        corners[i][0] = 2 * shape.corners[i][0] / target->width - 1;
        corners[i][1] = 2 * shape.corners[i][1] / target->height - 1;
    }
    glUniform2fv(glGetUniformLocation(program, "corners"), MOST_CORNERS, corners[0]);
    glDrawArrays(GL_TRIANGLE_FAN, 0, shape.count);
}
