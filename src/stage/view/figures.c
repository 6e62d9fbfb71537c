/* Numbers over the picture, in strokes, so that the view needs no font. */
#include "view/listing.h"

#include <math.h>
#include <string.h>

enum { GRID_WIDTH = 4, GRID_HEIGHT = 8 };

/* Lines through points of a grid with y down, each point as two digits. A space lifts the pen. */
static const char *shape_of(char letter)
{
    static const char *const shapes[128] = {['0'] = "103041473818070110",
                                            ['1'] = "122028",
                                            ['2'] = "01103041430848",
                                            ['3'] = "01103041433424 344547381807",
                                            ['4'] = "38300646",
                                            ['5'] = "400003334447381807",
                                            ['6'] = "301002071838474433130404",
                                            ['7'] = "004018",
                                            ['8'] = "14030110304143341405071838474534",
                                            ['9'] = "1838464130100104153544",
                                            ['.'] = "2828",
                                            ['-'] = "1434",
                                            ['>'] = "024406",
                                            ['%'] = "0840 0102 4647",
                                            ['N'] = "08004840",
                                            ['k'] = "0008 3306 1548"};
    const char *shape = shapes[letter & 127];
    return shape ? shape : "";
}

void listing_add_text(view_lister *self, const char *text, const float middle[2], float height, const float color[4],
                      float width)
{
    const float unit = height / GRID_HEIGHT, pitch = (GRID_WIDTH + 2.2F) * unit, top = middle[1] - height / 2;
    float left = middle[0] - (pitch * (float)(strlen(text) - 1) + GRID_WIDTH * unit) / 2;
    for (; *text; text++) {
        for (const char *at = shape_of(*text); *at && at[2]; at += at[2] == ' ' ? 3 : 2) {
            if (at[2] == ' ')
                continue;
            const view_stroke stroke = {{{left + unit * (float)(at[0] - '0'), top + unit * (float)(at[1] - '0')},
                                         {left + unit * (float)(at[2] - '0'), top + unit * (float)(at[3] - '0')}},
                                        .width = width};
            listing_add_stroke(self, stroke, color);
        }
        left += pitch;
    }
}

void listing_add_label(view_lister *self, const char *text, const float point[3], const float color[4])
{
    static const float plate[4] = {0.02F, 0.02F, 0.03F, 0.8F};
    vec2 at;
    if (!camera_project(&self->view, point, at))
        return;
    const float height = fmaxf((float)self->view.size[1] / 70, 8), reach = 0.39F * height * (float)(strlen(text) - 1);
    listing_add_stroke(self, (view_stroke){{{at[0] - reach, at[1]}, {at[0] + reach, at[1]}}, .width = 1.8F * height},
                       plate);
    listing_add_text(self, text, at, height, color, height / 7);
}
