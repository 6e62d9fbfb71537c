#include "patterns/grid.h"

#include <math.h>
#include <scrim/generator.h>
#include <string.h>

#include "show/components.h"

/* Shares of the lines' colour. */
static const float odd_cell_share = 0.1f, cell_line_share = 0.5f;

/* Straight alpha, over straight alpha. */
static void paint_pixel(uint8_t *pixel, const float color[4], float share)
{
    float over = color[3] * share, under = pixel[3] / (float)UINT8_MAX * (1 - over);
    if (over <= 0)
        return;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((color[i] * UINT8_MAX * over + pixel[i] * under) / (over + under) + 0.5f);
    pixel[3] = (uint8_t)((over + under) * UINT8_MAX + 0.5f);
}

static uint8_t *pixel_at(const scrim_image *image, int x, int y)
{
    return image->pixels + y * image->stride + 4 * (size_t)x;
}

static void paint_rect(const scrim_image *image, int left, int top, int right, int bottom, const float color[4])
{
    for (int y = MAX(top, 0); y < MIN(bottom, image->height); y++)
        for (int x = MAX(left, 0); x < MIN(right, image->width); x++)
            paint_pixel(pixel_at(image, x, y), color, 1);
}

/* Each cell is edged inside itself, as an LED panel's outermost pixels would be. */
static bool is_cell_edge(int place, int cell)
{
    return place % cell == 0 || place % cell == cell - 1;
}

static void draw_cells(const grid *given, const scrim_image *image)
{
    const float shares[] = {0, odd_cell_share, cell_line_share};
    uint8_t shades[COUNT_OF(shares)][4] = {0};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        paint_pixel(shades[i], given->background, 1);
        paint_pixel(shades[i], given->color, shares[i]);
    }
    for (int y = 0; y < image->height; y++) {
        bool on_edge = is_cell_edge(y, given->cell[1]);
        if (!on_edge && y % given->cell[1] > 1) {
            memcpy(pixel_at(image, 0, y), pixel_at(image, 0, y - 1), 4 * (size_t)image->width);
            continue;
        }
        for (int x = 0; x < image->width; x++) {
            int shade = on_edge || is_cell_edge(x, given->cell[0]) ? 2 : (x / given->cell[0] + y / given->cell[1]) % 2;
            memcpy(pixel_at(image, x, y), shades[shade], 4);
        }
    }
}

/* The diagonals and the circle, from the centre. A line fades out over `line_reach` pixels to each side. */
typedef struct curves {
    double half[2], corner, radius;
} curves;

static const double line_reach = 1.25;

static float coverage_at(const curves *shape, double right, double down)
{
    double to_diagonal = fabs(right * shape->half[1] - down * shape->half[0]) / shape->corner;
    double to_circle = fabs(sqrt(right * right + down * down) - shape->radius);
    return (float)CLAMP(line_reach - MIN(to_diagonal, to_circle), 0, 1);
}

/* Paints the pixels of a row that lie within a band of distances from the middle, on both sides, but not the `from`
 * that are nearest to each side. Returns how far from the side it has come. */
static int paint_band(const grid *given, const scrim_image *image, const curves *shape, int y, const double band[2],
                      int from)
{
    double down = fabs(y + 0.5 - shape->half[1]);
    int end = (int)MIN(ceil(shape->half[0] - band[0]), ceil(shape->half[0]));
    for (int x = (int)MAX(floor(shape->half[0] - band[1]), from); x < end; x++) {
        float share = coverage_at(shape, shape->half[0] - x - 0.5, down);
        paint_pixel(pixel_at(image, x, y), given->color, share);
        if (image->width - 1 - x != x)
            paint_pixel(pixel_at(image, image->width - 1 - x, y), given->color, share);
    }
    return MAX(end, from);
}

/* Half the chord of a circle at a distance from its centre. */
static double half_chord(double radius, double distance)
{
    return sqrt(MAX(radius * radius - distance * distance, 0));
}

