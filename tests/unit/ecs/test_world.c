#include "sample.h"

#include "storage.h"

static void a_destroyed_entity_stays_dead_when_its_index_is_reused(void **state)
{
    const sample *s = *state;
    scrim_entity first = create_with(s->world, s->spot), later = first;
    /* Far more lives than a page's stamps can tell apart. */
    for (int lives = 0; lives < 300;) {
        scrim_entity before = later;
        scrim_entity_destroy(s->world, before);
        later = scrim_entity_create(s->world, NONE);
        assert_null(scrim_get(s->world, later, s->spot));
        const spot *value = scrim_add(s->world, later, s->spot);
        assert_ptr_equal(scrim_get(s->world, later, s->spot), value);
        assert_ptr_equal(scrim_modify(s->world, later, s->spot), value);
        lives += ecs_entity_index(later) == ecs_entity_index(first);

        assert_false(scrim_entity_alive(s->world, first) || scrim_entity_alive(s->world, before));
        assert_null(scrim_get(s->world, first, s->spot));
        assert_null(scrim_add(s->world, first, s->spot));
        scrim_remove(s->world, first, s->spot);
        scrim_entity_destroy(s->world, first);
        assert_int_equal(scrim_component_count(s->world, s->spot), 1);
    }
    scrim_remove(s->world, later, s->spot);
    assert_null(scrim_get(s->world, later, s->spot));
    assert_int_equal(s->world->blocks.count, 1);
}

static void an_index_whose_generations_run_out_is_retired(void **state)
{
    const sample *s = *state;
    scrim_entity first = scrim_entity_create(s->world, NONE);
    ecs_page_generations(s->world->entity_pages[0])[0] = UINT32_MAX;
    scrim_entity last = ecs_entity_make(0, UINT32_MAX);
    assert_non_null(scrim_add(s->world, last, s->spot));
    assert_non_null(scrim_get(s->world, last, s->spot));
    scrim_entity_destroy(s->world, last);
    for (int i = 0; i < 2 * PAGE_SLOTS; i++)
        assert_int_not_equal(ecs_entity_index(scrim_entity_create(s->world, NONE)), 0);
    assert_false(scrim_entity_alive(s->world, first) || scrim_entity_alive(s->world, last));
    assert_false(scrim_entity_alive(s->world, (scrim_entity){0}));
}

static void a_component_starts_with_its_defaults_and_never_moves(void **state)
{
    const sample *s = *state;
    scrim_entity entity = create_with(s->world, s->label);
    assert_string_equal(((const label *)scrim_get(s->world, entity, s->label))->text, "untitled");
    spot *value = scrim_add(s->world, entity, s->spot);
    assert_true(value->x == 7 && value->y == 0);
    value->y = 3;
    scrim_entity last;
    for (int i = 0; i < 300000; i++)
        last = create_with(s->world, s->spot);
    shared_release(ecs_snapshot(s->world));
    assert_int_equal(((const spot *)scrim_get(s->world, last, s->spot))->x, 7);
    assert_ptr_equal(scrim_add(s->world, entity, s->spot), value);
    assert_int_equal(value->y, 3);
    scrim_remove(s->world, entity, s->spot);
    assert_int_equal(((spot *)scrim_add(s->world, entity, s->spot))->y, 0);
}

static void defaults_of_any_size_fill_their_own_slot_only(void **state)
{
    const sample *s = *state;
    for (uint32_t bytes = 1; bytes <= 40; bytes++) {
        ecs_type *type = ecs_type_create(TAG(.name = "blob", .bytes = bytes), NULL);
        for (uint32_t i = 0; i < bytes; i++)
            ((uint8_t *)type->defaults)[i] = i + 1;
        scrim_component blob = ecs_type_install(s->world, type, NONE, NULL);
        scrim_entity entity = scrim_entity_create(s->world, NONE);
        const uint8_t *value = scrim_add(s->world, entity, blob);
        assert_memory_equal(value, type->defaults, bytes);
        assert_true(value[bytes] == 0 && (bytes == 1 || value[-1] == 0));
    }
}

