/* Having a generator draw, when what it drew before will not do. */
#include <string.h>

#include "base/shared.h"
#include "generators/generated.h"

static generator_drawing *same_drawing(const generator_layer *self, const drawing_key *key)
{
    ARRAY_EACH (each, self->drawings)
        if (memcmp(&each->key, key, sizeof *key) == 0 &&
            memcmp(each->values, self->values, self->type->desc.bytes) == 0)
            return each;
    return NULL;
}

/* One of another size that the last tick used is likely to be asked for yet, by another canvas. */
static generator_drawing *spare_drawing(generator_layer *self, const drawing_key *key)
{
    ARRAY_EACH (each, self->drawings)
        if (each->used < self->seen && memcmp(each->key.size, key->size, sizeof key->size) == 0)
            return each;
    ARRAY_EACH (each, self->drawings)
        if (each->used < self->seen - 1)
            return each;
    ARRAY_PUSH(self->drawings, (generator_drawing){.values = memory_zeroed(self->type->desc.bytes)});
    return &ARRAY_LAST(self->drawings);
}

static generator_drawing *draw(generator_layer *self, const drawing_key *key, const scrim_generator_call *call)
{
    generator_drawing *drawing = spare_drawing(self, key);
    shared_release(drawing->image);
    picture *image = picture_pool_take(&drawing->pool, PICTURE_RGBA8, key->size[0], key->size[1]);
    image->opaque = self->table.opaque || (self->table.is_opaque && self->table.is_opaque(call));
    if (!image->opaque)
        memset(image->planes[0], 0, picture_packed_size(PICTURE_RGBA8, image->width, image->height));
    self->table.draw(call, &(scrim_image){image->planes[0], (size_t)image->strides[0], image->width, image->height});
    drawing->image = image;
    drawing->key = *key;
    ecs_type_assign(self->type, drawing->values, self->values);
    return drawing;
}

const picture *generator_picture(const scrim_world *run, const scene_layer *shown, const int canvas[2])
{
    const generated *own = GET(run, shown->entity, generated);
    if (!own)
        return NULL;
    generator_layer *self = own->layer;
    int64_t due = generator_ticks(self, shown);
    const generator_take *take = generator_take_at(self, due);
    scrim_generator_call call = generator_call_at(self, run, shown->entity, take ? take->ticks : due, shown->keys);
    call.state = take ? take->state : NULL;
    call.controls = self->controls;
    if (self->table.is_still && self->table.is_still(&call))
        call.ticks = 0;

    /* Tiled screens can make a canvas that is longer than any picture. */
    int shrink = (MAX(canvas[0], canvas[1]) + PICTURE_MAX_SIDE - 1) / PICTURE_MAX_SIDE;
    int size[2] = {MAX(canvas[0] / shrink, 1), MAX(canvas[1] / shrink, 1)};
    drawing_key key = {{size[0], size[1]}, call.ticks, call.fps, take ? take->history : 0, self->control_changes};
    if (self->table.measure)
        self->table.measure(&call, key.size);
    if (MIN(key.size[0], key.size[1]) < 1 || MAX(key.size[0], key.size[1]) > PICTURE_MAX_SIDE)
        return NULL;
    generator_drawing *drawing = same_drawing(self, &key);
    drawing = drawing ? drawing : draw(self, &key, &call);
    drawing->used = self->seen;
    return drawing->image;
}
