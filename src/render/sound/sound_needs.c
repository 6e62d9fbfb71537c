/* Which samples to decode ahead. */
#include "render/sound_mixer.h"

#include "sound/resample.h"

/* A voice with many channels, or a fast one, reads less far ahead. */
static const double playing_seconds = 2, starting_seconds = 0.5, least_seconds = 0.2, most_samples = 4e6;
/* What a voice rings on from when it is cut off, at the lowest rate of output. */
static const double past_seconds = 0.05;

static void list_voice(const sound_plan *plan, const sound_voice *voice, double due_seconds, double seconds,
                       sound_needs *needs)
{
    const asset *source = voice->tape.source;
    double per_second = source->sound.rate * rational_to_double(voice->speed), fps = rational_to_double(plan->fps);
    seconds = CLAMP(most_samples / source->sound.channels / per_second, least_seconds, seconds) + 1 / fps;
    double played = (double)(plan->tick - voice->origin_tick) / fps;
    if (!voice->tape.endless && played < 0) {
        due_seconds -= played;
        played = 0;
    }
    int64_t reach = resampler_reach(1);
    tape_list_needs(&voice->tape, (int64_t)((played - past_seconds) * per_second) - reach,
                    (int64_t)((seconds + past_seconds) * per_second) + 2 * reach, due_seconds, per_second, needs);
}

void sound_list_needs(const sound_plan *plan, sound_needs *needs)
{
    ARRAY_EACH (voice, plan->voices)
        list_voice(plan, voice, 0, playing_seconds, needs);
    ARRAY_EACH (prospect, plan->prospects)
        list_voice(plan, &prospect->voice, prospect->due_seconds, starting_seconds, needs);
}