static void entities_of_a_kind_lie_side_by_side(void **state)
{
    const sample *s = *state;
    uint32_t first = ecs_entity_index(scrim_entity_create(s->world, s->spot));
    for (uint32_t i = 1; i < PAGE_SLOTS; i++) {
        scrim_entity_create(s->world, s->shape);
        scrim_entity entity = scrim_entity_create(s->world, s->spot);
        assert_int_equal(ecs_entity_index(entity), first + i);
        assert_null(scrim_get(s->world, entity, s->spot));
    }
}

static void a_world_is_full_at_its_limit_whatever_the_kinds(void **state)
{
    const sample *s = *state;
    scrim_entity other = scrim_entity_create(s->world, s->mark);
    while (scrim_entity_create(s->world, NONE).bits)
        continue;
    assert_int_equal(scrim_component_count(s->world, NONE), 1 << 24);
    scrim_entity_destroy(s->world, other);
    assert_true(scrim_entity_alive(s->world, scrim_entity_create(s->world, s->spot)));
    assert_int_equal(scrim_entity_create(s->world, s->spot).bits, 0);
}

static void a_handle_that_holds_no_data_does_nothing(void **state)
{
    const sample *s = *state;
    scrim_entity entity = create_with(s->world, s->spot);
    scrim_component far =
        ecs_type_install(s->world, ecs_type_create(TAG(.name = "far"), NULL), (scrim_component){20}, NULL);
    assert_int_equal(far.id, 20);
    const scrim_component wrong[] = {NONE, s->shape, {19}, {21}, {UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_null(scrim_add(s->world, entity, wrong[i]));
        assert_null(scrim_get(s->world, entity, wrong[i]));
        assert_null(scrim_modify(s->world, entity, wrong[i]));
        scrim_remove(s->world, entity, wrong[i]);
        assert_int_equal(scrim_component_count(s->world, wrong[i]), i < 2);
        assert_int_equal(scrim_entity_create(s->world, wrong[i]).bits != 0, i < 2);
        assert_null(scrim_component_methods(s->world, wrong[i], s->shape));
        assert_true(!i || !scrim_watch_create(s->world, wrong[i]));
    }
    assert_true(scrim_entity_alive(s->world, entity) && scrim_get(s->world, entity, s->spot));
}

static void a_handle_that_was_never_given_out_does_nothing(void **state)
{
    const sample *s = *state;
    assert_false(scrim_entity_alive(s->world, ecs_entity_make(0, 1)));
    create_with(s->world, s->spot);
    const scrim_entity wrong[] = {{0}, {5}, {UINT64_MAX}, ecs_entity_make(0, 257), ecs_entity_make(1, UINT32_MAX)};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_false(scrim_entity_alive(s->world, wrong[i]));
        assert_null(scrim_add(s->world, wrong[i], s->spot));
        assert_null(scrim_get(s->world, wrong[i], s->spot));
        scrim_remove(s->world, wrong[i], s->spot);
        scrim_entity_destroy(s->world, wrong[i]);
    }
    assert_int_equal(scrim_component_count(s->world, s->spot), 1);
}

static void an_entitys_components_and_implementers_can_be_listed(void **state)
{
    const sample *s = *state;
    scrim_entity entity = create_with(s->world, s->label);
    assert_non_null(scrim_add(s->world, entity, s->mark));
    assert_int_equal(ecs_implementer(s->world, entity, s->shape, NONE).id, s->label.id);
    scrim_add(s->world, entity, s->spot);
    assert_int_equal(ecs_implementer(s->world, entity, s->shape, NONE).id, s->spot.id);
    assert_int_equal(ecs_implementer(s->world, entity, s->shape, s->spot).id, s->label.id);
    assert_int_equal(ecs_implementer(s->world, entity, s->shape, s->label).id, 0);
    assert_int_equal(ecs_next_component(s->world, entity, NONE).id, s->spot.id); /* no glow: needs are not acted on */
    assert_int_equal(ecs_next_component(s->world, entity, s->label).id, s->mark.id);
    assert_int_equal(ecs_next_component(s->world, entity, s->mark).id, 0);
    assert_int_equal(scrim_component_count(s->world, s->shape), 2);
    assert_ptr_equal(scrim_component_methods(s->world, s->spot, s->shape), &spot_methods);
    assert_null(scrim_component_methods(s->world, s->mark, s->shape));
}

