#include "sound/routes.h"

#include <math.h>

/* Bits of a WAVE file's channel mask. */
enum { FRONT_PAIR = 0x3, LOW_FREQUENCY = 0x8, ON_THE_LEFT = 0x9251, ON_THE_RIGHT = 0x244a2 };
enum { SURROUND_OUTPUTS = 6, FIRST_REAR_OUTPUT = 4 };

/* On an output of one channel, left and right are each half of it. */
static void add_to_side(route_list *routes, int from, int to, float gain, int outputs)
{
    ARRAY_PUSH(*routes, outputs == 1 ? (sound_route){from, 0, gain / 2} : (sound_route){from, to, gain});
}

static void fold(route_list *routes, int channel, uint64_t speaker, int left, int outputs)
{
    float gain = speaker & FRONT_PAIR ? 1 : speaker & LOW_FREQUENCY ? 0.5F : (float)M_SQRT1_2;
    if (!(speaker & ON_THE_RIGHT))
        add_to_side(routes, channel, left, gain, outputs);
    if (!(speaker & ON_THE_LEFT))
        add_to_side(routes, channel, left + 1, gain, outputs);
}

static void add_usual(route_list *routes, const asset *source, int outputs)
{
    int channels = source->sound.channels;
    uint64_t speakers = source->sound.speakers;
    bool surround = outputs >= SURROUND_OUTPUTS;
    for (int channel = 0; channel < channels; channel++, speakers &= speakers - 1) {
        if (channels <= outputs || !speakers || (surround && channel < outputs))
            ARRAY_PUSH(*routes, (sound_route){channel, channel % outputs, 1});
        else
            fold(routes, channel, speakers & -speakers, surround ? FIRST_REAR_OUTPUT : 0, outputs);
    }
    if (channels == 1 && outputs > 1)
        ARRAY_PUSH(*routes, (sound_route){0, 1, 1});
}

void routes_of_voice(route_list *routes, const sound_plan *plan, const sound_voice *voice, int outputs)
{
    routes->count = 0;
    if (!voice->route_count)
        add_usual(routes, voice->tape.source, outputs);
    for (size_t i = 0; i < voice->route_count; i++) {
        sound_route given = plan->routes.items[voice->first_route + i];
        if (given.from < voice->tape.source->sound.channels && given.to < outputs)
            ARRAY_PUSH(*routes, given);
    }
}
