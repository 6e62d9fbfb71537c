/* Work is counted in reads: in a QuickTime file, each packet that is decoded is one. */
#include "media_kit.h"

#define FRAMES 240
#define FRAME_BYTES ((size_t)COUNTER_WIDTH * COUNTER_HEIGHT * 3 / 2)
#define SLACK 30

typedef struct fixture {
    void *folder;
    const asset *film, *blocks;
} fixture;

static int make_clips(void **state)
{
    fixture *clips = *state = NEW(fixture);
    if (scratch_enter(&clips->folder) != 0)
        return -1;
    make_counter("film.mp4", FRAMES, "30", LONG_GOP);
    make_counter("blocks.mov", FRAMES, "30", "-c:v hap");
    clips->film = must_probe("film.mp4");
    clips->blocks = must_probe("blocks.mov");
    return 0;
}

static int remove_clips(void **state)
{
    fixture *clips = *state;
    shared_release(clips->film);
    shared_release(clips->blocks);
    int failed = scratch_leave(&clips->folder);
    free(clips);
    return failed;
}

static void start(player *show, frame_cache_desc desc)
{
    player_start(show, desc);
    disk.reads = 0;
}

static void finish(player *show, int most_reads)
{
    frame_cache_destroy(show->cache);
    assert_in_range(disk.reads, 1, most_reads);
    assert_string_equal(show->message, "");
}

static frame_state state_of(player *show, const asset *source, int64_t frame, int *number)
{
    const picture *got;
    frame_state state = frame_cache_get(show->cache, source, frame, &got);
    *number = got ? number_of(got) : -1;
    shared_release(got);
    return state;
}

static void play_at_any_speed_decodes_each_packet_once(void **state)
{
    const fixture *clips = *state;
    static const int steps[] = {1, 2, 7, 20};
    for (size_t i = 0; i < 2 * COUNT_OF(steps); i++) {
        player show;
        start(&show, (frame_cache_desc){.threads = 3});
        int step = steps[i / 2];
        for (int frame = 0; frame < FRAMES; frame += step)
            assert_int_equal(player_show(&show, i % 2 ? clips->blocks : clips->film, frame, step), frame);
        finish(&show, i % 2 ? (FRAMES + step - 1) / step : FRAMES + SLACK);
    }
}

static void two_layers_of_one_file_do_not_disturb_each_other(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    static const int offsets[] = {3, 7, 10, 100};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        player show;
        start(&show, (frame_cache_desc){.threads = 2});
        for (int frame = 0; frame < 100; frame++) {
            frame_need needs[12];
            size_t count = 0;
            add_needs(needs, &count, film, frame + offsets[i], 1, 0);
            add_needs(needs, &count, film, frame, 1, 0);
            frame_cache_expect(show.cache, needs, count);
            assert_int_equal(player_number(&show, film, frame), frame);
            assert_int_equal(player_number(&show, film, frame + offsets[i]), frame + offsets[i]);
        }
        finish(&show, 200 + 2 * offsets[i] + SLACK);
    }
}

static void a_loop_point_is_ready_before_it_is_due(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    const int in = 100, length = 60, laps = 4;
    player show;
    start(&show, (frame_cache_desc){.threads = 2});
    for (int tick = 0; tick < laps * length; tick++) {
        frame_need needs[12];
        size_t count = 0;
        int left = length - tick % length, number;
        for (int i = 0; i < 6; i++)
            needs[count++] = (frame_need){film, in + (tick + i) % length, i / 30.0};
        if (left < 30)
            add_needs(needs, &count, film, in, 1, left / 30.0);
        frame_cache_expect(show.cache, needs, count);
        assert_int_equal(player_number(&show, film, in + tick % length), in + tick % length);
        if (left == 20)
            assert_eventually(state_of(&show, film, in + 5, &number) == FRAME_READY);
    }
    finish(&show, (laps + 1) * (in + length));
}

