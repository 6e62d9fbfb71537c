#include "look/look.h"

#include "look/board.h"

/* The score's strip and the maze below it, as large as fit, in the middle of the image. */
static board lay_out(const game *shown, const muncher *settings, const scrim_image *image)
{
    int across = shown->world.columns + 1, down = shown->world.rows + 1;
    int strip = (int)fminf((float)image->height / 9, (float)image->width / PANEL_WIDTH);
    board self = {shown, settings, image, .ground = ink_of(settings->background), .text = ink_of(settings->text_color)};
    self.ground.alpha = 1;
    self.cell = (int)fminf((float)image->width / (float)across, (float)(image->height - strip) / (float)down);
    self.left = (image->width - across * self.cell) / 2;
    self.top = (image->height - down * self.cell + strip) / 2;

    pen pixels = pen_on(image);
    float cell = (float)self.cell, top = (float)self.top;
    self.panel = pen_within(&pixels, (spot){(float)image->width / 2, top - 0.35F * (float)strip}, (float)strip, 0);
    self.cells = pen_within(&pixels, (spot){(float)self.left + cell, top + cell}, cell, 0);
    self.cells.left = self.left + self.cell / 2;
    self.cells.right = self.cells.left + shown->world.columns * self.cell;
    return self;
}

void look_draw(const game *shown, const muncher *settings, const scrim_image *image)
{
    board self = lay_out(shown, settings, image);
    board_paint_walls(&self);
    board_paint_figures(&self);
    board_paint_panel(&self);
}
