/* The keys to a heat map and to stress, in the bottom left corner. */
#include "view/listing.h"

#include <math.h>
#include <stdio.h>

static void add_swatch(view_lister *self, int row, int place, const float color[3], const char *text)
{
    static const float ink[4] = {0.03F, 0.03F, 0.05F, 1};
    const float width = (float)self->view.size[0], height = (float)self->view.size[1];
    const float unit = fminf(fmaxf(height / 150, 4), width / 75);
    const float x = (7 + 10 * (float)place) * unit, y = height - 5 * unit * (float)(row + 1);
    listing_add_stroke(self, (view_stroke){{{x - 2.5F * unit, y}, {x + 2.5F * unit, y}}, .width = 4 * unit},
                       (float[4]){color[0], color[1], color[2], 1});
    listing_add_text(self, text, (float[2]){x, y}, 2 * unit, ink, unit / 3);
}

void list_legends(view_lister *self)
{
    char text[16];
    const view_heat heat = self->list.heat;
    for (int stop = 0; heat && stop < VIEW_HEAT_STOPS; stop++) {
        snprintf(text, sizeof text, "%d", heat == HEAT_DENSITY ? VIEW_LEAST_DENSITY << stop : stop + 1);
        add_swatch(self, 0, stop, view_heat_colors[stop], text);
    }
    if (!self->switches.stress)
        return;
    for (int stop = 0; stop < VIEW_HEAT_STOPS; stop++) {
        snprintf(text, sizeof text, "%d%%", 100 * stop / (VIEW_HEAT_STOPS - 1));
        add_swatch(self, heat != HEAT_NONE, stop, view_heat_colors[stop], text);
    }
    add_swatch(self, heat != HEAT_NONE, VIEW_HEAT_STOPS, listing_overload_color, ">100%");
}
