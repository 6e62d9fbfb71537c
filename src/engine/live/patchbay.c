#include "engine/patchbay.h"

static const scrim_world *take_snapshot(void *running)
{
    return engine_snapshot(running);
}

static bool send_inputs(void *running, show_input *inputs, size_t count)
{
    return engine_send(running, inputs, count, false);
}

static void ticked(void *context, const show_run *run, int64_t due_ns)
{
    (void)due_ns;
    control_ticked(context, show_run_sent(run));
}

control *patchbay_connect(engine *running, control_desc desc, scrim_status *status)
{
    desc.show = (control_show){take_snapshot, send_inputs, running};
    control *made = control_create(&desc, status);
    if (made)
        engine_listen(running, (engine_listener){.ticked = ticked, .context = made});
    return made;
}