static void draw_curves(const grid *given, const scrim_image *image)
{
    double half[2] = {image->width / 2.0, image->height / 2.0};
    curves shape = {{half[0], half[1]}, hypot(half[0], half[1]), MIN(half[0], half[1]) - 0.5};
    for (int y = 0; y < image->height; y++) {
        double down = fabs(y + 0.5 - half[1]), spread = line_reach * shape.corner / half[1];
        const double diagonal[2] = {down * half[0] / half[1] - spread, down * half[0] / half[1] + spread};
        const double circle[2] = {half_chord(MAX(shape.radius - line_reach, 0), down),
                                  half_chord(shape.radius + line_reach, down)};
        bool circle_first = circle[1] > diagonal[1];
        int done = paint_band(given, image, &shape, y, circle_first ? circle : diagonal, 0);
        paint_band(given, image, &shape, y, circle_first ? diagonal : circle, done);
    }
}

/* The cross is two pixels thick where the centre falls between two. */
static void draw_marks(const grid *given, const scrim_image *image)
{
    int width = image->width, height = image->height, arm = MIN(width, height) / 12;
    int left = (width - 1) / 2, right = width / 2 + 1, top = (height - 1) / 2, bottom = height / 2 + 1;
    paint_rect(image, left - arm, top, right + arm, bottom, given->accent);
    paint_rect(image, left, top - arm, right, top, given->accent);
    paint_rect(image, left, bottom, right, bottom + arm, given->accent);
    paint_rect(image, 0, 0, width, 1, given->accent);
    paint_rect(image, 0, height - 1, width, height, given->accent);
    paint_rect(image, 0, 1, 1, height - 1, given->accent);
    paint_rect(image, width - 1, 1, width, height - 1, given->accent);
}

static void draw_grid(const scrim_generator_call *now, const scrim_image *image)
{
    draw_cells(now->values, image);
    draw_curves(now->values, image);
    draw_marks(now->values, image);
}

static bool is_opaque(const scrim_generator_call *now)
{
    return ((const grid *)now->values)->background[3] == 1;
}

/* It stands above the cross, and shrinks so that a long name fits across. */
lettering grid_label(const grid *given, const char *label, const int area[2])
{
    size_t name_bytes = strcspn(label, "\n"), longest = MAX(name_bytes, strlen(label) - name_bytes);
    float size = MIN(area[1] / 13.0f, area[0] * 1.1f / (float)longest);
    lettering style = {
        label,       "", CLAMP(roundf(size), 7, 400), .valign = VALIGN_TOP, .box = {1, 0.62f}, .line_spacing = 1,
        .bold = true};
    style.outline = ceilf(style.size / 10);
    memcpy(style.color, given->color, sizeof style.color);
    memcpy(style.outline_color, given->background, sizeof style.outline_color);
    return style;
}

static const scrim_field grid_fields[] = {
    SCRIM_FIELD(grid, cell, .initial = "[120, 120]", .min = 4, .max = PICTURE_MAX_SIDE, .unit = "pixels", .live = true,
                .help = "Width and height of the cells, which count from the top left."),
    SCRIM_FIELD(grid, color, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true,
                .help = "Of the lines and the label."),
    SCRIM_FIELD(grid, accent, .meaning = SCRIM_COLOR, .initial = "[1, 0.8, 0, 1]", .live = true,
                .help = "Of the border and the cross."),
    SCRIM_FIELD(grid, background, .meaning = SCRIM_COLOR, .initial = "[0, 0, 0, 1]", .live = true,
                .help = "What lies under the lines."),
    SCRIM_FIELD(grid, label, .initial = "true", .live = true, .help = "Writes each screen's id and resolution on it."),
};

static const scrim_generator grid_generator = {sizeof grid_generator, .draw = draw_grid, .still = true,
                                               .is_opaque = is_opaque};

const scrim_component_desc grid_desc = SCRIM_COMPONENT(grid, .name = "grid", SCRIM_FIELDS(grid_fields),
                                                       .implements = SCRIM_ROLES({"generator", &grid_generator}),
                                                       .help = "A pattern for lining up screens.");
