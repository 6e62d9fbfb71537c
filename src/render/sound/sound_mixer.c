#include "render/sound_mixer.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "sound/resample.h"
#include "sound/routes.h"
#include "sound/seam.h"

enum { CHUNK = 1024, ONSET = 32 /* the samples that tell what a voice starts from */ };

static const double longest_glide_seconds = 0.04;
static const float quiet = 0.002F;

/* A voice as it is being played. Voices of a plan that differ only in gain share one. */
typedef struct player {
    sound_tape tape;
    rational step;
    int64_t origin; /* the output sample at which the tape starts */
    route_list routes;

    float gains[2];
    float lag;  /* what its gain was above the plan's when that came, which glides away */
    float gain; /* on the last sample mixed */
    bool planned, sounding;
    int64_t faded_at; /* the sample at which its fade-in ends */
} player;

struct sound_mixer {
    int rate, channels, seam;
    resampler samples;
    ARRAY(player) players; /* those past `count` keep their routes' room */
    route_list routes;
    int64_t next; /* the sample that follows the last one mixed */
    int64_t tick_start, tick_length, glide_start;
    sample_room bus; /* a chunk, and what rings on past it */
    sample_room voice;
};

static sound_span bus_of(sound_mixer *self)
{
    return sample_room_take(&self->bus, self->channels, CHUNK + SEAM_LONGEST);
}

sound_mixer *sound_mixer_create(int rate, int channels, sound_supply supply)
{
    sound_mixer *self = NEW(sound_mixer);
    *self = (sound_mixer){rate, channels, seam_length(rate)};
    resampler_init(&self->samples, supply);
    return self;
}

void sound_mixer_destroy(sound_mixer *self)
{
    if (!self)
        return;
    ARRAY_EACH (each, self->players)
        shared_release(each->tape.source);
    for (size_t i = 0; i < self->players.capacity; i++)
        ARRAY_FREE(self->players.items[i].routes);
    ARRAY_FREE(self->players);
    ARRAY_FREE(self->routes);
    ARRAY_FREE(self->bus);
    ARRAY_FREE(self->voice);
    resampler_finish(&self->samples);
    free(self);
}

static bool read_player(sound_mixer *self, const player *playing, int64_t first, int count, sound_span *result)
{
    *result = sample_room_take(&self->voice, playing->tape.source->sound.channels, count);
    return resampler_read(&self->samples, &playing->tape, playing->step, first - playing->origin, *result);
}

static void add_to_bus(sound_mixer *self, const player *playing, sound_span from, const float *gains)
{
    ARRAY_EACH (route, playing->routes) {
        const float *in = sound_span_channel(from, route->from);
        float *out = sound_span_channel(bus_of(self), route->to);
        for (int i = 0; i < from.count; i++)
            out[i] += in[i] * (gains[i] * route->gain);
    }
}

static void fall_silent(sound_mixer *self, player *playing)
{
    sound_span past;
    bool rings = playing->sounding && playing->gain != 0 &&
                 read_player(self, playing, self->next - SEAM_HISTORY, SEAM_HISTORY + self->seam, &past);
    playing->sounding = false;
    if (!rings)
        return;
    float gains[SEAM_LONGEST] = {0};
    for (int i = 0; i < self->seam; i++)
        gains[i] = playing->gain;
    for (int channel = 0; channel < past.channels; channel++)
        seam_ring(sound_span_channel(past, channel), sound_span_channel(past, channel) + SEAM_HISTORY, self->seam);
    add_to_bus(self, playing, sound_span_part(past, SEAM_HISTORY, self->seam), gains);
}

static bool plays_alike(const player *a, const player *b)
{
    return a->tape.source == b->tape.source && a->origin == b->origin && a->tape.repeat == b->tape.repeat &&
           a->tape.begin == b->tape.begin && a->tape.length == b->tape.length && rational_equal(a->step, b->step) &&
           a->routes.count == b->routes.count &&
           (!a->routes.count || memcmp(a->routes.items, b->routes.items, a->routes.count * sizeof(sound_route)) == 0);
}

static player *player_for(sound_mixer *self, const sound_plan *plan, const sound_voice *voice)
{
    routes_of_voice(&self->routes, plan, voice, self->channels);
    player wanted = {voice->tape,
                     rational_make(voice->speed.num * voice->tape.source->sound.rate, voice->speed.den * self->rate),
                     sound_tick_start(voice->origin_tick, plan->fps, self->rate), self->routes};
    ARRAY_EACH (each, self->players)
        if (plays_alike(each, &wanted))
            return each;
    ARRAY_RESERVE(self->players, self->players.count + 1);
    player *added = &self->players.items[self->players.count++];
    self->routes = added->routes;
    *added = wanted;
    shared_retain(wanted.tape.source);
    return added;
}

