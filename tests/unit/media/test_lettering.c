#include "kit.h"

#include <stdatomic.h>

#include "base/shared.h"
#include "base/thread.h"
#include "media/lettering_cache.h"

/* The worker logs a font that is missing before it draws, so a test can hold it there. */
typedef struct gate {
    bell reached, opened;
    atomic_int passes;
} gate;

static void hold_worker(void *context, log_level level, const char *message)
{
    (void)level, (void)message;
    gate *self = context;
    self->passes++;
    bell_ring(&self->reached);
    bell_wait(&self->opened);
}

static lettering_cache *gated_cache(gate *self, size_t budget_bytes)
{
    bell_init(&self->reached);
    bell_init(&self->opened);
    return lettering_cache_create(&(lettering_cache_desc){budget_bytes, {hold_worker, self}});
}

static void finish(lettering_cache *cache, gate *self)
{
    lettering_cache_destroy(cache);
    bell_finish(&self->reached);
    bell_finish(&self->opened);
}

static lettering_need need_of(const char *text, const char *font, double due_seconds)
{
    return (lettering_need){
        {text, font, 40, {1, 1, 1, 1}, .box = {1, 1}, .line_spacing = 1}, {1920, 1080}, due_seconds, "title", {1}};
}

/* The width of what is shown, or 0. */
static int width_got(lettering_cache *cache, const lettering_need *need, int64_t deadline_ns, frame_state wanted)
{
    lettering_ink ink;
    assert_int_equal(lettering_cache_get(cache, need, deadline_ns, &ink, NULL), wanted);
    int width = ink.pixels ? ink.pixels->width : 0;
    shared_release(ink.pixels);
    return width;
}

static int width_shown(lettering_cache *cache, lettering_need need, frame_state wanted)
{
    lettering_cache_expect(cache, &need, 1);
    return width_got(cache, &need, wanted == FRAME_LATE ? 0 : INT64_MAX, wanted);
}

static lettering_ink ink_of(lettering_cache *cache, lettering_need need)
{
    lettering_ink ink;
    lettering_cache_expect(cache, &need, 1);
    assert_int_equal(lettering_cache_get(cache, &need, INT64_MAX, &ink, NULL), FRAME_READY);
    return ink;
}

static void only_the_ink_is_drawn_and_only_once(void **state)
{
    (void)state;
    lettering_cache *cache = lettering_cache_create(&(lettering_cache_desc){0});
    char copy[] = "Hi";
    lettering_ink first = ink_of(cache, need_of("Hi", "", 0));
    assert_in_range(first.pixels->width, 25, 50);
    assert_in_range(first.pixels->height, 25, 45);
    assert_in_range(first.x + first.pixels->width / 2, 955, 965);
    assert_true(width_shown(cache, need_of("Another", "", 0), FRAME_READY) > 100);
    lettering_ink again = ink_of(cache, need_of(copy, "", 0));
    assert_ptr_equal(again.pixels, first.pixels);
    assert_null(ink_of(cache, need_of(" \n ", "", 0)).pixels);
    shared_release(first.pixels);
    shared_release(again.pixels);
    lettering_cache_destroy(cache);
}

static void what_is_no_longer_listed_goes_when_the_budget_is_spent(void **state)
{
    (void)state;
    lettering_cache *cache = lettering_cache_create(&(lettering_cache_desc){.budget_bytes = 1});
    lettering_ink first = ink_of(cache, need_of("One", "", 0));
    assert_false(shared_is_sole(first.pixels));
    width_shown(cache, need_of("Two", "", 0), FRAME_READY);
    assert_true(shared_is_sole(first.pixels));
    shared_release(first.pixels);
    lettering_cache_destroy(cache);
}

static void the_newest_text_that_is_ready_stands_in_for_a_late_one(void **state)
{
    (void)state;
    gate held = {0};
    lettering_cache *cache = gated_cache(&held, 0);
    int first = width_shown(cache, need_of("i", "", 0), FRAME_READY);
    assert_int_equal(width_shown(cache, need_of("second", "Missing 1", 0), FRAME_LATE), first);
    bell_wait(&held.reached);
    assert_int_equal(width_shown(cache, need_of("the third of them", "Missing 2", 0), FRAME_LATE), first);
    bell_ring(&held.opened);
    bell_wait(&held.reached);
    assert_in_range(width_shown(cache, need_of("4", "", 0), FRAME_LATE), 100, 200);

    lettering_need other = need_of("4", "", 0);
    other.owner[0] = 2;
    assert_int_equal(width_shown(cache, other, FRAME_LATE), 0);
    assert_int_equal(width_shown(cache, need_of("4", "", 0), FRAME_LATE), 0); /* it was off for a frame */
    bell_ring(&held.opened);
    finish(cache, &held);
}

static void what_is_coming_is_drawn_ahead_soonest_first(void **state)
{
    (void)state;
    gate held = {0};
    lettering_cache *cache = gated_cache(&held, 0);
    const lettering_need coming[] = {need_of("later", "Missing", 2), need_of("sooner", "", 1)};
    lettering_cache_expect(cache, coming, COUNT_OF(coming));
    bell_wait(&held.reached);
    assert_true(width_got(cache, &coming[1], 0, FRAME_READY) > 0);
    bell_ring(&held.opened);
    width_shown(cache, need_of("in the same font", "Missing", 0), FRAME_READY);
    assert_int_equal(held.passes, 1);
    finish(cache, &held);
}

static void a_text_that_is_too_large_fails_and_has_no_stand_in(void **state)
{
    (void)state;
    lettering_cache *cache = lettering_cache_create(&(lettering_cache_desc){0});
    assert_true(width_shown(cache, need_of("\xff is not UTF-8", "", 0), FRAME_READY) > 0);
    lettering_need huge = need_of("Far too wide to draw", "", 0);
    huge.style.size = 4096;
    assert_int_equal(width_shown(cache, huge, FRAME_FAILED), 0);
    lettering_cache_destroy(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_ink_is_drawn_and_only_once),
        cmocka_unit_test(what_is_no_longer_listed_goes_when_the_budget_is_spent),
        cmocka_unit_test(the_newest_text_that_is_ready_stands_in_for_a_late_one),
        cmocka_unit_test(what_is_coming_is_drawn_ahead_soonest_first),
        cmocka_unit_test(a_text_that_is_too_large_fails_and_has_no_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
