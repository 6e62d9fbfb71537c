#include "show/surface.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"

#define PLACE .min = -SURFACE_REACH, .max = SURFACE_REACH
#define POINTS SCRIM_ITEMS(surface_point, PLACE)

static const scrim_field mask_fields[] = {
    SCRIM_FIELD(surface_mask, points, POINTS, .help = "A polygon, in parts of the output from its top left."),
    SCRIM_FIELD(surface_mask, invert, .help = "Hides what is outside the polygon, and not what is inside."),
    SCRIM_FIELD(surface_mask, feather, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "The width of its soft edge, half on each side of the outline."),
};

static const scrim_field surface_fields[] = {
    SCRIM_FIELD(surface, output, .target = "output", .help = "That it is drawn on."),
    SCRIM_FIELD(surface, screen, .target = "screen", .help = "What it shows; null is its output's source."),
    SCRIM_FIELD(surface, visible, .initial = "true", .live = true, .help = "A hidden surface is not drawn."),
    SCRIM_FIELD(surface, z, .live = true, .help = "Draws above the output's surfaces with a lower value."),
    SCRIM_FIELD(surface, corners, .meaning = ECS_QUAD, .initial = "[[0, 0], [1, 0], [1, 1], [0, 1]]", PLACE,
                .live = true, .help = "Top left, top right, bottom right and bottom left, in parts of the output."),
    SCRIM_FIELD(surface, region, .initial = "[0, 0, 1, 1]", .max = 1, .live = true,
                .help = "The x, y, width and height that it shows, in parts of the source from its top left."),
    SCRIM_FIELD(surface, edges, .max = 1, .live = true,
                .help = "The widths of the left, right, top and bottom blend zones, in parts of the surface."),
    SCRIM_FIELD(surface, gamma, .initial = "2.2", .min = 0.1, .max = 10, .live = true,
                .help = "The projector's, by which the blend zones sum to even light."),
    SCRIM_FIELD(surface, lift, .max = 1, .live = true,
                .help = "What black is raised to outside the blend zones, to match the black within them."),
    SCRIM_FIELD(surface, warp, SCRIM_ITEMS(scrim_list, POINTS),
                .help = "Rows of points: where an even grid over the surface goes, in parts of the surface."),
    SCRIM_FIELD(surface, smooth, .initial = "true", .live = true,
                .help = "The warp runs through its points in curves, and not in straight lines."),
    SCRIM_FIELD(surface, masks, SCRIM_ITEMS(surface_mask, SCRIM_FIELDS(mask_fields)),
                .help = "Polygons that hide parts of it."),
};

static bool check_warp(const scrim_list *warp, scrim_status *status)
{
    const scrim_list *rows = warp->items;
    if (warp->count && (warp->count < 2 || rows[0].count < 2))
        return status_fail(status, "must have at least 2 rows of 2 points, not %zu of %zu", warp->count, rows[0].count);
    for (size_t i = 1; i < warp->count; i++)
        if (rows[i].count != rows[0].count)
            return status_fail(status,
                               "its rows must be equally long, but warp[0] has %zu points and warp[%zu] has %zu",
                               rows[0].count, i, rows[i].count);
    return true;
}

static bool check_masks(const scrim_list *list, scrim_status *status)
{
    const surface_mask *masks = list->items;
    for (size_t i = 0; i < list->count; i++)
        if (masks[i].points.count < 3)
            return status_fail(status, "masks[%zu] must have at least 3 points, not %zu", i, masks[i].points.count);
    return true;
}

static const char *check_surface(const void *value, scrim_status *status)
{
    const surface *given = value;
    return !check_warp(&given->warp, status) ? "warp" : !check_masks(&given->masks, status) ? "masks" : NULL;
}

const scrim_component_desc surface_desc =
    SCRIM_COMPONENT(surface, .name = "surface", SCRIM_FIELDS(surface_fields), .check = check_surface,
                    .implements = SCRIM_ROLES({"role"}), .help = "A region of a source, placed on an output.");

static bool is_warped(const scrim_list *warp)
{
    const scrim_list *rows = warp->items;
    for (size_t y = 0; y < warp->count; y++) {
        const surface_point *points = rows[y].items;
        for (size_t x = 0; x < rows[y].count; x++)
            if (hypot(points[x][0] - (double)x / (double)(rows[y].count - 1),
                      points[x][1] - (double)y / (double)(warp->count - 1)) > 1e-6)
                return true;
    }
    return false;
}

static void copy_grid(surface_shape *shape, const scrim_list *warp)
{
    const scrim_list *rows = warp->items;
    surface_point *grid = shared_attach(shape, warp->count * rows[0].count * sizeof *grid);
    for (size_t y = 0; y < warp->count; y++)
        memcpy(grid + y * rows[0].count, rows[y].items, rows[0].count * sizeof *grid);
    shape->columns = (int)rows[0].count;
    shape->rows = (int)warp->count;
    shape->grid = (const surface_point *)grid;
}

static void copy_masks(surface_shape *shape, const scrim_list *list)
{
    const surface_mask *given = list->items;
    shape_mask *masks = shared_attach(shape, list->count * sizeof *masks);
    for (size_t i = 0; i < list->count; i++) {
        masks[i] =
            (shape_mask){shape->mask_point_count, (uint32_t)given[i].points.count, given[i].invert, given[i].feather};
        shape->mask_point_count += masks[i].point_count;
    }
    surface_point *points = shared_attach(shape, shape->mask_point_count * sizeof *points);
    for (size_t i = 0; i < list->count; i++)
        memcpy(points + masks[i].first_point, given[i].points.items, masks[i].point_count * sizeof *points);
    shape->masks = masks;
    shape->mask_count = (uint32_t)list->count;
    shape->mask_points = (const surface_point *)points;
}

const void *surface_prepare(const void *component, const ecs_preparer *with)
{
    (void)with;
    const surface *given = component;
    if (check_surface(given, NULL))
        return NULL;
    bool warped = is_warped(&given->warp);
    surface_shape *shape = warped || given->masks.count ? shared_create(sizeof *shape, NULL) : NULL;
    if (warped)
        copy_grid(shape, &given->warp);
    if (given->masks.count)
        copy_masks(shape, &given->masks);
    return shape;
}