static void long_values_are_let_go_with_their_component(void **state)
{
    const sample *s = *state;
    const label value = {.text = shared_text("mine")};
    for (int way = 0; way < 3; way++) {
        scrim_entity entity = scrim_entity_create(s->world, NONE);
        ecs_type_assign(ecs_type_of(s->world, s->label), scrim_add(s->world, entity, s->label), &value);
        assert_false(shared_is_sole(value.text));
        if (way == 0)
            scrim_remove(s->world, entity, s->label);
        else if (way == 1)
            scrim_entity_destroy(s->world, entity);
        else
            install(s->world, &label_desc);
        assert_true(shared_is_sole(value.text));
    }
    shared_release(value.text);
}

static void a_watch_tells_the_net_change_once(void **state)
{
    const sample *s = *state;
    scrim_entity old = create_with(s->world, s->spot);
    scrim_watch *watch = scrim_watch_create(s->world, s->spot), *slow = scrim_watch_create(s->world, s->spot);
    assert_change(watch, SCRIM_ADDED, old);
    scrim_get(s->world, old, s->spot);
    scrim_add(s->world, old, s->mark);
    scrim_entity_destroy(s->world, create_with(s->world, s->spot));
    assert_quiet(watch);

    scrim_modify(s->world, old, s->spot);
    scrim_modify(s->world, old, s->spot);
    assert_change(watch, SCRIM_CHANGED, old);
    assert_quiet(watch);
    scrim_remove(s->world, old, s->spot);
    scrim_add(s->world, old, s->spot);
    assert_change(watch, SCRIM_CHANGED, old);
    assert_change(slow, SCRIM_ADDED, old);
    assert_quiet(slow);

    install(s->world, &spot_desc);
    assert_change(watch, SCRIM_REMOVED, old);
    assert_quiet(watch);
    scrim_watch_destroy(watch);
    scrim_watch_destroy(slow);
}

static void a_reused_index_is_told_as_removed_and_then_added(void **state)
{
    const sample *s = *state;
    scrim_entity old = create_with(s->world, s->spot), young;
    scrim_watch *watches[] = {scrim_watch_create(s->world, s->spot), scrim_watch_create(s->world, NONE)};
    for (size_t i = 0; i < COUNT_OF(watches); i++)
        assert_change(watches[i], SCRIM_ADDED, old);
    scrim_entity_destroy(s->world, old);
    while (ecs_entity_index(young = create_with(s->world, s->spot)) != ecs_entity_index(old))
        scrim_entity_destroy(s->world, young);
    for (size_t i = 0; i < COUNT_OF(watches); i++) {
        assert_change(watches[i], SCRIM_REMOVED, old);
        assert_change(watches[i], SCRIM_ADDED, young);
        assert_quiet(watches[i]);
        scrim_watch_destroy(watches[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(a_destroyed_entity_stays_dead_when_its_index_is_reused),
        sample_test(an_index_whose_generations_run_out_is_retired),
        sample_test(a_component_starts_with_its_defaults_and_never_moves),
        sample_test(defaults_of_any_size_fill_their_own_slot_only),
        sample_test(entities_of_a_kind_lie_side_by_side),
        sample_test(a_world_is_full_at_its_limit_whatever_the_kinds),
        sample_test(a_handle_that_holds_no_data_does_nothing),
        sample_test(a_handle_that_was_never_given_out_does_nothing),
        sample_test(an_entitys_components_and_implementers_can_be_listed),
        sample_test(long_values_are_let_go_with_their_component),
        sample_test(a_watch_tells_the_net_change_once),
        sample_test(a_reused_index_is_told_as_removed_and_then_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
