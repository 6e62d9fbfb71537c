/* What must hold in every maze and on every beat, over many seeds. */
#include "table.h"

#include "rules/pilot.h"

/* A flood of its own, as the maze is built with maze_connects(). */
static int count_reachable_food(const maze *world)
{
    bool reached[MAZE_MOST_CELLS] = {0};
    reached[world->perch] = true;
    int found = 0;
    for (bool grew = true; grew;) {
        grew = false;
        for (int cell = 0; cell < maze_cells(world); cell++) {
            for (heading way = 0; reached[cell] && way < HEADINGS; way++) {
                int next = maze_next(world, cell, way);
                if (maze_is_open(world, cell, way) && !reached[next]) {
                    reached[next] = grew = true;
                    found += world->food[next] != NO_FOOD;
                }
            }
        }
    }
    assert_true(reached[world->nest]);
    return found;
}

static void assert_fair(const maze *world)
{
    int lamps = 0, wings = 0, walls = 0;
    for (int cell = 0; cell < maze_cells(world); cell++) {
        assert_true(maze_exit_count(world, cell) >= 2);
        for (heading way = 0; way < HEADINGS; way++)
            assert_int_equal(maze_is_open(world, cell, way),
                             maze_is_open(world, maze_next(world, cell, way), heading_back(way)));
        assert_false(cell < world->columns && maze_is_open(world, cell, UP));
        lamps += world->food[cell] == LAMP;
        wings += cell % world->columns == 0 && maze_is_open(world, cell, LEFT);
        walls += HEADINGS - maze_exit_count(world, cell);
    }
    assert_int_equal(lamps, 4);
    assert_int_equal(wings, 1);
    assert_true(walls > maze_cells(world));
    assert_int_equal(world->food_left, maze_cells(world) - 2);
    assert_int_equal(count_reachable_food(world), world->food_left);
}

static void every_pellet_can_be_reached_and_there_is_no_dead_end(void **state)
{
    (void)state;
    maze world;
    for (uint64_t seed = 0; seed < 400; seed++) {
        maze_build(&world, MAZE_LEAST_SIDE + (int)(seed % 20), MAZE_LEAST_SIDE + (int)(seed / 20 % 10), seed);
        assert_fair(&world);
    }
    maze_build(&world, MAZE_MOST_SIDE, MAZE_MOST_SIDE, 0);
    assert_fair(&world);
}

static void assert_kept_to_passages(const walker *was, const walker *now, const maze *world)
{
    assert_in_range(now->along, 0, WALKER_CELL - 1);
    assert_true(!now->along || maze_is_open(world, now->cell, now->way));
    bool passable = was->cell == now->cell;
    for (heading way = 0; way < HEADINGS; way++)
        passable |= maze_is_open(world, was->cell, way) && maze_next(world, was->cell, way) == now->cell;
    assert_true(passable);
}

/* What a referee who only watches the maze makes of a game. */
typedef struct ledger {
    int64_t score;
    int chain, deaths, levels, ghosts;
} ledger;

static void referee(ledger *book, const game *was, const game *now)
{
    assert_kept_to_passages(&was->moth, &now->moth, &now->world);
    int cell = walker_nearest_cell(&now->moth, &now->world);
    food eaten = was->world.food[cell];
    assert_int_equal(now->world.food[cell], NO_FOOD);
    assert_int_equal(was->world.food_left - now->world.food_left, eaten != NO_FOOD);
    book->score += eaten == LAMP ? 25 : eaten == PELLET ? 5 : 0;
    book->chain *= eaten != LAMP;
    book->levels += !now->world.food_left;
    book->score += now->world.food_left ? 0 : 500;
    bool caught = false;
    for (int i = 0; i < GHOSTS && now->world.food_left; i++) {
        const ghost *each = &now->ghosts[i];
        if (eaten != LAMP) /* when it may both turn round and reach a cell */
            assert_kept_to_passages(&was->ghosts[i].at, &each->at, &now->world);
        caught |= each->mood == GHOST_HUNTING && walkers_touch(&each->at, &now->moth, &now->world);
        if (each->mood == GHOST_BANISHED && was->ghosts[i].mood != GHOST_BANISHED) {
            assert_true(now->power_beats > 0);
            book->score += 100 * ++book->chain;
            book->ghosts++;
        }
    }
    assert_false(caught && was->power_beats > 1 && eaten != LAMP);
    book->deaths += caught;
    assert_int_equal(now->phase, caught ? GAME_CAUGHT : now->world.food_left ? GAME_PLAYING : GAME_CLEARED);
}

/* It steers through the controls, as the pilot would, but with some slips. */
static ledger play_to_the_end(const muncher *settings, uint64_t seed)
{
    game now;
    begin_play(&now, settings, seed);
    ledger book = {0};
    for (int cell = -1; now.phase != GAME_OVER;) {
        if (now.moth.cell != cell || (!now.moth.along && now.beats % 60 == 0))
            tap(&now, settings, random_below(&seed, 12) ? pilot_choose(&now, settings) : random_below(&seed, HEADINGS));
        cell = now.moth.cell;
        game was = now;
        game_beat(&now, settings);
        if (was.phase == GAME_PLAYING)
            referee(&book, &was, &now);
        assert_int_equal(now.score, book.score);
        assert_int_equal(now.lives, settings->lives + book.score / settings->bonus_life - book.deaths);
        assert_true(now.beats < 3600L * BEATS_A_SECOND);
    }
    assert_int_equal(now.lives, 0);
    assert_int_equal(now.level, book.levels + 1);
    assert_int_equal(now.best, book.score);
    return book;
}

static void nobody_passes_a_wall_and_score_and_lives_add_up(void **state)
{
    (void)state;
    muncher settings = default_settings();
    settings.bonus_life = 2500;
    settings.speed_up = 0.3F;
    int levels = 0, ghosts = 0, bonuses = 0;
    for (int seed = 0; seed < 60; seed++) {
        settings.maze[0] = 7 + seed % 13;
        settings.maze[1] = 5 + seed % 5;
        settings.speed = seed % 2 ? WALKER_MOST_SPEED : 9;
        settings.ghost_speed = 0.5F * settings.speed;
        settings.power_seconds = 30 / settings.speed;
        ledger book = play_to_the_end(&settings, (uint64_t)seed);
        levels += book.levels;
        ghosts += book.ghosts;
        bonuses += book.deaths - settings.lives;
    }
    assert_true(levels > 20 && ghosts > 20 && bonuses > 5);
}

static void the_pilot_is_worth_watching(void **state)
{
    (void)state;
    muncher settings = default_settings();
    int cleared = 0, hunters = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        game now;
        game_begin(&now, &settings, seed);
        bool caught_one = false;
        while (now.level == 1 && now.phase != GAME_OVER && now.beats < 150 * BEATS_A_SECOND) {
            game_beat(&now, &settings);
            caught_one |= now.won.points != 0;
        }
        cleared += now.level == 2;
        hunters += caught_one;
        assert_int_equal(now.best, 0);
    }
    assert_in_range(cleared, 16, 20);
    assert_in_range(hunters, 17, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pellet_can_be_reached_and_there_is_no_dead_end),
        cmocka_unit_test(nobody_passes_a_wall_and_score_and_lives_add_up),
        cmocka_unit_test(the_pilot_is_worth_watching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
