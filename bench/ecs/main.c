/* Times the component core beside plain arrays and EnTT, and prints Markdown. Fails only if their results differ. */
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "contender.h"
#include "timing.h"

static const contender *const contenders[] = {
    &with_arrays,
#ifdef HAVE_ENTT
    &with_entt_view,
    &with_entt_group,
#endif
    &with_scrim,
};
enum { ARRAYS, FIRST_ENTT, CONTENDERS = COUNT_OF(contenders), SCRIM = CONTENDERS - 1 };

enum { ITERATE, GET, CREATE, ADD_REMOVE, DESTROY, EVERY_SECOND, RANDOM_TENTH, ROWS };

#define NEAR_ARRAYS 1.15
#define AHEAD_OF_ENTT 2.0

static const char *const titles[] = {
    "Iterate two components",  "Random get", "Create with two",
    "Add and remove",          "Destroy",    "Iterate, every second entity",
    "Iterate, a random tenth",
};

typedef struct race {
    size_t count, moving_count;
    bool *moving;
    uint32_t *order;
    void *states[CONTENDERS];
    double best[ROWS][CONTENDERS]; /* in ns per entity, or zero */
} race;

static uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

static uint32_t *shuffled_numbers(size_t count)
{
    uint32_t *order = memory_zeroed(count * sizeof *order);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(&seed, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

typedef uint64_t (*work)(void *state);

static work work_of(const contender *who, int row)
{
    const work works[] = {who->iterate, who->get,     who->create, who->add_remove,
                          who->destroy, who->iterate, who->iterate};
    return works[row];
}

/* Passes follow each other, so that each contender's later ones find the caches as it would leave them. */
static void time_row(race *r, int row, int passes)
{
    int agreeing = 0;
    uint64_t agreed = 0;
    for (int c = 0; c < CONTENDERS; c++) {
        const contender *who = contenders[c];
        work run = work_of(who, row);
        if (!run)
            continue;
        if (who->settle)
            who->settle(r->states[c]);
        malloc_trim(0); /* so that nobody is spared page faults by memory that another has freed */
        uint64_t result = 0;
        double start = timing_thread_ns();
        for (int pass = 0; pass < passes; pass++)
            result += run(r->states[c]);
        double each = (timing_thread_ns() - start) / passes / (run == who->iterate ? r->moving_count : r->count);
        r->best[row][c] = r->best[row][c] ? fmin(r->best[row][c], each) : each;
        if (agreeing++ && result != agreed) {
            fprintf(stderr, "error: %s: %s computed something else\n", titles[row], who->name);
            exit(1);
        }
        agreed = result;
    }
}

static void choose(race *r, int row)
{
    r->moving_count = 0;
    for (size_t i = 0; i < r->count; i++) {
        r->moving[i] = row == EVERY_SECOND ? i % 2 : row != RANDOM_TENTH || r->order[i] % 10 == 0;
        r->moving_count += r->moving[i];
    }
    for (int c = 0; c < CONTENDERS; c++)
        contenders[c]->choose(r->states[c], r->moving);
}

static void run_round(race *r)
{
    for (int c = 0; c < CONTENDERS; c++)
        r->states[c] = contenders[c]->open(r->count);
    time_row(r, CREATE, 1);
    for (int c = 0; c < CONTENDERS; c++)
        contenders[c]->shuffle(r->states[c], r->order);
    static const int iterations[] = {EVERY_SECOND, RANDOM_TENTH, ITERATE};
    for (size_t i = 0; i < COUNT_OF(iterations); i++) {
        choose(r, iterations[i]);
        time_row(r, iterations[i], 5);
        time_row(r, iterations[i], 5);
    }
    time_row(r, GET, 1);
    time_row(r, GET, 1);
    time_row(r, GET, 1); /* its sum also checks what the iterations wrote */
    time_row(r, ADD_REMOVE, 1);
    time_row(r, ADD_REMOVE, 1);
    time_row(r, DESTROY, 1);
    for (int c = 0; c < CONTENDERS; c++)
        contenders[c]->close(r->states[c]);
}

static void print_verdict(int row, const double *best)
{
    double of_arrays = best[SCRIM] / best[ARRAYS], ahead = INFINITY;
    for (int c = FIRST_ENTT; c < SCRIM; c++)
        ahead = fmin(ahead, best[c] / best[SCRIM]);
    if (row == ITERATE)
        printf(" within %.2f times arrays | %s: %.2f |\n", NEAR_ARRAYS, of_arrays <= NEAR_ARRAYS ? "met" : "MISSED",
               of_arrays);
    else if (row <= DESTROY && isinf(ahead))
        printf(" %.0f times as fast as EnTT | EnTT is not installed |\n", AHEAD_OF_ENTT);
    else if (row <= DESTROY)
        printf(" %.0f times as fast as EnTT | %s: %.2f |\n", AHEAD_OF_ENTT, ahead >= AHEAD_OF_ENTT ? "met" : "MISSED",
               ahead);
    else
        printf(" none | %.1f times arrays |\n", of_arrays);
}

static void print_table(const race *r)
{
    printf("%zu entities, in ns per entity visited:\n\n| |", r->count);
    for (int c = 0; c < CONTENDERS; c++)
        printf(" %s |", contenders[c]->name);
    printf(" Target | Result |\n|---|");
    for (int c = 0; c < CONTENDERS; c++)
        printf("--:|");
    printf("---|---|\n");
    for (int row = 0; row < ROWS; row++) {
        printf("| %s |", titles[row]);
        for (int c = 0; c < CONTENDERS; c++) {
            if (r->best[row][c])
                printf(" %.2f", r->best[row][c]);
            printf(" |");
        }
        print_verdict(row, r->best[row]);
    }
    printf("\n");
}

static void run_race(size_t count, int rounds)
{
    race r = {.count = count, .moving = memory_zeroed(count * sizeof(bool)), .order = shuffled_numbers(count)};
    for (int round = 0; round < rounds; round++)
        run_round(&r);
    print_table(&r);
    free(r.moving);
    free(r.order);
}

int main(int argc, char **argv)
{
    bool quick = argc > 1 && text_equal(argv[1], "--quick");
    run_race(100000, quick ? 1 : 15);
    run_race(1000000, quick ? 1 : 5);
    return 0;
}