static void backward_play_keeps_what_it_decodes_on_the_way(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    static const struct {
        size_t budget_frames;
        int step, most_reads;
    } kinds[] = {{1000, -1, 2 * FRAMES}, {1000, -3, 2 * FRAMES}, {70, -1, 7 * FRAMES}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        player show;
        start(&show, (frame_cache_desc){.threads = 2, .budget_bytes = kinds[i].budget_frames * FRAME_BYTES});
        for (int frame = FRAMES - 1; frame >= 0; frame += kinds[i].step)
            assert_int_equal(player_show(&show, film, frame, kinds[i].step), frame);
        finish(&show, kinds[i].most_reads);
    }
}

static void slow_backward_play_keeps_them_too(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    const int ticks_a_frame = 10;
    player show;
    start(&show, (frame_cache_desc){.threads = 2, .budget_bytes = 70 * FRAME_BYTES});
    for (int tick = FRAMES * ticks_a_frame - 1; tick >= 6; tick--) {
        frame_need needs[6];
        for (int i = 0; i < 6; i++)
            needs[i] = (frame_need){film, (tick - i) / ticks_a_frame, i / 30.0};
        frame_cache_expect(show.cache, needs, 6);
        assert_int_equal(player_number(&show, film, needs[0].frame), needs[0].frame);
        clock_sleep(NS_PER_MS / 20); /* so that workers see most of the lists */
    }
    finish(&show, 7 * FRAMES);
}

static int64_t swung_frame(frame_swing swing, int64_t tick)
{
    int64_t length = swing.high - swing.low + 1, phase = tick % (2 * length);
    return swing.low + MIN(phase, 2 * length - 1 - phase);
}

static bool is_ready(player *show, const asset *source, int64_t frame)
{
    return frame_cache_wait(show->cache, source, frame, 0) == FRAME_READY;
}

/* Nothing lists the frames that are `lead` ticks off, so they come only if the cache foresees them. */
static void ping_pong_is_ready_ahead_through_every_turn_within_the_budget(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    const int budget = 90, lead = 16, ticks = 4 * FRAMES;
    static const struct {
        frame_swing swing;
        int first_tick, most_reads;
    } kinds[] = {{{0, FRAMES - 1}, 0, 12 * FRAMES}, {{100, 229}, 125, 18 * FRAMES}, {{100, 139}, 0, 140 + SLACK}};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        frame_swing swing = kinds[k].swing;
        player show;
        start(&show, (frame_cache_desc){.threads = 2, .budget_bytes = (size_t)budget * FRAME_BYTES});
        for (int tick = kinds[k].first_tick; tick < ticks; tick++) {
            frame_need needs[6];
            for (int i = 0; i < 6; i++)
                needs[i] = (frame_need){film, swung_frame(swing, tick + i), i / 30.0, swing};
            frame_cache_expect(show.cache, needs, 6);
            assert_int_equal(player_number(&show, film, needs[0].frame), needs[0].frame);
            assert_eventually(is_ready(&show, film, swung_frame(swing, tick + lead)));
            int held = 0;
            for (int frame = 0; frame < FRAMES; frame++)
                held += is_ready(&show, film, frame);
            assert_in_range(held, 1, budget);
        }
        finish(&show, kinds[k].most_reads);
    }
}

static void what_is_due_soon_comes_before_a_long_run_up(void **state)
{
    const fixture *clips = *state;
    player show;
    start(&show, (frame_cache_desc){.threads = 1});
    frame_need needs[] = {{clips->film, FRAMES - 1, 3}, {clips->blocks, 5, 0.03}};
    disk.blocked_size = file_stamp_of("blocks.mov").size;
    frame_cache_expect(show.cache, needs, 2);
    assert_eventually(disk.blocked_readers > 0);
    assert_int_equal(disk.reads_before_block, 0);
    disk.blocked_size = 0;
    assert_int_equal(player_number(&show, clips->film, FRAMES - 1), FRAMES - 1);
    finish(&show, FRAMES + 1);
}

