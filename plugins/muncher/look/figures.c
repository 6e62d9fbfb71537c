/* All that is in the maze: the nest, the food, the ghosts and the moth. */
#include "look/board.h"
#include "look/letters.h"

static const ink white = {1, 1, 1, 1};
static const float quarter_turn = (float)M_PI / 2;

static spot cell_spot(const board *self, int cell)
{
    int columns = self->shown->world.columns, row = cell / columns;
    return (spot){(float)(cell % columns), (float)row};
}

/* Where a walker was, up to a cell ago. */
static spot trail_spot(const board *self, const walker *who, float behind)
{
    float along = (float)who->along / WALKER_CELL - behind;
    heading way = along < 0 ? who->came : who->way;
    spot from = cell_spot(self, who->cell);
    return (spot){from.x + along * (float)heading_x(way), from.y + along * (float)heading_y(way)};
}

static spot around(spot middle, float radius, float radians)
{
    return (spot){middle.x + radius * cosf(radians), middle.y + radius * sinf(radians)};
}

static void paint_nest(const board *self)
{
    spot middle = cell_spot(self, self->shown->world.nest);
    ink color = ink_mix(self->ground, self->text, 0.25F);
    paint_ring(&self->cells, middle, 0.34F, 0.012F, color);
    paint_ring(&self->cells, middle, 0.2F + 0.05F * board_wave(self, 0.5, 0), 0.012F, color);
}

static void paint_lamp(const board *self, spot middle)
{
    ink color = ink_of(self->settings->power_color);
    float swell = board_wave(self, 1, 0);
    paint_glow(&self->cells, middle, 0.5F, ink_faded(color, 0.8F + 0.2F * swell));
    for (int ray = 0; ray < 8; ray++) {
        float angle = (float)ray * quarter_turn / 2, length = 0.29F + (ray % 2 ? 0.04F : -0.04F) * swell;
        paint_stroke(&self->cells, around(middle, 0.21F, angle), around(middle, length, angle), 0.018F, 0.012F, color);
    }
    paint_disc(&self->cells, middle, 0.145F, color);
    paint_disc(&self->cells, middle, 0.09F, ink_mix(color, white, 0.8F));
}

static void paint_food(const board *self)
{
    const maze *world = &self->shown->world;
    for (int cell = 0; cell < maze_cells(world); cell++) {
        spot middle = cell_spot(self, cell);
        if (world->food[cell] == LAMP)
            paint_lamp(self, middle);
        if (world->food[cell] != PELLET)
            continue;
        float glint = board_wave(self, 0.4, -0.45F * (middle.x + middle.y));
        paint_disc(&self->cells, middle, 0.068F + 0.01F * glint,
                   ink_faded(ink_of(self->settings->pellet_color), 0.8F + 0.2F * glint));
    }
}

static void paint_eye(const board *self, const pen *head, spot at, float radius, const ghost *who)
{
    bool afraid = who->mood == GHOST_FLEEING;
    paint_disc(head, at, radius, white);
    paint_disc(head, around(at, afraid ? 0 : 0.4F * radius, (float)who->at.way * quarter_turn),
               radius * (afraid ? 0.28F : 0.55F), self->ground);
}

/* Each has an outline of its own, so that colour is not all that tells them apart. */
static void paint_head(const board *self, const pen *head, ghost_name name, ink color)
{
    const ghost *who = &self->shown->ghosts[name];
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        if (name == STALKER) /* horns */
            paint_stroke(head, (spot){0.13F * side, -0.12F}, (spot){0.25F * side, -0.35F}, 0.09F, 0.012F, color);
        if (name == KEEPER) /* a crown */
            paint_stroke(head, (spot){0.14F * side, -0.13F}, (spot){0.18F * side, -0.33F}, 0.08F, 0.025F, color);
    }
    if (name == KEEPER)
        paint_stroke(head, (spot){0, -0.15F}, (spot){0, -0.38F}, 0.08F, 0.025F, color);
    paint_disc(head, (spot){0}, 0.25F, color);
    if (name == USHER) { /* a cap */
        ink cap = ink_mix(color, white, 0.65F);
        paint_stroke(head, (spot){-0.1F, -0.28F}, (spot){0.1F, -0.28F}, 0.085F, 0.085F, cap);
        paint_stroke(head, (spot){-0.27F, -0.19F}, (spot){0.27F, -0.19F}, 0.03F, 0.03F, cap);
    }
    int eyes = (int)name + 1;
    float radius = 0.2F / ((float)eyes + 0.4F) + 0.01F;
    for (int i = 0; i < eyes; i++)
        paint_eye(self, head, (spot){(float)(2 * i + 1 - eyes) * radius * 1.04F, 0.01F}, radius, who);
}

static void paint_tail(const board *self, const pen *cells, const ghost *who, ink color)
{
    enum { PUFFS = 9 };
    for (int i = PUFFS; i > 0; i--) {
        float share = (float)i / PUFFS;
        spot at = trail_spot(self, &who->at, 0.08F + 0.72F * share);
        float sway = 0.06F * share * board_wave(self, 2.5, -5 * share);
        paint_disc(cells, (spot){at.x + sway, at.y + sway}, 0.24F - 0.2F * share,
                   ink_faded(color, 0.4F - 0.1F * share));
    }
}

