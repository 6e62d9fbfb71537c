#include "plan/view.h"

const float view_heat_colors[VIEW_HEAT_STOPS][3] = {{0.2F, 0.3F, 0.9F}, {0.1F, 0.75F, 0.9F}, {0.2F, 0.8F, 0.3F},
                                                    {1, 0.9F, 0.2F},    {1, 0.5F, 0.1F},     {0.9F, 0.1F, 0.2F}};

void view_list_clear(view_list *self)
{
    self->batches.count = self->instances.count = self->coats.count = self->lamps.count = self->strokes.count = 0;
    self->has_selection = false;
}

void view_list_finish(view_list *self)
{
    ARRAY_FREE(self->batches);
    ARRAY_FREE(self->instances);
    ARRAY_FREE(self->coats);
    ARRAY_FREE(self->lamps);
    ARRAY_FREE(self->strokes);
}
