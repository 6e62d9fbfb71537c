#include "projection/layout.h"

#include "plan/projection.h"

static bool update_sizes(projection_layout *self, const recipe *what, uint32_t count)
{
    bool changed = false;
    ARRAY_RESERVE(self->sizes, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const picture *shown = what->inputs.items[i];
        const int size = shown ? shown->height * 2 * PICTURE_MAX_SIDE + shown->width : 0;
        changed |= self->sizes.items[i] != size;
        self->sizes.items[i] = size;
    }
    return changed;
}

bool projection_layout_update(projection_layout *self, const recipe *what)
{
    const uint32_t pictures = projection_read(what->details.items).head->surface_count;
    recipe rest = *what;
    rest.inputs.count -= pictures;
    rest.inputs.items = rest.inputs.count ? rest.inputs.items + pictures : NULL;
    const bool resized = update_sizes(self, what, pictures);
    if (recipe_equal(&self->rest, &rest))
        return resized;
    recipe_clear(&self->rest);
    recipe_copy(&self->rest, &rest);
    return true;
}

void projection_layout_finish(projection_layout *self)
{
    recipe_finish(&self->rest);
    ARRAY_FREE(self->sizes);
}
