#include "show/stage_pictures.h"

#include "color/steps.h"
#include "show/projector.h"

/* One that lists the screen counts even if it misses, so that the miss is seen. */
static bool is_aimed_at(const scrim_world *run, const scene *now, const stage_solid *placed)
{
    ARRAY_EACH (each, now->projectors) {
        projector settings;
        beam light;
        if (projector_beam((stage_state){run}, *each, &settings, &light) &&
            projector_targets(&settings, run, placed->entity) &&
            (settings.targets.count || beam_may_reach(&light, placed->matrix, placed->mesh->bounds)))
            return true;
    }
    return false;
}

static void add_view(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                     stage_pictures *pictures)
{
    ARRAY_PUSH(pictures->list, (stage_picture){view, {compose_shown(self, run, now, view), .share = 1}});
}

/* Out of any working space. */
static coat as_shown(composition *self, const scrim_world *run, coat worn)
{
    static const uint64_t key_part = UINT64_C(0x76696577) << 32;
    const color_steps steps = color_steps_of_output(run, (scrim_entity){0});
    color_steps_apply(&steps, worn.outside);
    worn.pass = color_convert_pass(&self->plan, &steps, plan_key(key_part, self->plan.passes.count), worn.pass);
    return worn;
}

static void add_screen(composition *self, const scrim_world *run, const scene *now, scrim_entity entity,
                       stage_pictures *pictures)
{
    stage_solid placed;
    if (!stage_solid_of((stage_state){run}, entity, &placed) || !placed.visible)
        return;
    const bool led = GET(run, entity, screen)->kind == SCREEN_LED;
    if (led && placed.mesh->has_uvs) {
        add_view(self, run, now, entity, pictures);
    } else if (led || !is_aimed_at(run, now, &placed)) {
        compose_wear(self, run, now, entity, &pictures->coats);
        ARRAY_EACH (worn, pictures->coats)
            ARRAY_PUSH(pictures->list, (stage_picture){entity, as_shown(self, run, *worn)});
    }
}

void compose_stage(composition *self, const scrim_world *run, const scene *now, stage_pictures *pictures)
{
    pictures->list.count = 0;
    ARRAY_EACH (each, now->screens)
        add_screen(self, run, now, *each, pictures);
    ARRAY_EACH (each, now->projectors) {
        projector settings;
        if (STAGE_READ((stage_state){run}, *each, projector, &settings) && settings.enabled)
            add_view(self, run, now, *each, pictures);
    }
}

void stage_pictures_finish(stage_pictures *self)
{
    ARRAY_FREE(self->list);
    ARRAY_FREE(self->coats);
}
