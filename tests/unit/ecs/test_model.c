/* Random use of a world, its snapshots, a run world, watches and queries, against plain arrays. */
#include "sample.h"

#include <stdio.h>

enum { CAST = 1500, KINDS = 3, STEPS = 30000, KEPT = 3, INDICES = KINDS * 2048 };
enum { SPOT, LABEL, MARK, ALIVE, PARTS };

/* What one member of the cast is. A part's value is zero if it lacks it. */
typedef struct actor {
    scrim_entity entity;
    int32_t values[PARTS];
} actor;

typedef struct model {
    actor actors[CAST];
} model;

/* A copy of one component that is kept by a watch alone. */
typedef struct mirror {
    scrim_watch *watch;
    actor by_index[INDICES];
} mirror;

typedef struct trial {
    sample s;
    uint64_t seed;
    scrim_component parts[PARTS];
    model now, kept[KEPT], based;
    const scrim_world *snapshots[KEPT];
    scrim_world *run;
    mirror mirrors[2][PARTS], run_mirrors[PARTS];
    int32_t glows[CAST]; /* what the run world wrote */
} trial;

static int32_t value_in(const trial *t, const scrim_world *world, scrim_entity entity, int part)
{
    if (part == ALIVE)
        return scrim_entity_alive(world, entity);
    const void *value = scrim_get(world, entity, t->parts[part]);
    if (!value || part == MARK)
        return value != NULL;
    return part == SPOT ? ((const spot *)value)->x : (int32_t)strtol(((const label *)value)->text, NULL, 10);
}

static void write_part(trial *t, actor *who, int part)
{
    int32_t value = part == MARK ? 1 : 1 + (int32_t)random_below(&t->seed, 1000000);
    bool adds = !who->values[part] || random_below(&t->seed, 2);
    void *component = (adds ? scrim_add : scrim_modify)(t->s.world, who->entity, t->parts[part]);
    assert_int_equal(component != NULL, who->values[ALIVE]);
    if (!component)
        return;
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    if (part == SPOT)
        ((spot *)component)->x = value;
    if (part == LABEL)
        set_label(&t->s, who->entity, text);
    who->values[part] = value;
}

static void edit(trial *t)
{
    actor *who = &t->now.actors[random_below(&t->seed, CAST)];
    int part = (int)random_below(&t->seed, ALIVE);
    uint32_t choice = random_below(&t->seed, 10);
    if (choice < 2) {
        scrim_entity old = who->entity;
        scrim_entity_destroy(t->s.world, old);
        *who = (actor){old};
        if (choice)
            *who = (actor){scrim_entity_create(t->s.world, t->parts[part]), {[ALIVE] = 1}};
        assert_false(scrim_entity_alive(t->s.world, old));
    } else if (choice < 4) {
        scrim_remove(t->s.world, who->entity, t->parts[part]);
        who->values[part] = 0;
    } else {
        write_part(t, who, part);
    }
}

static size_t count_part(const model *expected, int part)
{
    size_t count = 0;
    for (size_t i = 0; i < CAST; i++)
        count += expected->actors[i].values[part] != 0;
    return count;
}

