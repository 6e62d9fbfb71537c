#include "kit.h"

#include <math.h>

#include "base/shared.h"
#include "render/sound_mixer.h"

enum { RATE = 48000, TICK = 1920 };

typedef struct library {
    sound_needs listed;
    bool withheld;
} library;

static bool is_listed(const library *self, int64_t sample)
{
    ARRAY_EACH (need, self->listed)
        if (sample >= need->first && sample < need->first + need->count)
            return true;
    return false;
}

static bool read_tone(void *context, const asset *source, int64_t first, sound_span into)
{
    const library *self = context;
    assert_true(is_listed(self, first) && is_listed(self, first + into.count - 1));
    for (int i = 0; i < into.count; i++)
        into.data[i] = first + i < 0 ? 0 : 0.5F * (float)sin(2 * M_PI * 440 * (double)(first + i) / source->sound.rate);
    return !self->withheld;
}

static sound_plan plan_of(int rate, sound_repeat repeat, rational speed, int64_t window_ms)
{
    asset *source = shared_create(sizeof *source, NULL);
    *source = (asset){.sound = {.channels = 1, .rate = rate, .duration = {1000, 1}}};
    sound_plan plan = {.fps = {25, 1}};
    ARRAY_PUSH(plan.voices, (sound_voice){{source, repeat, false, {1, 1000}, 7, window_ms}, speed, .gains = {1, 1}});
    return plan;
}

static void mix_tick(sound_mixer *mixing, library *files, sound_plan *plan, int piece, float out[TICK])
{
    files->listed.count = 0;
    sound_list_needs(plan, &files->listed);
    sound_mixer_follow(mixing, plan);
    for (int done = 0; done < TICK; done += piece)
        sound_mixer_mix(mixing, plan->tick * TICK + done, MIN(piece, TICK - done), out + done);
}

static void it_reads_only_what_it_listed_and_pieces_make_no_difference(void **state)
{
    (void)state;
    uint64_t seed = 1;
    const int rates[] = {8000, 44100, 48000, 96000};
    for (int round = 0; round < 60; round++) {
        int rate = rates[round % 4], piece = 1 + (int)random_below(&seed, 500);
        rational speed = rational_make(round % 5 ? 1 + random_below(&seed, 40) : 10, 10);
        sound_plan plan = plan_of(rate, round % 3, speed, 1 + random_below(&seed, round % 2 ? 20 : 3000));
        library files = {0};
        sound_mixer *one = sound_mixer_create(RATE, 1, (sound_supply){read_tone, &files});
        sound_mixer *other = sound_mixer_create(RATE, 1, (sound_supply){read_tone, &files});
        plan.tick = random_below(&seed, 30);
        for (int ticks = 0; ticks < 5; ticks++, plan.tick++) {
            float whole[TICK], pieces[TICK];
            mix_tick(one, &files, &plan, TICK, whole);
            mix_tick(other, &files, &plan, piece, pieces);
            assert_memory_equal(whole, pieces, sizeof whole);
        }
        sound_mixer_destroy(one);
        sound_mixer_destroy(other);
        sound_plan_finish(&plan);
        ARRAY_FREE(files.listed);
    }
}

static void a_voice_that_comes_late_or_is_sought_does_not_click(void **state)
{
    (void)state;
    sound_plan plan = plan_of(RATE, SOUND_ONCE, (rational){1, 1}, 100000);
    library files = {0};
    sound_mixer *mixing = sound_mixer_create(RATE, 1, (sound_supply){read_tone, &files});
    float out[4 * TICK] = {0};
    for (; plan.tick < 4; plan.tick++) {
        files.withheld = plan.tick == 0;
        plan.voices.items[0].origin_tick = plan.tick < 3 ? 0 : -1;
        mix_tick(mixing, &files, &plan, TICK, out + plan.tick * TICK);
    }
    float peak = 0;
    for (int i = 1; i < 4 * TICK; i++) {
        assert_true(fabsf(out[i] - out[i - 1]) < 0.035F && (i >= TICK || out[i] == 0));
        peak = MAX(peak, out[i]);
    }
    assert_no_further(peak, 0.5, 0.01);
    sound_mixer_destroy(mixing);
    sound_plan_finish(&plan);
    ARRAY_FREE(files.listed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_only_what_it_listed_and_pieces_make_no_difference),
        cmocka_unit_test(a_voice_that_comes_late_or_is_sought_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