static void paint_ghost(const board *self, const pen *cells, ghost_name name)
{
    const muncher *settings = self->settings;
    const ghost *who = &self->shown->ghosts[name];
    ink color = ink_of(name == STALKER ? settings->stalker_color
                       : name == USHER ? settings->usher_color
                                       : settings->keeper_color);
    spot at = trail_spot(self, &who->at, 0);
    float size = 1;
    if (who->mood == GHOST_NESTING) { /* it circles the nest, and grows as its time comes */
        float waiting = paint_unit((float)who->nest_beats * 2 / BEATS_A_SECOND);
        at = around(at, 0.22F * waiting, (float)name * quarter_turn * 4 / 3 + board_wave(self, 0.3, 0));
        size -= 0.5F * waiting;
    } else if (who->mood == GHOST_BANISHED) {
        paint_glow(cells, at, 0.3F, color);
        paint_disc(cells, at, 0.06F, white);
        return;
    } else {
        if (who->mood == GHOST_FLEEING) {
            color = ink_mix(color, ink_mix(self->ground, self->text, 0.4F), board_power(self));
            size -= 0.2F * board_power(self);
        }
        paint_glow(cells, at, 0.55F, ink_faded(color, 0.7F));
        paint_tail(self, cells, who, color);
    }
    pen head = pen_within(cells, at, 1.15F * size, 0.12F * board_wave(self, 1.2, (float)name * 2));
    paint_head(self, &head, name, color);
}

void board_paint_moth(const board *self, const pen *with, float spread)
{
    ink wing = ink_of(self->settings->muncher_color), fur = ink_mix(wing, white, 0.8F);
    ink shade = ink_mix(wing, self->ground, 0.3F), mark = ink_mix(wing, self->ground, 0.8F);
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1, out = side * (0.45F + 0.55F * spread);
        paint_stroke(with, (spot){-0.15F, 0.13F * out}, (spot){-0.4F, 0.2F * out}, 0.06F, 0.015F, shade);
        paint_stroke(with, (spot){-0.02F, 0}, (spot){-0.16F, 0.17F * out}, 0.04F, 0.115F, shade);
        paint_stroke(with, (spot){0.04F, 0}, (spot){0.1F, 0.27F * out}, 0.06F, 0.14F, wing);
        paint_disc(with, (spot){0.1F, 0.28F * out}, 0.05F, mark);
        paint_stroke(with, (spot){0.22F, 0.02F * side}, (spot){0.39F, 0.12F * side}, 0.008F, 0.022F, fur);
    }
    paint_stroke(with, (spot){0.1F, 0}, (spot){-0.24F, 0}, 0.07F, 0.03F, fur);
    paint_disc(with, (spot){0.2F, 0}, 0.075F, fur);
    paint_disc(with, (spot){0.23F, -0.04F}, 0.022F, self->ground);
    paint_disc(with, (spot){0.23F, 0.04F}, 0.022F, self->ground);
}

/* It swings round as it leaves a corner. */
static float moth_angle(const game *shown)
{
    const walker *moth = &shown->moth;
    if (moth->cell == shown->world.perch && moth->way == DOWN)
        return -quarter_turn;
    int turn = ((int)moth->way - (int)moth->came + 5) % HEADINGS - 1;
    return ((float)moth->came + (float)turn * paint_unit((float)moth->along * 3 / WALKER_CELL)) * quarter_turn;
}

static void paint_player(const board *self, const pen *cells)
{
    const game *shown = self->shown;
    ink color = ink_of(self->settings->muncher_color);
    spot at = trail_spot(self, &shown->moth, 0);
    float pause = board_pause(self), gone = shown->phase == GAME_CAUGHT ? pause : 0;
    if (shown->phase == GAME_READY)
        paint_ring(cells, at, 0.46F + 0.05F * board_wave(self, 1.5, 0), 0.015F, color);
    for (int mote = 0; gone > 0 && mote < 14; mote++)
        paint_disc(cells, around(at, sqrtf(gone) * (mote % 2 ? 1.1F : 0.7F), (float)mote * quarter_turn * 2 / 7), 0.05F,
                   ink_faded(color, 1 - gone));
    float size = paint_unit(1 - 1.5F * gone) * (1 + 0.2F * board_power(self));
    if (size <= 0)
        return;
    paint_glow(cells, at, 0.65F * size, ink_faded(color, 0.6F));
    pen body = pen_within(cells, at, size, moth_angle(shown) + 14 * gone);
    board_paint_moth(self, &body, 0.6F + 0.4F * board_wave(self, shown->moth.along ? 5 : 1, 0));
}

static void paint_prize(const board *self)
{
    const prize *won = &self->shown->won;
    float age = (float)(self->shown->beats - won->beat) / BEATS_A_SECOND;
    if (!won->points || age >= 1)
        return;
    spot at = trail_spot(self, &won->at, 0);
    pen unclipped = self->cells;
    unclipped.left = 0;
    unclipped.right = self->image->width;
    paint_ring(&unclipped, at, 0.3F + 0.6F * sqrtf(age), 0.02F, ink_faded(self->text, 1 - age));
    letters_paint_number(&unclipped, won->points, (spot){at.x, at.y - 0.4F * age}, 0.3F, self->text);
}

void board_paint_figures(const board *self)
{
    const game *shown = self->shown;
    paint_nest(self);
    paint_food(self);
    for (int copy = -1; copy <= 1 && shown->phase != GAME_OVER;
         copy++) { /* in the wings, a figure shows at both sides */
        pen cells = pen_within(&self->cells, (spot){(float)(copy * shown->world.columns), 0}, 1, 0);
        for (int name = 0; name < self->settings->ghosts && shown->phase != GAME_CLEARED; name++)
            paint_ghost(self, &cells, name);
        paint_player(self, &cells);
    }
    paint_prize(self);
}
