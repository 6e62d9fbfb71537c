#include "show/wear.h"

#include "color/steps.h"
#include "projection/thrown.h"

/* Past this many, further timelines that dissolve cut to their new picture. */
enum { MOST_STACKS = 8 };

static const float black[4] = {0, 0, 0, 1}, transparent[4];

typedef struct dressing {
    composition *self;
    const scrim_world *run;
    const scene *now;
    scrim_entity screen;
    coat_list *coats;

    /* The stack in hand. */
    size_t first_coat;
    const float *background;
} dressing;

/* The canvas that a layer of the scene reaches the screen by, or zero, and its blend mode. */
static scrim_entity canvas_of(const dressing *work, size_t index, blend_mode *mode)
{
    const scene_layer *shown = &work->now->layers.items[index];
    blend mixing;
    if (!LIVE_READ(work->run, shown->entity, blend, shown->keys, &mixing) || mixing.opacity <= 0)
        return (scrim_entity){0};
    *mode = mixing.mode;
    return thrown_canvas_of(work->self, work->run, shown, work->screen);
}

/* False if the layers have several. With no layers it is the screen. */
static bool find_only_canvas(const dressing *work, scrim_entity *only)
{
    bool found = false;
    blend_mode mode;
    *only = work->screen;
    for (size_t i = 0; i < work->now->layers.count; i++) {
        const scrim_entity canvas = canvas_of(work, i, &mode);
        if (!canvas.bits)
            continue;
        if (found && canvas.bits != only->bits)
            return false;
        *only = canvas;
        found = true;
    }
    return true;
}

static void add_coat(const dressing *work, scrim_entity canvas, size_t first, size_t count, blend_mode mode)
{
    const bool bottom = work->coats->count == work->first_coat;
    coat worn =
        thrown_paint(work->self, work->run, work->now, canvas, first, count, bottom ? work->background : transparent);
    worn.mode = bottom ? BLEND_NORMAL : mode;
    ARRAY_PUSH(*work->coats, worn);
}

/* Neighbouring layers of one canvas are one coat, if they are normal or have the background under them. */
static void add_picture(const dressing *work, const scene_picture *shown)
{
    const size_t end = shown->first_layer + shown->layer_count;
    for (size_t first = shown->first_layer, after; first < end; first = after) {
        blend_mode mode, next_mode;
        const scrim_entity canvas = canvas_of(work, first, &mode);
        const bool bottom = work->coats->count == work->first_coat;
        after = first + 1;
        if (!canvas.bits)
            continue;
        for (; after < end; after++) {
            const scrim_entity next = canvas_of(work, after, &next_mode);
            if (next.bits && !(next.bits == canvas.bits && (bottom || (mode == BLEND_NORMAL && next_mode == mode))))
                break;
        }
        add_coat(work, canvas, first, after - first, mode);
    }
}

/* Adds the stack that has one picture of each timeline, chosen by the digits of `choice`. Returns how many there are
 * to choose from. */
static size_t add_stack(dressing *work, bool holding, size_t choice, float share)
{
    const scene_picture *pictures = work->now->pictures.items;
    size_t choices = 1;
    work->first_coat = work->coats->count;
    for (size_t first = 0, count; first < work->now->pictures.count; first += count) {
        count = 1;
        while (first + count < work->now->pictures.count &&
               pictures[first + count].timeline.bits == pictures[first].timeline.bits)
            count++;
        if (pictures[first].holding != holding)
            continue;
        const bool mixed = choices * count <= MOST_STACKS;
        const scene_picture *chosen = &pictures[first + (mixed ? choice / choices % count : count - 1)];
        share *= mixed ? chosen->weight : 1;
        choices *= mixed ? count : 1;
        add_picture(work, chosen);
    }
    if (work->coats->count == work->first_coat)
        add_coat(work, work->screen, 0, 0, BLEND_NORMAL);
    work->coats->items[work->first_coat].share = share;
    if (!(share > 0))
        work->coats->count = work->first_coat;
    return choices;
}

static void add_stacks(dressing *work, bool holding, const float background[4], float share)
{
    work->background = background;
    for (size_t choice = 0, choices = 1; share > 0 && choice < choices; choice++)
        choices = add_stack(work, holding, choice, share);
}

static void fade_to_black(float color[4], float amount)
{
    const float kept = color[3] * (1 - amount);
    color[3] = kept + amount;
    for (int i = 0; amount > 0 && i < 3; i++)
        color[i] *= kept / color[3];
}

void compose_wear(composition *self, const scrim_world *run, const scene *now, scrim_entity screen_entity,
                  coat_list *coats)
{
    dressing work = {self, run, now, screen_entity, coats};
    screen shown = {0};
    LIVE_READ(run, screen_entity, screen, live_key_time(run, screen_entity), &shown);
    color_for_blending(run, shown.background);
    scrim_entity only = screen_entity;
    const bool simple = !scrim_component_count(run, COMPONENT(routing)) || find_only_canvas(&work, &only);
    coats->count = 0;
    if (simple && only.bits == screen_entity.bits) {
        const coat own = {compose_view(self, run, now, screen_entity), .share = 1};
        ARRAY_PUSH(*coats, own);
        return;
    }
    ARRAY_PUSH(self->worn, screen_entity);
    if (simple) {
        coat whole = thrown_paint(self, run, now, only, SIZE_MAX, SIZE_MAX, shown.background);
        fade_to_black(whole.outside, now->panic);
        whole.share = 1;
        ARRAY_PUSH(*coats, whole);
        return;
    }
    add_stacks(&work, false, shown.background, 1 - now->panic);
    add_stacks(&work, true, black, now->panic);
}
