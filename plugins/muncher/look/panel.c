/* The score's strip, and the messages. */
#include "look/board.h"
#include "look/letters.h"

enum { MOST_MOTHS = 4 };

static const float label_y = -0.34F, value_y = 0.17F, value_height = 0.42F;

static void paint_label(const board *self, const char *label, float x)
{
    letters_paint(&self->panel, label, (spot){x, label_y}, 0.17F, ink_mix(self->ground, self->text, 0.6F));
}

static void paint_count(const board *self, const char *label, int64_t count, float x)
{
    paint_label(self, label, x);
    letters_paint_number(&self->panel, count, (spot){x, value_y}, value_height, self->text);
}

static void paint_lives(const board *self, float x)
{
    int lives = self->shown->lives;
    if (lives < 1 || lives > MOST_MOTHS) {
        paint_count(self, "LIVES", lives, x);
        return;
    }
    paint_label(self, "LIVES", x);
    for (int i = 0; i < lives; i++) {
        spot at = {x + 0.31F * (float)(2 * i + 1 - lives), value_y};
        pen icon = pen_within(&self->panel, at, 0.66F, -(float)M_PI / 2);
        board_paint_moth(self, &icon, 1);
    }
}

static void paint_banner(const board *self, const char *text, ink color)
{
    const maze *world = &self->shown->world;
    spot middle = {(float)(world->columns - 1) / 2, (float)(world->rows - 1) * 0.58F};
    float height = fminf((float)world->columns / 26, (float)world->rows / 12), half = letters_width(text) / 2 - 0.1F;
    pen sign = pen_within(&self->cells, middle, height, 0);
    paint_stroke(&sign, (spot){-half, 0}, (spot){half, 0}, 1.06F, 1.06F, color);
    paint_stroke(&sign, (spot){-half, 0}, (spot){half, 0}, 1, 1, self->ground);
    letters_paint(&sign, text, (spot){0}, 1, color);
}

void board_paint_panel(const board *self)
{
    const game *shown = self->shown;
    paint_count(self, "SCORE", shown->score, -6.2F);
    paint_count(self, "BEST", shown->best, -3.7F);
    paint_count(self, "LEVEL", shown->level, 3.9F);
    paint_lives(self, 6.2F);

    ink bright = ink_of(self->settings->muncher_color);
    if (!shown->steered || shown->phase == GAME_OVER)
        letters_paint(&self->panel, "STEER TO PLAY", (spot){0}, 0.32F,
                      ink_mix(self->ground, bright, 0.75F + 0.25F * board_wave(self, 0.6, 0)));
    if (shown->phase == GAME_OVER)
        paint_banner(self, "GAME OVER", ink_of(self->settings->stalker_color));
    else if (shown->phase == GAME_CLEARED)
        paint_banner(self, "BRAVO", ink_of(self->settings->power_color));
    else if (shown->phase == GAME_READY && shown->steered)
        paint_banner(self, "READY", bright);
}
