/* The rules one at a time, in places that are set up for them. */
#include "table.h"

#include <scrim/generator.h>
#include <stdlib.h>

#include "muncher/muncher.h"
#include "rules/ghosts.h"

enum { COLUMNS = 19, MIDDLE = 4 * COLUMNS + 9 };

/* The moth is in the middle of a room with no inner walls, heading right. */
static void begin_in_the_open(game *self, const muncher *settings)
{
    begin_play(self, settings, 1);
    for (int cell = 0; cell < maze_cells(&self->world); cell++)
        self->world.exits[cell] = 15 & ~(cell < COLUMNS        ? heading_bit(UP)
                                         : cell >= 8 * COLUMNS ? heading_bit(DOWN)
                                                               : 0);
    self->moth = (walker){MIDDLE, RIGHT, RIGHT};
    self->wanted = RIGHT;
}

static void a_turn_waits_for_an_opening_and_may_come_a_little_late(void **state)
{
    (void)state;
    muncher settings = default_settings();
    settings.ghosts = 0;
    settings.speed = 6; /* a cell in 100 beats */
    game now;
    begin_in_the_open(&now, &settings);
    now.world.exits[MIDDLE] = now.world.exits[MIDDLE + 1] = heading_bit(LEFT) | heading_bit(RIGHT);
    tap(&now, &settings, UP);
    play_beats(&now, &settings, 310);
    assert_int_equal(now.moth.cell, MIDDLE + 2 - COLUMNS);
    tap(&now, &settings, LEFT);
    play_beats(&now, &settings, 140);
    assert_int_equal(now.moth.cell, MIDDLE + 1 - COLUMNS);
    tap(&now, &settings, RIGHT);
    play_beats(&now, &settings, 1);
    assert_int_equal(now.moth.way, RIGHT);

    game_hear(&now, &settings, &(game_input){heading_bit(DOWN), heading_bit(DOWN)});
    game_hear(&now, &settings, &(game_input){heading_bit(UP), heading_bit(DOWN) | heading_bit(UP)});
    assert_int_equal(now.wanted, UP);
    game_hear(&now, &settings, &(game_input){.held = heading_bit(DOWN)});
    assert_int_equal(now.wanted, DOWN);
}

/* A desk's trigger sends 1 and never 0, so it seems to stay held. */
static void the_last_press_wins_over_what_is_still_held(void **state)
{
    (void)state;
    muncher settings = default_settings();
    game now;
    game_begin(&now, &settings, 0);
    unsigned both = heading_bit(UP) | heading_bit(LEFT);
    game_hear(&now, &settings, &(game_input){heading_bit(UP), heading_bit(UP)});
    game_hear(&now, &settings, &(game_input){heading_bit(LEFT), both});
    game_hear(&now, &settings, &(game_input){.held = both});
    play_beats(&now, &settings, PAUSE_BEATS + 1);
    assert_int_equal(now.moth.way, LEFT);
}

static void each_ghost_has_its_habit(void **state)
{
    (void)state;
    muncher settings = default_settings();
    game now;
    begin_in_the_open(&now, &settings);
    for (int i = 0; i < GHOSTS; i++)
        now.ghosts[i].at.cell = 0;
    assert_int_equal(ghost_quarry(&now, STALKER), MIDDLE);
    assert_int_equal(ghost_quarry(&now, USHER), MIDDLE + 5);
    assert_int_equal(now.world.food[ghost_quarry(&now, KEEPER)], LAMP);
    now.ghosts[USHER].at.cell = MIDDLE - 2;
    now.ghosts[KEEPER].at.cell = MIDDLE - 4;
    assert_int_equal(ghost_quarry(&now, USHER), MIDDLE);
    assert_int_equal(ghost_quarry(&now, KEEPER), MIDDLE);
}

static void ghosts_are_met_in_the_wings_but_not_through_a_wall(void **state)
{
    (void)state;
    maze world = {.columns = COLUMNS, .rows = 9};
    walker moth = {COLUMNS - 1, RIGHT, .along = WALKER_CELL * 3 / 4};
    assert_true(walkers_touch(&moth, &(walker){0}, &world));
    assert_false(walkers_touch(&moth, &(walker){2 * COLUMNS - 1, RIGHT, .along = moth.along}, &world));
}

static void a_lamp_puts_ghosts_to_flight_until_it_goes_out(void **state)
{
    (void)state;
    muncher settings = default_settings();
    settings.power_seconds = 1;
    game now;
    begin_in_the_open(&now, &settings);
    now.world.food[MIDDLE] = LAMP;
    now.ghosts[STALKER] = now.ghosts[USHER] = (ghost){now.moth, GHOST_HUNTING};
    now.ghosts[KEEPER] = (ghost){{0}, GHOST_HUNTING};
    play_beats(&now, &settings, 1);
    assert_int_equal(now.score, 25 + 100 + 200);
    play_beats(&now, &settings, BEATS_A_SECOND - 1);
    assert_int_equal(now.ghosts[KEEPER].mood, GHOST_FLEEING);
    play_beats(&now, &settings, 1);
    assert_int_equal(now.ghosts[KEEPER].mood, GHOST_HUNTING);
    assert_int_equal(now.ghosts[STALKER].mood, GHOST_NESTING);
}

