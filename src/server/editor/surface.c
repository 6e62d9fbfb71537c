/* Between a surface's fields and the pixels of its output. The request has the fields, and the show is not read, so
 * that the reply fits a drag which the show has not yet seen.
 *
 * It has `size`, `corners`, `warp`, `smooth` and `edges`, and may ask for changes: `resample`, as columns and rows;
 * `points`, each a column, a row and a pixel; and `zones`, each a side and a width in pixels. The reply has the new
 * `warp` and `edges`, their `layout`, and how far resampling has `moved` the picture. */
#include "editor/routes.h"

#include <math.h>

#include "editor/surface_handles.h"
#include "plan/picture.h"

enum { MOST_POINTS = 129, UNWARPED_POINTS = 3 };

/* Reads a list of just so many numbers. */
static bool read_numbers(const json_t *list, size_t count, double least, double most, double *numbers)
{
    bool good = json_array_size(list) == count;
    for (size_t i = 0; good && i < count; i++) {
        numbers[i] = json_number_value(json_array_get(list, i));
        good = json_is_number(json_array_get(list, i)) && numbers[i] >= least && numbers[i] <= most;
    }
    return good;
}

static bool read_points(const json_t *list, size_t count, float *coordinates)
{
    bool good = json_array_size(list) == count;
    for (size_t i = 0; good && i < count; i++) {
        double point[2] = {0};
        good = read_numbers(json_array_get(list, i), 2, -SURFACE_REACH, SURFACE_REACH, point);
        coordinates[2 * i] = (float)point[0];
        coordinates[2 * i + 1] = (float)point[1];
    }
    return good;
}

static bool read_warp(const json_t *warp, handled_surface *read)
{
    const size_t rows = json_array_size(warp), columns = json_array_size(json_array_get(warp, 0));
    if (!rows) {
        handles_resample(read, UNWARPED_POINTS, UNWARPED_POINTS);
        return true;
    }
    if (MIN(rows, columns) < 2 || MAX(rows, columns) > MOST_POINTS)
        return false;
    read->columns = (int)columns;
    read->rows = (int)rows;
    read->grid = memory_zeroed(rows * columns * sizeof(warp_point));
    bool good = true;
    for (size_t row = 0; good && row < rows; row++)
        good = read_points(json_array_get(warp, row), columns, (float *)(read->grid + row * columns));
    return good;
}

static bool read_surface(const json_t *body, handled_surface *read, scrim_status *status)
{
    double size[2], edges[4];
    if (!read_numbers(json_object_get(body, "size"), 2, 1, PICTURE_MAX_SIDE, size))
        return status_fail(status, "it needs \"size\", as the output's width and height");
    if (!read_points(json_object_get(body, "corners"), 4, read->corners))
        return status_fail(status, "it needs \"corners\", as four points within %d of zero", SURFACE_REACH);
    if (!read_numbers(json_object_get(body, "edges"), 4, 0, 1, edges))
        return status_fail(status, "it needs \"edges\", as four numbers from 0 to 1");
    for (int i = 0; i < 4; i++) {
        read->size[i / 2] = (int)size[i / 2];
        read->edges[i] = (float)edges[i];
    }
    read->smooth = json_is_true(json_object_get(body, "smooth"));
    return read_warp(json_object_get(body, "warp"), read) ||
           status_fail(status, "the editor takes a \"warp\" of 2 to %d points each way, in equal rows", MOST_POINTS);
}

static bool move_point(handled_surface *self, const json_t *move, scrim_status *status)
{
    double given[4];
    if (!read_numbers(move, 4, -1e9, 1e9, given) || given[0] < 0 || given[0] >= self->columns || given[1] < 0 ||
        given[1] >= self->rows)
        return status_fail(status, "each of \"points\" must be a column and a row of the grid, and then x and y");
    return handles_move_point(self, (int)given[0], (int)given[1], given + 2) ||
           status_fail(status, "a grid point cannot reach (%g, %g) from these corners", given[2], given[3]);
}

static bool set_zone(handled_surface *self, const json_t *zone, scrim_status *status)
{
    double given[2];
    if (!read_numbers(zone, 2, 0, 1e9, given) || given[0] > 3)
        return status_fail(status, "each of \"zones\" must be a side from 0 to 3, and a width");
    handles_set_zone(self, (int)given[0], given[1]);
    return true;
}

static bool change_surface(handled_surface *self, const json_t *body, double *moved, scrim_status *status)
{
    const json_t *resample = json_object_get(body, "resample");
    const json_t *points = json_object_get(body, "points"), *zones = json_object_get(body, "zones");
    double counts[2];
    if (resample && !read_numbers(resample, 2, 2, MOST_POINTS, counts))
        return status_fail(status, "a grid has 2 to %d points each way", MOST_POINTS);
    if (resample)
        *moved = handles_resample(self, (int)counts[0], (int)counts[1]);
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(points); i++)
        good = move_point(self, json_array_get(points, i), status);
    for (size_t i = 0; good && i < json_array_size(zones); i++)
        good = set_zone(self, json_array_get(zones, i), status);
    return good;
}

/* Seven places are a five-hundredth of a pixel on the largest output, and keep the show file readable. */
static json_t *parts_json(const float *parts, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_real(round(parts[i] * 1e7) / 1e7));
    return list;
}

static json_t *warp_json(const handled_surface *self)
{
    json_t *rows = json_array();
    for (int row = 0; row < self->rows; row++) {
        json_t *points = json_array();
        for (int column = 0; column < self->columns; column++)
            json_array_append_new(points, parts_json(self->grid[row * self->columns + column], 2));
        json_array_append_new(rows, points);
    }
    return rows;
}

void editor_route_surface(exchange *asked)
{
    json_t *body = exchange_read_json(asked);
    if (!body)
        return;
    handled_surface given = {0};
    scrim_status status;
    double moved = 0;
    if (read_surface(body, &given, &status) && change_surface(&given, body, &moved, &status))
        exchange_reply_json(asked, 200,
                            json_pack("{s:o, s:o, s:o, s:f}", "warp", warp_json(&given), "edges",
                                      parts_json(given.edges, 4), "layout", handles_layout(&given), "moved", moved),
                            0);
    else
        exchange_fail(asked, &status);
    free(given.grid);
    json_decref(body);
}
