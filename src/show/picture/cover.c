#include "picture/cover.h"

#include <math.h>
#include <string.h>

#include "picture/placement.h"

/* In pixels. Back ends take an edge that is this near to a pixel's side to be on it. */
static const double slack = 0.001;

static bool bounds_of(const plan_draw *draw, double bounds[4])
{
    affine to_screen;
    return affine_invert(draw->to_source, &to_screen) && bounds_within(to_screen, draw->crop, draw->scissor, bounds);
}

void covers_add(cover_list *self, const plan_draw *draw)
{
    double bounds[4];
    if (self->count == MOST_COVERS || !bounds_of(draw, bounds))
        return;
    const affine *map = &draw->to_source;
    cover *added = &self->items[self->count++];
    *added = (cover){*map};
    memcpy(added->crop, draw->crop, sizeof added->crop);
    memcpy(added->scissor, draw->scissor, sizeof added->scissor);
    double along = fabs(map->xx) + fabs(map->yy), across = fabs(map->xy) + fabs(map->yx);
    for (int side = 0; side < 4 && MIN(along, across) < 1e-12 * MAX(along, across); side++)
        added->inner[side] = (int)(side < 2 ? ceil(bounds[side] - slack) : floor(bounds[side] + slack));
}

static bool fills(const cover *self, const int area[4])
{
    const affine *map = &self->to_source;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? area[2] - slack : area[0] + slack, y = corner & 2 ? area[3] - slack : area[1] + slack;
        double u = map->xx * x + map->xy * y + map->x0, v = map->yx * x + map->yy * y + map->y0;
        if (u < self->crop[0] || v < self->crop[1] || u > self->crop[2] || v > self->crop[3] || x < self->scissor[0] ||
            y < self->scissor[1] || x > self->scissor[2] || y > self->scissor[3])
            return false;
    }
    return true;
}

static bool is_empty(const int area[4])
{
    return area[0] >= area[2] || area[1] >= area[3];
}

/* What a cover leaves of an area is at most four others, which the covers after it must hide. */
static bool hide(const cover *first, const cover *end, const int area[4])
{
    if (is_empty(area))
        return true;
    for (const cover *each = first; each < end; each++) {
        const int *inner = each->inner;
        const int cut[4] = {MAX(area[0], inner[0]), MAX(area[1], inner[1]), MIN(area[2], inner[2]),
                            MIN(area[3], inner[3])};
        if (fills(each, area))
            return true;
        if (!is_empty(cut))
            return hide(each + 1, end, (int[]){area[0], area[1], area[2], cut[1]}) &&
                   hide(each + 1, end, (int[]){area[0], cut[3], area[2], area[3]}) &&
                   hide(each + 1, end, (int[]){area[0], cut[1], cut[0], cut[3]}) &&
                   hide(each + 1, end, (int[]){cut[2], cut[1], area[2], cut[3]});
    }
    return false;
}

bool covers_hide_area(const cover_list *self, const int area[4])
{
    return hide(self->items, self->items + self->count, area);
}

bool covers_hide_draw(const cover_list *self, const plan_draw *draw)
{
    double bounds[4];
    return self->count && bounds_of(draw, bounds) &&
           covers_hide_area(self, (int[]){(int)floor(bounds[0] + slack), (int)floor(bounds[1] + slack),
                                          (int)ceil(bounds[2] - slack), (int)ceil(bounds[3] - slack)});
}