static void only_what_fits_the_budget_is_decoded_early(void **state)
{
    const asset *blocks = ((fixture *)*state)->blocks;
    player show;
    start(&show, (frame_cache_desc){.budget_bytes = 10 * picture_packed_size(PICTURE_BC1, 128, 64)});
    frame_need needs[100];
    for (int i = 0; i < 100; i++)
        needs[i] = (frame_need){blocks, i, i / 30.0};
    frame_cache_expect(show.cache, needs, 100);
    int number;
    assert_eventually(state_of(&show, blocks, 9, &number) == FRAME_READY);
    clock_sleep(50 * NS_PER_MS);
    assert_int_equal(state_of(&show, blocks, 10, &number), FRAME_LATE);
    assert_int_equal(player_number(&show, blocks, 99), 99);
    finish(&show, 11);

    start(&show, (frame_cache_desc){.budget_bytes = 1});
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(player_show(&show, blocks, frame, 1), frame);
    finish(&show, 20);
}

static void a_tight_budget_still_has_room_for_the_start_of_the_next_clip(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    player show;
    start(&show, (frame_cache_desc){.budget_bytes = 5 * FRAME_BYTES});
    frame_need needs[12];
    size_t count = 0;
    add_needs(needs, &count, film, 0, 1, 0);
    add_needs(needs, &count, film, 100, 1, 2);
    frame_cache_expect(show.cache, needs, count);
    int number;
    assert_eventually(state_of(&show, film, 100, &number) == FRAME_READY);
    assert_int_equal(state_of(&show, film, 5, &number), FRAME_LATE);
    finish(&show, FRAMES);
}

static void a_late_frame_is_stood_in_for_by_its_own_layers_last(void **state)
{
    const asset *blocks = ((fixture *)*state)->blocks;
    player show;
    start(&show, (frame_cache_desc){.live = true});
    frame_cache_expect(show.cache, (frame_need[]){{blocks, 10, 0}, {blocks, 200, 0}}, 2);
    assert_int_equal(player_number(&show, blocks, 10), 10);
    assert_int_equal(player_number(&show, blocks, 200), 200);
    disk.blocked_size = file_stamp_of("blocks.mov").size;
    for (int tick = 1, number; tick < 5; tick++) {
        frame_cache_expect(show.cache, (frame_need[]){{blocks, 10 + tick, 0}, {blocks, 200 + tick, 0}}, 2);
        clock_sleep(2 * NS_PER_MS);
        assert_int_equal(state_of(&show, blocks, 200 + tick, &number), FRAME_LATE);
        assert_int_equal(number, 200);
        assert_int_equal(state_of(&show, blocks, 10 + tick, &number), FRAME_LATE);
        assert_int_equal(number, 10);
    }
    disk.blocked_size = 0;
    finish(&show, 20);
}

/* The disk gives one packet for every two frames that fall due. */
static void a_live_decoder_that_cannot_keep_up_still_moves_the_picture_on(void **state)
{
    const fixture *clips = *state;
    for (int i = 0; i < 2; i++) {
        const asset *source = i ? clips->blocks : clips->film;
        player show;
        start(&show, (frame_cache_desc){.live = true, .threads = 1});
        assert_int_equal(player_show(&show, source, 0, 1), 0);
        disk.blocked_size = file_stamp_of(source->path).size;
        int shown = 0, changes = 0, number;
        for (int frame = 2; frame < 120; frame += 2) {
            frame_need needs[6];
            size_t count = 0;
            add_needs(needs, &count, source, frame, 1, 0);
            frame_cache_expect(show.cache, needs, count);
            assert_eventually(disk.blocked_readers > 0);
            long long reads = disk.reads;
            disk.passes = 1;
            assert_eventually(disk.reads > reads);
            state_of(&show, source, frame, &number);
            assert_true(number >= shown);
            changes += number > shown;
            shown = number;
        }
        disk.blocked_size = 0;
        assert_true(changes >= 20);
        assert_int_equal(player_show(&show, source, 120, 1), 120);
        finish(&show, FRAMES);
    }
}

static void a_still_is_decoded_once(void **state)
{
    (void)state;
    make_counter("still.png", 1, "25", "");
    const asset *still = must_probe("still.png");
    player show;
    start(&show, (frame_cache_desc){0});
    for (int tick = 0; tick < 50; tick++) {
        frame_cache_expect(show.cache, (frame_need[]){{still, 0, 0}, {still, tick, 1}}, 2);
        assert_int_equal(player_number(&show, still, 0), 0);
    }
    finish(&show, 1);
    shared_release(still);
}

