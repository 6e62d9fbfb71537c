/* The effect that applies a .cube file. */
#include <math.h>

#include "show/color.h"
#include "show/effects/kind.h"

static const scrim_field fx_lut_fields[] = {
    SCRIM_FIELD(fx_lut, file, .meaning = SCRIM_PATH, .help = "A .cube file, 1D or 3D."),
    SCRIM_FIELD(fx_lut, amount, .initial = "1", .max = 1, .live = true, .help = "0 leaves the picture as it is."),
};

/* The draw of a pass that only copies a file's frame, or null. Reading that frame itself keeps its depth, which log
 * footage needs. */
static const plan_draw *plain_copy(const effect_call *call, uint32_t pass)
{
    const plan_pass *copier = &call->plan->passes.items[pass];
    if (copier->kind != PASS_COMPOSITE || copier->draw_count != 1)
        return NULL;
    const plan_draw *draw = &call->plan->draws.items[copier->first_draw];
    const affine *map = &draw->to_source;
    if (draw->source != SOURCE_TEXTURE || map->xy != 0 || map->yx != 0 || map->xx < 0 || map->yy < 0)
        return NULL;
    const asset *file = NULL;
    ARRAY_EACH (order, call->composed->orders)
        file = order->texture == draw->index ? order->source : file;
    const bool whole = fabs(map->xx * call->size[0] - 1) + fabs(map->yy * call->size[1] - 1) < 1e-9;
    return file && whole && file->width == call->size[0] && file->height == call->size[1] ? draw : NULL;
}

static uint32_t add_lut(const effect_call *call)
{
    const fx_lut *own = call->values;
    const color_cube *cube = GET(call->run, call->entity, color_cube);
    if (!cube || own->amount <= 0)
        return EFFECT_NO_PASS;
    const uint32_t input = effect_input(call, 0);
    const plan_draw *copy = plain_copy(call, input);
    const uint32_t pass = plan_add_pass(call->plan, PASS_LUT, call->key, call->size);
    plan_add_input(call->plan, copy ? SOURCE_TEXTURE : SOURCE_PASS, copy ? copy->index : input);
    plan_add_details(call->plan, &(lut_details){own->amount, copy ? copy->alpha : ALPHA_STRAIGHT, true},
                     sizeof(lut_details));
    plan_add_block(call->plan, cube->baked);
    return pass;
}

static const effect_kind lut_kind = {add_lut, .keeps_opaque = true};

const scrim_component_desc fx_lut_desc =
    SCRIM_COMPONENT(fx_lut, .name = "fx.lut", SCRIM_FIELDS(fx_lut_fields),
                    .implements = SCRIM_ROLES({"filter", &lut_kind}), .help = "Grades a picture with a .cube file.");