/* Two random terms: each part is required, optional or excluded, and the first may be the interface. */
static void check_query(trial *t, const scrim_world *world, const model *expected)
{
    static const char *const names[] = {"spot", "label", "mark", "shape"};
    static const uint32_t accesses[] = {SCRIM_READ, SCRIM_OPTIONAL, SCRIM_EXCLUDED};
    uint32_t parts[] = {random_below(&t->seed, 4), random_below(&t->seed, 3)};
    scrim_term terms[3] = {0};
    for (int i = 0; i < 2; i++)
        terms[i] = (scrim_term){names[parts[i]], accesses[random_below(&t->seed, 3)]};

    int visits[INDICES] = {0};
    scrim_entity given[CAST];
    size_t total = 0;
    for (size_t a = 0; a < CAST; a++) {
        const int32_t *values = expected->actors[a].values;
        int times = values[ALIVE];
        for (int i = 0; i < 2; i++) {
            int has = parts[i] == 3 ? !!values[SPOT] + !!values[LABEL] : !!values[parts[i]];
            times *= terms[i].access == SCRIM_EXCLUDED ? !has : terms[i].access == SCRIM_OPTIONAL ? MAX(has, 1) : has;
        }
        given[a] = expected->actors[a].entity;
        visits[ecs_entity_index(given[a])] += times;
        total += times;
    }

    scrim_query *query = ecs_query_reading(world, terms, NULL);
    scrim_query_restart(query, random_below(&t->seed, 3) ? NULL : given, CAST);
    for (scrim_run run; scrim_query_next(query, &run); total -= run.count) {
        for (size_t at = 0; at < run.count; at++) {
            scrim_entity entity = scrim_run_entity(&run, at);
            assert_true(scrim_entity_alive(world, entity) && visits[ecs_entity_index(entity)]-- > 0);
            for (int i = 0; i < 2; i++)
                assert_ptr_equal(run.arrays[i] ? (char *)run.arrays[i] + at * run.bytes[i] : NULL,
                                 scrim_get(world, entity, parts[i] == 3 ? run.implementer : t->parts[parts[i]]));
        }
    }
    assert_int_equal(total, 0);
    scrim_query_destroy(query);
}

static void check_world(trial *t, const scrim_world *world, const model *expected)
{
    for (int part = 0; part < PARTS; part++) {
        assert_int_equal(scrim_component_count(world, t->parts[part]), count_part(expected, part));
        for (size_t i = 0; i < CAST; i++)
            assert_int_equal(value_in(t, world, expected->actors[i].entity, part), expected->actors[i].values[part]);
    }
    check_query(t, world, expected);
}

/* Takes up to `most` changes, and if that was all of them, compares the mirror with the model. */
static void poll_mirror(trial *t, mirror *copy, const scrim_world *world, const model *expected, int part, size_t most)
{
    scrim_entity entity;
    for (scrim_change change; (change = scrim_watch_next(copy->watch, &entity));) {
        actor *seen = &copy->by_index[ecs_entity_index(entity)];
        int32_t value = value_in(t, world, entity, part);
        assert_int_equal(seen->entity.bits, change == SCRIM_ADDED ? 0 : entity.bits);
        assert_int_equal(value == 0, change == SCRIM_REMOVED);
        *seen = value ? (actor){entity, {value}} : (actor){0};
        if (!--most)
            return;
    }
    size_t count = 0;
    for (size_t i = 0; i < INDICES; i++)
        count += copy->by_index[i].entity.bits != 0;
    assert_int_equal(count, count_part(expected, part));
    for (const actor *who = expected->actors; who < expected->actors + CAST; who++) {
        const actor *seen = &copy->by_index[ecs_entity_index(who->entity)];
        if (who->values[part])
            assert_true(seen->entity.bits == who->entity.bits && seen->values[0] == who->values[part]);
    }
}

static bool has_shape(const actor *who)
{
    return who->values[SPOT] || who->values[LABEL];
}

static void rebase(trial *t, const scrim_world *snapshot)
{
    shared_release(ecs_run_world_rebase(t->run, snapshot));
    size_t count = 0;
    for (size_t i = 0; i < CAST; i++) {
        const actor *was = &t->based.actors[i], *is = &t->now.actors[i];
        spot *glow = scrim_modify(t->run, is->entity, t->s.glow);
        assert_int_equal(glow != NULL, has_shape(is));
        if (!glow)
            continue;
        assert_int_equal(glow->x, has_shape(was) && was->entity.bits == is->entity.bits ? t->glows[i] : 7);
        glow->x = t->glows[i] = (int32_t)random_below(&t->seed, 1000000);
        count++;
    }
    assert_int_equal(scrim_component_count(t->run, t->s.glow), count);
    t->based = t->now;
    check_world(t, t->run, &t->based);
}