static void clips_that_are_no_longer_listed_are_let_go(void **state)
{
    (void)state;
    int descriptors = open_descriptors();
    player show;
    player_start(&show, (frame_cache_desc){0});
    for (int i = 0; i < 40; i++) {
        const asset *clip = must_probe(i % 2 ? "film.mp4" : "blocks.mov");
        assert_int_equal(player_show(&show, clip, i, 1), i);
        frame_cache_expect(show.cache, NULL, 0);
        assert_eventually(shared_is_sole(clip));
        assert_int_equal(frame_cache_wait(show.cache, clip, i, INT64_MAX), FRAME_LATE);
        shared_release(clip);
    }
    assert_int_equal(open_descriptors(), descriptors);
    frame_cache_destroy(show.cache);
}

static void an_idle_decoder_is_closed(void **state)
{
    const asset *film = ((fixture *)*state)->film;
    int descriptors = open_descriptors();
    player show;
    player_start(&show, (frame_cache_desc){0});
    frame_need needs[] = {{film, 0, 0}, {film, 100, 0}};
    frame_cache_expect(show.cache, needs, 2);
    assert_int_equal(player_number(&show, film, 0) + player_number(&show, film, 100), 100);
    assert_int_equal(open_descriptors(), descriptors + 2);
    frame_cache_expect(show.cache, needs, 1);
    assert_eventually(open_descriptors() == descriptors + 1);
    frame_cache_destroy(show.cache);
}

static void any_lists_at_all_give_the_right_frames(void **state)
{
    const fixture *clips = *state;
    uint64_t seed = 7;
    for (int live = 0; live < 2; live++) {
        player show;
        player_start(&show, (frame_cache_desc){.threads = 3, .live = live, .budget_bytes = 60 * FRAME_BYTES});
        for (int tick = 0; tick < 120; tick++) {
            frame_need needs[6 * 24];
            size_t count = 0;
            for (int layers = tick % 40 ? 3 : 24; layers > 0; layers--)
                add_needs(needs, &count, random_below(&seed, 4) ? clips->film : clips->blocks,
                          random_below(&seed, FRAMES), (int)random_below(&seed, 25) - 12, random_below(&seed, 3));
            frame_cache_expect(show.cache, needs, count);
            for (uint32_t asked = random_below(&seed, 4); asked > 0; asked--) {
                frame_need need = needs[random_below(&seed, (uint32_t)count)];
                assert_int_equal(player_number(&show, need.source, need.frame), need.frame);
            }
        }
        frame_cache_destroy(show.cache);
    }
}

int main(void)
{
    media_silence_libraries();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_at_any_speed_decodes_each_packet_once),
        cmocka_unit_test(two_layers_of_one_file_do_not_disturb_each_other),
        cmocka_unit_test(a_loop_point_is_ready_before_it_is_due),
        cmocka_unit_test(backward_play_keeps_what_it_decodes_on_the_way),
        cmocka_unit_test(slow_backward_play_keeps_them_too),
        cmocka_unit_test(ping_pong_is_ready_ahead_through_every_turn_within_the_budget),
        cmocka_unit_test(what_is_due_soon_comes_before_a_long_run_up),
        cmocka_unit_test(only_what_fits_the_budget_is_decoded_early),
        cmocka_unit_test(a_tight_budget_still_has_room_for_the_start_of_the_next_clip),
        cmocka_unit_test(a_late_frame_is_stood_in_for_by_its_own_layers_last),
        cmocka_unit_test(a_live_decoder_that_cannot_keep_up_still_moves_the_picture_on),
        cmocka_unit_test(a_still_is_decoded_once),
        cmocka_unit_test(clips_that_are_no_longer_listed_are_let_go),
        cmocka_unit_test(an_idle_decoder_is_closed),
        cmocka_unit_test(any_lists_at_all_give_the_right_frames),
    };
    return cmocka_run_group_tests(tests, make_clips, remove_clips);
}