static void play_until_over(game *self, const muncher *settings)
{
    for (int i = 0; i < 600 && self->phase != GAME_OVER; i++)
        play_beats(self, settings, BEATS_A_SECOND / 2);
    assert_int_equal(self->phase, GAME_OVER);
}

static void a_lost_game_restarts_or_goes_back_to_the_pilot(void **state)
{
    (void)state;
    muncher settings = default_settings();
    game over;
    begin_play(&over, &settings, 3);
    maze first = over.world;
    tap(&over, &settings, maze_is_open(&first, first.perch, LEFT) ? LEFT : UP);
    game_hear(&over, &settings, &(game_input){.start = true});
    assert_int_equal(over.phase, GAME_PLAYING);
    play_until_over(&over, &settings);
    assert_true(over.score > 0);

    game now = over;
    tap(&now, &settings, UP);
    assert_int_equal(now.phase, GAME_OVER);
    play_beats(&now, &settings, PAUSE_BEATS + 1);
    tap(&now, &settings, UP);
    assert_true(now.phase == GAME_READY && now.steered && now.score == 0 && now.lives == 3 && now.best == over.score);
    assert_memory_equal(&now.world, &first, sizeof first);
    game_hear(&now, &settings, &(game_input){.reset = true});
    assert_false(now.steered);

    now = over;
    game_hear(&now, &settings, &(game_input){.start = true});
    assert_int_equal(now.phase, GAME_READY);
    now = over;
    play_beats(&now, &settings, GAME_OVER_BEATS + 2 * PAUSE_BEATS);
    assert_true(!now.steered && now.score > 0 && now.best == over.score);
    settings.attract = false;
    play_beats(&now, &settings, 4 * PAUSE_BEATS);
    assert_true(now.phase == GAME_READY && now.score == 0);
}

static const scrim_generator *generator(void)
{
    return muncher_desc.implements[0].methods;
}

static void run_for(game *self, const muncher *settings, scrim_rate fps, int64_t ticks)
{
    scrim_generator_call call = {
        settings, self, 0, fps, 9, (double[SCRIM_MAX_CONTROLS]){0}, (uint32_t[SCRIM_MAX_CONTROLS]){0}};
    generator()->start(&call);
    for (call.ticks = 1; call.ticks <= ticks; call.ticks++)
        generator()->step(&call);
}

static void the_frame_rate_changes_nothing(void **state)
{
    (void)state;
    muncher settings = default_settings();
    game slow, other;
    run_for(&slow, &settings, (scrim_rate){1, 1}, 1001);
    static const scrim_rate rates[] = {{25, 1}, {30000, 1001}, {144, 1}};
    for (size_t i = 0; i < 3; i++) {
        run_for(&other, &settings, rates[i], 1001 * rates[i].num / rates[i].den);
        assert_int_equal(other.beats, 1001 * BEATS_A_SECOND);
        assert_true(other.score == slow.score && other.chance == slow.chance);
        assert_memory_equal(&other.moth, &slow.moth, sizeof slow.moth);
    }
}

/* With bytes after each row and a row after the last, which must stay as they were. */
static void assert_covers_exactly(const scrim_generator_call *call, int32_t size[2])
{
    generator()->measure(call, size);
    size_t stride = 4 * (size_t)size[0] + 8, rows = (size_t)size[1] + 2;
    uint8_t *bytes = calloc(rows, stride);
    generator()->draw(call, &(scrim_image){bytes + stride, stride, size[0], size[1]});
    size_t wrong = 0;
    for (size_t at = 3; at < rows * stride; at += 4)
        wrong += bytes[at] != (at > stride && at < (rows - 1) * stride && at % stride < stride - 8 ? 255 : 0);
    free(bytes);
    assert_int_equal(wrong, 0);
}

static void any_maze_is_drawn_over_all_of_any_image_and_nowhere_else(void **state)
{
    (void)state;
    muncher settings = default_settings();
    uint64_t seed = 0;
    for (int i = 0; i < 100; i++) {
        settings.maze[0] = i % 10 ? 5 + (int)random_below(&seed, 20) : MAZE_MOST_SIDE;
        settings.maze[1] = i % 15 ? 5 + (int)random_below(&seed, 10) : MAZE_MOST_SIDE;
        game now;
        run_for(&now, &settings, (scrim_rate){10, 1}, i);
        now.phase = (game_phase)(i % 5);
        int32_t size[2] = {1 + (int)random_below(&seed, 500), 1 + (int)random_below(&seed, 300)};
        assert_covers_exactly(&(scrim_generator_call){&settings, &now}, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_waits_for_an_opening_and_may_come_a_little_late),
        cmocka_unit_test(the_last_press_wins_over_what_is_still_held),
        cmocka_unit_test(each_ghost_has_its_habit),
        cmocka_unit_test(ghosts_are_met_in_the_wings_but_not_through_a_wall),
        cmocka_unit_test(a_lamp_puts_ghosts_to_flight_until_it_goes_out),
        cmocka_unit_test(a_lost_game_restarts_or_goes_back_to_the_pilot),
        cmocka_unit_test(the_frame_rate_changes_nothing),
        cmocka_unit_test(any_maze_is_drawn_over_all_of_any_image_and_nowhere_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