static void publish(trial *t)
{
    uint32_t which = random_below(&t->seed, KEPT);
    if (t->snapshots[which])
        check_world(t, t->snapshots[which], &t->kept[which]);
    shared_release(t->snapshots[which]);
    t->snapshots[which] = ecs_snapshot(t->s.world);
    t->kept[which] = t->now;
    if (random_below(&t->seed, 2))
        rebase(t, t->snapshots[which]);
}

static void replace_type(trial *t, int part)
{
    install(t->s.world, part == SPOT ? &spot_desc : &label_desc);
    for (size_t i = 0; i < CAST; i++)
        t->now.actors[i].values[part] = 0;
}

static void modify_by_query(trial *t)
{
    scrim_query *query = scrim_query_create(t->s.world, TERMS({"spot", SCRIM_MODIFY}, {"mark", SCRIM_READ}), NULL);
    for (scrim_run run; scrim_query_next(query, &run);)
        for (size_t i = 0; i < run.count; i++)
            ((spot *)run.arrays[0])[i].x++;
    scrim_query_destroy(query);
    for (actor *who = t->now.actors; who < t->now.actors + CAST; who++)
        who->values[SPOT] += who->values[SPOT] && who->values[MARK];
}

static void step(trial *t)
{
    uint32_t choice = random_below(&t->seed, 4000);
    int part = (int)random_below(&t->seed, PARTS);
    size_t most = random_below(&t->seed, 2) ? SIZE_MAX : 5;
    if (choice < 20)
        publish(t);
    else if (choice < 60)
        poll_mirror(t, &t->mirrors[choice % 2][part], t->s.world, &t->now, part, most);
    else if (choice < 80)
        poll_mirror(t, &t->run_mirrors[part], t->run, &t->based, part, most);
    else if (choice < 90)
        check_world(t, t->s.world, &t->now);
    else if (choice < 95)
        modify_by_query(t);
    else if (choice == 95 && part <= LABEL)
        replace_type(t, part);
    else
        edit(t);
}

static void run_trial(uint64_t seed)
{
    trial *t = NEW(trial);
    t->s = sample_create();
    t->seed = seed;
    memcpy(t->parts, (scrim_component[]){t->s.spot, t->s.label, t->s.mark, NONE}, sizeof t->parts);
    const scrim_world *empty = ecs_snapshot(t->s.world);
    t->run = ecs_run_world_create(empty);
    shared_release(empty);
    for (int part = 0; part < PARTS; part++) {
        t->mirrors[0][part].watch = scrim_watch_create(t->s.world, t->parts[part]);
        t->mirrors[1][part].watch = scrim_watch_create(t->s.world, t->parts[part]);
        t->run_mirrors[part].watch = scrim_watch_create(t->run, t->parts[part]);
    }
    /* With odd seeds, one kind fills more than a page, in long runs. */
    for (size_t i = 0; seed % 2 && i < CAST; i++) {
        t->now.actors[i] = (actor){scrim_entity_create(t->s.world, t->s.spot), {[ALIVE] = 1}};
        for (int part = 0; part < ALIVE; part++)
            write_part(t, &t->now.actors[i], part);
    }
    for (int i = 0; i < STEPS; i++)
        step(t);

    for (int part = 0; part < PARTS; part++) {
        scrim_watch_destroy(t->mirrors[0][part].watch);
        scrim_watch_destroy(t->mirrors[1][part].watch);
        scrim_watch_destroy(t->run_mirrors[part].watch);
    }
    scrim_world_destroy(t->s.world);
    scrim_world_destroy(t->run);
    for (int i = 0; i < KEPT; i++) {
        check_world(t, t->snapshots[i], &t->kept[i]);
        shared_release(t->snapshots[i]);
    }
    free(t);
}

static void a_world_agrees_with_plain_arrays(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++)
        run_trial(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_world_agrees_with_plain_arrays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
