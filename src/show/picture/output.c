/* An output's picture. */
#include "picture/views.h"

uint32_t compose_output(composition *self, const scrim_world *run, const scene *now, scrim_entity view,
                        const int size[2])
{
    output out = {0};
    screen shown = {0};
    LIVE_READ(run, view, output, live_key_time(run, view), &out);
    LIVE_READ(run, out.screen, screen, live_key_time(run, out.screen), &shown);
    bool lit = out.enabled && shown.visible;
    uint32_t source = lit ? compose_view(self, run, now, out.screen) : 0;
    frame_plan *plan = &self->plan;
    if (lit && plan->passes.items[source].width == size[0] && plan->passes.items[source].height == size[1])
        return source;
    uint32_t pass = plan_add_pass(plan, PASS_COMPOSITE, plan_key(view.bits, 0), size);
    plan->passes.items[pass].background[3] = !lit;
    plan->passes.items[pass].draw_count = lit;
    if (lit)
        ARRAY_PUSH(plan->draws, (plan_draw){.source = SOURCE_PASS,
                                            .index = source,
                                            .to_source = {.xx = 1.0 / size[0], .yy = 1.0 / size[1]},
                                            .crop = {0, 0, 1, 1},
                                            .opacity = 1});
    return pass;
}
