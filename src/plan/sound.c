#include "plan/sound.h"

#include <string.h>

#include "base/shared.h"

void sound_plan_clear(sound_plan *plan)
{
    ARRAY_EACH (voice, plan->voices)
        shared_release(voice->tape.source);
    ARRAY_EACH (prospect, plan->prospects)
        shared_release(prospect->voice.tape.source);
    plan->voices.count = plan->routes.count = plan->prospects.count = 0;
}

void sound_plan_finish(sound_plan *plan)
{
    sound_plan_clear(plan);
    ARRAY_FREE(plan->voices);
    ARRAY_FREE(plan->routes);
    ARRAY_FREE(plan->prospects);
}

int64_t sound_tick_start(int64_t tick, rational fps, int rate)
{
    return (int64_t)wide_round_div((wide_int)tick * fps.den * rate, fps.num);
}

sound_span sound_span_part(sound_span span, int first, int count)
{
    return (sound_span){span.data + first, span.stride, span.channels, count};
}

void sound_span_silence(sound_span span)
{
    for (int channel = 0; channel < span.channels; channel++)
        memset(sound_span_channel(span, channel), 0, (size_t)span.count * sizeof *span.data);
}
