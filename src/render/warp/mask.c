#include "warp/mask.h"

#include <math.h>
#include <string.h>

/* One polygon on one row of the image. */
typedef struct mask_row {
    mask_image *image;
    const surface_shape *shape;
    const shape_mask *mask;
    const int *size;
    int y;
    float width; /* of the soft edge */
} mask_row;

static float soft_width(const shape_mask *mask)
{
    return MAX(mask->feather, 1);
}

static void find_box(mask_image *self, const surface_shape *shape, const int size[2])
{
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (const shape_mask *mask = shape->masks; mask < shape->masks + shape->mask_count; mask++) {
        self->elsewhere = mask->inverted ? 0 : self->elsewhere;
        for (uint32_t i = 0; i < 2 * mask->point_count; i++) {
            const float at = shape->mask_points[mask->first_point + i / 2][i % 2] * (float)size[i % 2];
            low[i % 2] = fminf(low[i % 2], floorf(at - soft_width(mask) / 2));
            high[i % 2] = fmaxf(high[i % 2], ceilf(at + soft_width(mask) / 2));
        }
    }
    self->left = CLAMP((int)low[0], 0, size[0]);
    self->top = CLAMP((int)low[1], 0, size[1]);
    self->width = CLAMP((int)high[0], 0, size[0]) - self->left;
    self->height = CLAMP((int)high[1], 0, size[1]) - self->top;
}

/* Measured from the centre of the row's first pixel. */
static void corner_of(const mask_row *row, uint32_t index, float corner[2])
{
    const float *point = row->shape->mask_points[row->mask->first_point + index % row->mask->point_count];
    corner[0] = point[0] * (float)row->size[0] - ((float)row->image->left + 0.5F);
    corner[1] = point[1] * (float)row->size[1] - ((float)(row->image->top + row->y) + 0.5F);
}

/* Lowers the squared distances of the pixels that are near an edge. */
static void note_edge(const mask_row *row, const float a[2], const float b[2])
{
    const float reach = row->width / 2, dx = b[0] - a[0], dy = b[1] - a[1], length = dx * dx + dy * dy;
    if (MIN(a[1], b[1]) > reach || MAX(a[1], b[1]) < -reach)
        return;
    const float from = a[0] + (dy != 0 ? dx * CLAMP((-reach - a[1]) / dy, 0, 1) : 0);
    const float to = a[0] + (dy != 0 ? dx * CLAMP((reach - a[1]) / dy, 0, 1) : dx);
    const int first = (int)MAX(MIN(from, to) - reach, 0),
              end = MIN((int)(MAX(from, to) + reach) + 1, row->image->width);
    const float scale = length > 1e-12F ? 1 / length : 0;
    float *distances = row->image->distances.items;
    for (int x = first; x < end; x++) {
        const float across = (float)x - a[0], along = CLAMP((across * dx - a[1] * dy) * scale, 0, 1);
        const float off_x = across - along * dx, off_y = a[1] + along * dy;
        distances[x] = MIN(distances[x], off_x * off_x + off_y * off_y);
    }
}

static int compare_floats(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(*(const float *)a, *(const float *)b);
}

static void measure_row(const mask_row *row)
{
    mask_image *image = row->image;
    image->crossings.count = 0;
    for (uint32_t i = 0; i < row->mask->point_count; i++) {
        float a[2], b[2];
        corner_of(row, i, a);
        corner_of(row, i + 1, b);
        note_edge(row, a, b);
        if ((a[1] > 0) != (b[1] > 0))
            ARRAY_PUSH(image->crossings, a[0] + (b[0] - a[0]) * a[1] / (a[1] - b[1]));
    }
    memory_sort(image->crossings.items, image->crossings.count, sizeof(float), compare_floats, NULL);
    ARRAY_PUSH(image->crossings, (float)image->width);
}

static int cover_of(const mask_row *row, float squared_distance, bool inside)
{
    const float t = MIN(0.5F + sqrtf(squared_distance) / row->width, 1);
    const int cover = (int)(255 * (row->width > 1 ? t * t * (3 - 2 * t) : t) + 0.5F);
    return inside ? cover : 255 - cover;
}

/* Leaves the distances infinite again. */
static void apply_run(const mask_row *row, int first, int end, bool inside)
{
    uint8_t *values = row->image->values.items + (size_t)row->y * (size_t)row->image->width;
    float *distances = row->image->distances.items;
    const bool inverted = row->mask->inverted;
    for (int x = first; x < end; x++) {
        if (distances[x] < INFINITY) {
            const int cover = cover_of(row, distances[x], inside);
            values[x] = (uint8_t)(inverted ? MIN(values[x] + cover, 255) : (values[x] * (255 - cover) + 127) / 255);
            distances[x] = INFINITY;
        } else if (inside) {
            values[x] = inverted ? 255 : 0;
        }
    }
}

static void apply_mask(mask_image *self, const surface_shape *shape, const shape_mask *mask, const int size[2])
{
    for (mask_row row = {self, shape, mask, size, 0, soft_width(mask)}; row.y < self->height; row.y++) {
        measure_row(&row);
        int x = 0;
        for (size_t i = 0; i < self->crossings.count; i++) {
            const int end = CLAMP((int)ceilf(self->crossings.items[i]), x, self->width);
            apply_run(&row, x, end, i % 2);
            x = end;
        }
    }
}

void mask_image_make(mask_image *self, const surface_shape *shape, const int size[2])
{
    self->width = self->height = 0;
    self->elsewhere = 255;
    if (shape && shape->mask_count)
        find_box(self, shape, size);
    self->values.count = (size_t)self->width * (size_t)self->height;
    if (!shape || !self->values.count) {
        self->width = self->height = 0;
        return;
    }
    ARRAY_RESERVE(self->values, self->values.count);
    ARRAY_RESERVE(self->distances, (size_t)self->width);
    memset(self->values.items, self->elsewhere, self->values.count);
    for (int x = 0; x < self->width; x++)
        self->distances.items[x] = INFINITY;
    for (int inverted = 1; inverted >= 0; inverted--)
        for (uint32_t i = 0; i < shape->mask_count; i++)
            if (shape->masks[i].inverted == (uint32_t)inverted)
                apply_mask(self, shape, &shape->masks[i], size);
}

void mask_image_finish(mask_image *self)
{
    ARRAY_FREE(self->values);
    ARRAY_FREE(self->distances);
    ARRAY_FREE(self->crossings);
}

void mask_image_read(const mask_image *self, int x, int y, int count, uint8_t *values)
{
    const int row = y - self->top, first = MAX(x, self->left), end = MIN(x + count, self->left + self->width);
    memset(values, self->elsewhere, (size_t)count);
    if (row >= 0 && row < self->height && first < end)
        memcpy(values + first - x, self->values.items + (ptrdiff_t)row * self->width + first - self->left,
               (size_t)(end - first));
}

bool masks_equal(const surface_shape *a, const surface_shape *b)
{
    const uint32_t count = a ? a->mask_count : 0;
    if (a == b || !count || !b || b->mask_count != count)
        return count == (b ? b->mask_count : 0);
    return memcmp((const void *)a->masks, (const void *)b->masks, count * sizeof *a->masks) == 0 &&
           memcmp((const void *)a->mask_points, (const void *)b->mask_points,
                  a->mask_point_count * sizeof *a->mask_points) == 0;
}