/* The gain that the plan asks for. */
static float planned_gain(const sound_mixer *self, const player *playing, int64_t sample)
{
    float along = CLAMP((float)(sample + 1 - self->tick_start) / (float)self->tick_length, 0, 1);
    return playing->gains[0] + (playing->gains[1] - playing->gains[0]) * along;
}

void sound_mixer_follow(sound_mixer *self, const sound_plan *plan)
{
    self->tick_start = sound_tick_start(plan->tick, plan->fps, self->rate);
    self->tick_length = MAX(sound_tick_start(plan->tick + 1, plan->fps, self->rate) - self->tick_start, 1);
    self->glide_start = self->next;
    ARRAY_EACH (each, self->players) {
        each->planned = false;
        each->gains[0] = each->gains[1] = 0;
    }
    ARRAY_EACH (voice, plan->voices) {
        player *playing = player_for(self, plan, voice);
        playing->planned = true;
        playing->gains[0] += voice->gains[0];
        playing->gains[1] += voice->gains[1];
    }
    for (size_t i = self->players.count; i-- > 0;) {
        player *each = &self->players.items[i];
        each->lag = each->sounding ? each->gain - planned_gain(self, each, self->next - 1) : 0;
        if (each->planned)
            continue;
        fall_silent(self, each);
        shared_release(each->tape.source);
        player ended = *each;
        *each = ARRAY_LAST(self->players);
        self->players.items[--self->players.count] = ended;
    }
}

/* Whether what has just been cut off rings on as this voice starts, as where one piece is split over two files. */
static bool continues_the_bus(sound_mixer *self, const player *playing, sound_span onset)
{
    float difference = 0, power = 0;
    ARRAY_EACH (route, playing->routes) {
        for (int i = 0; i < onset.count; i++) {
            float own = sound_span_channel(onset, route->from)[i] * route->gain * playing->gains[0];
            float apart = own - sound_span_channel(bus_of(self), route->to)[i];
            difference += apart * apart;
            power += own * own;
        }
    }
    return difference < power / 4;
}

/* A voice that starts out of silence is left exact, and any other fades in. */
static void choose_start(sound_mixer *self, player *playing)
{
    sound_span before = sample_room_take(&self->voice, playing->tape.source->sound.channels, ONSET), onset;
    wide_int at = wide_floor_div((wide_int)(self->next - playing->origin) * playing->step.num, playing->step.den);
    bool exact = tape_read(&self->samples.tapes, &playing->tape, (int64_t)at - ONSET, before) &&
                 seam_peak(before.data, before.channels * ONSET) < quiet &&
                 read_player(self, playing, self->next, ONSET, &onset) && !continues_the_bus(self, playing, onset);
    playing->faded_at = exact ? self->next : self->next + self->seam;
}

/* False if they are all zero. */
static bool fill_gains(const sound_mixer *self, const player *playing, float *gains, int count)
{
    float glide = (float)MIN((double)self->tick_length, longest_glide_seconds * self->rate);
    bool heard = false;
    for (int i = 0; i < count; i++) {
        int64_t sample = self->next + i;
        float left = MAX(1 - (float)(sample + 1 - self->glide_start) / glide, 0);
        gains[i] = planned_gain(self, playing, sample) + playing->lag * left;
        if (sample < playing->faded_at)
            gains[i] *= seam_fade(self->seam - (int)(playing->faded_at - sample), self->seam);
        heard |= gains[i] != 0;
    }
    return heard;
}

static void mix_player(sound_mixer *self, player *playing, int count)
{
    float gains[CHUNK] = {0};
    sound_span samples;
    if (fill_gains(self, playing, gains, count)) {
        if (!read_player(self, playing, self->next, count, &samples)) {
            fall_silent(self, playing);
            return;
        }
        add_to_bus(self, playing, samples, gains);
    }
    playing->sounding = true;
    playing->gain = gains[count - 1];
}

static void mix_chunk(sound_mixer *self, int count, float *out)
{
    ARRAY_EACH (each, self->players)
        if (!each->sounding)
            choose_start(self, each);
    ARRAY_EACH (each, self->players)
        mix_player(self, each, count);
    for (int channel = 0; channel < self->channels; channel++) {
        float *sum = sound_span_channel(bus_of(self), channel);
        for (int i = 0; i < count; i++)
            out[i * self->channels + channel] = isnan(sum[i]) ? 0 : CLAMP(sum[i], -1, 1);
        memmove(sum, sum + count, (size_t)self->seam * sizeof *sum);
        memset(sum + self->seam, 0, (size_t)count * sizeof *sum);
    }
    self->next += count;
}

void sound_mixer_mix(sound_mixer *self, int64_t first, int count, float *out)
{
    if (first != self->next) {
        self->next = first;
        ARRAY_EACH (each, self->players) {
            each->sounding = false;
            each->lag = 0;
        }
    }
    for (int done = 0; done < count; done += CHUNK)
        mix_chunk(self, MIN(count - done, CHUNK), out + (size_t)done * (size_t)self->channels);
}
