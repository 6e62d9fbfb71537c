/* The ground and the walls, as tubes of light. Around each corner of the grid lies one of sixteen tiles, so each tile
 * is shaded once and then copied from where it first fell. */
#include <string.h>

#include "look/board.h"

enum { SHADES = 256, TILES = 1 << HEADINGS };

/* Pixels by their distance from a wall, from none to half a cell. */
typedef struct shading {
    uint32_t at[SHADES];
} shading;

static ink wall_ink(const board *self)
{
    const muncher *settings = self->settings;
    ink color = ink_hue_turned(ink_of(settings->wall_color), settings->hue_turn * (float)(self->shown->level - 1));
    if (self->shown->phase == GAME_CLEARED)
        return ink_mix(color, self->text, sinf(board_pause(self) * (float)M_PI));
    return ink_mix(color, ink_of(settings->power_color), board_power(self));
}

static void shade(const board *self, shading *shades)
{
    const float tube = 0.055F;
    ink color = wall_ink(self), hot = ink_mix(color, (ink){1, 1, 1}, 0.75F);
    for (int i = 0; i < SHADES; i++) {
        float distance = 0.5F * (float)i / (SHADES - 1), near = paint_unit(1 - distance / 0.42F);
        ink halo = ink_mix(self->ground, color, 0.5F * near * near * near * color.alpha);
        ink glass = ink_mix(color, hot, paint_unit(1 - distance * distance / (0.5F * tube * tube)));
        float cover = paint_unit((tube - distance) * (float)self->cell + 0.5F);
        shades->at[i] = ink_pixel(ink_mix(halo, glass, cover * color.alpha));
    }
}

/* Whether a wall lies on the left of, or above, a cell that may be outside the maze. */
static bool has_wall(const maze *world, int x, int y, heading side)
{
    if (x < 0 || y < 0 || (side == LEFT ? y == world->rows : x == world->columns))
        return false;
    return !maze_is_open(world, y % world->rows * world->columns + x % world->columns, side);
}

/* heading_bit() of each wall that leaves the top left corner of a cell. */
static unsigned arms_at(const maze *world, int x, int y)
{
    return (unsigned)(has_wall(world, x, y, UP) << RIGHT | has_wall(world, x, y, LEFT) << DOWN |
                      has_wall(world, x - 1, y, UP) << LEFT | has_wall(world, x, y - 1, LEFT) << UP);
}

/* From a point to the walls of a tile whose middle is the origin. Where just two meet, they bend. */
static float wall_distance(unsigned arms, float x, float y)
{
    const float bend = 0.22F;
    bool level = arms & heading_bit(x > 0 ? RIGHT : LEFT), upright = arms & heading_bit(y > 0 ? DOWN : UP);
    unsigned flat = arms & (heading_bit(RIGHT) | heading_bit(LEFT)), steep = arms & ~flat;
    if (flat && steep && !(flat & (flat - 1)) && !(steep & (steep - 1))) {
        float u = bend - (flat == heading_bit(RIGHT) ? x : -x), v = bend - (steep == heading_bit(DOWN) ? y : -y);
        return fabsf((u > 0 && v > 0 ? sqrtf(u * u + v * v) : u > v ? u : v) - bend);
    }
    x = fabsf(x);
    y = fabsf(y);
    return level && (!upright || y < x) ? y : upright ? x : sqrtf(x * x + y * y);
}

static void shade_row(const board *self, const shading *shades, unsigned arms, int row, uint8_t *pixels)
{
    float step = 1 / (float)self->cell, y = ((float)row + 0.5F) * step - 0.5F;
    for (int column = 0; column < self->cell; column++) {
        float distance = wall_distance(arms, ((float)column + 0.5F) * step - 0.5F, y);
        memcpy(pixels + 4 * column, &shades->at[(int)(paint_unit(2 * distance) * (SHADES - 1))], 4);
    }
}

static void fill(uint8_t *pixels, int count, uint32_t pixel)
{
    for (int i = 0; i < count; i++)
        memcpy(pixels + 4 * i, &pixel, 4);
}

static void paint_margins(const board *self)
{
    const scrim_image *image = self->image;
    int right = self->left + (self->shown->world.columns + 1) * self->cell;
    int bottom = self->top + (self->shown->world.rows + 1) * self->cell;
    fill(image->pixels, image->width, ink_pixel(self->ground)); /* the score's strip keeps the first row clear */
    for (int y = 1; y < image->height; y++) {
        bool beside = y >= self->top && y < bottom;
        memcpy(paint_address(image, 0, y), image->pixels, 4 * (size_t)(beside ? self->left : image->width));
        if (beside)
            memcpy(paint_address(image, right, y), image->pixels, 4 * (size_t)(image->width - right));
    }
}

/* A line of pixels at a time, as memory is quickest in order. `first` has where in the image each tile was shaded,
 * or 0 if it has not been. */
static void paint_tiles(const board *self, const shading *shades, int y, size_t first[TILES])
{
    const maze *world = &self->shown->world;
    uint8_t *pixels = self->image->pixels;
    size_t corner = (size_t)(paint_address(self->image, self->left, self->top + y * self->cell) - pixels);
    size_t tile_bytes = 4 * (size_t)self->cell;
    unsigned arms[MAZE_MOST_SIDE + 1];
    for (int x = 0; x <= world->columns; x++) {
        arms[x] = arms_at(world, x, y);
        first[arms[x]] = first[arms[x]] ? first[arms[x]] : corner + x * tile_bytes;
    }
    for (int row = 0; row < self->cell; row++) {
        uint8_t *line = pixels + (size_t)row * self->image->stride;
        for (int x = 0; x <= world->columns; x++) {
            size_t tile = corner + x * tile_bytes;
            if (tile == first[arms[x]])
                shade_row(self, shades, arms[x], row, line + tile);
            else
                memcpy(line + tile, line + first[arms[x]], tile_bytes);
        }
    }
}

void board_paint_walls(const board *self)
{
    paint_margins(self);
    shading shades;
    shade(self, &shades);
    size_t first[TILES] = {0};
    for (int y = 0; y <= self->shown->world.rows; y++)
        paint_tiles(self, &shades, y, first);
}
