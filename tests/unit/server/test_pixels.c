#include "base/file.h"
#include "base/shared.h"
#include "ecs/names.h"
#include "venue.h"

static const char show[] = "'show': {'timeline': {'fps': 120}}, 'tex': {'image': {}},"
                           "'wall': {'screen': {'resolution': [4, 2], 'background': [0, 0, 1, 1]}},"
                           "'sign': {'picture': {'image': 'tex', 'fit': 'stretch'}}";
static const scrim_request_desc streamed = {sizeof streamed, .transient = true};

/* As little-endian RGBA. */
static const uint32_t red = 0xFF0000FF, green = 0xFF00FF00, blue = 0xFFFF0000;

static uint64_t push(scrim_link *link, const char *id, uint32_t color, const scrim_request_desc *how)
{
    return scrim_link_set_pixels(link, id, &(scrim_pixels){sizeof(scrim_pixels), 1, 1, .data = &color, .bytes = 4}, how,
                                 NULL);
}

/* The first pixel, or 0. */
static uint32_t pixel_of(scrim_link *link, const char *id)
{
    scrim_pixels got = {sizeof got};
    return scrim_link_get_pixels(link, id, &got, NULL) ? *(const uint32_t *)got.data : 0;
}

static uint32_t frame_of(scrim_link *link, uint32_t viewport)
{
    scrim_pixels got = {sizeof got};
    return scrim_link_get_frame(link, viewport, &got, NULL) ? *(const uint32_t *)got.data : 0;
}

static uint32_t on_wall(const venue *hall)
{
    const scrim_world *world = engine_snapshot(hall->running);
    const picture *shown = engine_view(hall->running, ecs_name_find(world, "wall"), NULL);
    const uint32_t first = *(const uint32_t *)shown->planes[0];
    shared_release(shown);
    shared_release(world);
    return first;
}

static scrim_link *start(venue *hall)
{
    venue_start(hall, show);
    scrim_link *link = venue_join(hall);
    must(link, "command", "{'name': 'pause'}");
    must(link, "command", "{'name': 'seek', 'argument': '0'}");
    return link;
}

static void asking_for_pixels_publishes_no_snapshot(void **state)
{
    (void)state;
    venue hall = {0};
    scrim_link *link = start(&hall);
    const scrim_world *before = engine_snapshot(hall.running);
    assert_false(scrim_link_get_pixels(link, "tex", &(scrim_pixels){sizeof(scrim_pixels)}, NULL));
    catch_up(link);
    const scrim_world *after = engine_snapshot(hall.running);
    assert_ptr_equal(after, before);
    shared_release(before);
    shared_release(after);
    scrim_link_close(link);
    venue_stop(&hall);
}

static void streamed_pixels_are_shown_and_are_no_edit(void **state)
{
    (void)state;
    venue hall = {0};
    scrim_link *a = start(&hall), *b = venue_join(&hall);
    assert_int_equal(on_wall(&hall), blue);
    flags_of(b, "tex");
    const file_stamp journal = file_stamp_of("a.scrim.journal");
    for (uint32_t i = 0; i < 500; i++)
        assert_true(push(a, "tex", green + i % 256, &streamed));
    assert_string_equal(outcome(a, push(a, "tex", red, &streamed)), "");
    AWAIT(a, on_wall(&hall) == red);
    assert_true(file_stamp_equal(journal, file_stamp_of("a.scrim.journal")));
    assert_string_not_equal(outcome(a, scrim_link_request(a, "undo", NULL, NULL, NULL)), "");

    catch_up(b);
    assert_int_equal(flags_of(b, "tex"), SCRIM_PIXELS_UPDATED);
    scrim_status status;
    assert_false(scrim_link_get_pixels(b, "tex", &(scrim_pixels){sizeof(scrim_pixels)}, &status));
    assert_int_equal(status.code, SCRIM_PENDING);
    catch_up(b);
    assert_int_equal(pixel_of(b, "tex"), red);

    scrim_link_close(a);
    must(b, "rename", "{'id': 'tex', 'to': 'logo'}");
    assert_int_equal(pixel_of(b, "logo"), red);
    assert_int_equal(on_wall(&hall), red);
    a = venue_join(&hall);
    assert_int_equal(flags_of(a, "logo"), SCRIM_CREATED | SCRIM_PIXELS_UPDATED);

    must(b, "delete", "{'ids': ['logo']}");
    must(b, "merge", "{'logo': {'image': {}}}");
    assert_contains(outcome(a, push(a, "logo", green, &streamed)), "deleted");
    assert_int_equal(pixel_of(b, "logo"), 0);
    AWAIT(b, on_wall(&hall) == blue);
    scrim_link_close(a);
    scrim_link_close(b);
    venue_stop(&hall);
}

static void every_layout_gives_the_same_pixels(void **state)
{
    (void)state;
    static const uint8_t want[] = {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255};
    static const uint8_t bgra[] = {9, 8, 7, 255, 12, 11, 10, 255, 3, 2, 1, 255, 6, 5, 4, 255};
    static const uint8_t rgb[] = {1, 2, 3, 4, 5, 6, 0, 7, 8, 9, 10, 11, 12};
    const scrim_pixels layouts[] = {{sizeof(scrim_pixels), 2, 2, SCRIM_RGBA8, 0, false, want, sizeof want},
                                    {sizeof(scrim_pixels), 2, 2, SCRIM_BGRA8, 8, true, bgra, sizeof bgra},
                                    {sizeof(scrim_pixels), 2, 2, SCRIM_RGB8, 7, false, rgb, sizeof rgb}};
    venue hall = {0};
    scrim_link *link = start(&hall);
    /* These go before the creation is answered. */
    scrim_link_request(link, "merge", "{\"new\": {\"image\": {}}, \"other\": {\"image\": {}}}", NULL, NULL);
    push(link, "other", red, &streamed);
    push(link, "new", green, &streamed);
    assert_int_equal(pixel_of(link, "new") | pixel_of(link, "other"), 0);
    catch_up(link);
    assert_int_equal(pixel_of(link, "other"), red);
    uint64_t serial = 0;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_string_equal(outcome(link, scrim_link_set_pixels(link, "new", &layouts[i], &streamed, NULL)), "");
        scrim_pixels got = {sizeof got};
        assert_true(scrim_link_get_pixels(link, "new", &got, NULL));
        assert_true(got.width == 2 && got.height == 2 && got.bytes == sizeof want && got.serial > serial);
        assert_memory_equal(got.data, want, sizeof want);
        serial = got.serial;
    }

    const struct {
        scrim_pixels pixels;
        const char *says;
    } wrong[] = {{{sizeof(scrim_pixels), 2, 2, .data = want, .bytes = 15}, "take 16 bytes, and there are 15"},
                 {{sizeof(scrim_pixels), 2, 2, .bytes = 16}, "there are 0"},
                 {{sizeof(scrim_pixels), 2, 2, .stride = -8, .data = want, .bytes = 16}, "stride"},
                 {{sizeof(scrim_pixels), 2, 2, 3, .data = want, .bytes = 16}, "format"},
                 {{sizeof(scrim_pixels), -2, 2, .data = want, .bytes = 16}, "new/image: the width"},
                 {{sizeof(scrim_pixels), 16384, 16384, .data = want, .bytes = 16}, "limit"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scrim_status status;
        assert_false(scrim_link_set_pixels(link, "new", &wrong[i].pixels, NULL, &status));
        assert_contains(status.message, wrong[i].says);
    }
    assert_contains(outcome(link, push(link, "wall", red, &streamed)), "wall: it has no `image`");
    scrim_link_close(link);
    venue_stop(&hall);
}

static void kept_pixels_are_undone_and_outlast_the_server(void **state)
{
    (void)state;
    venue hall = {0};
    scrim_link *link = start(&hall);
    pixel_of(link, "tex");
    assert_string_equal(outcome(link, push(link, "tex", red, NULL)), "");
    assert_int_equal(pixel_of(link, "tex"), red);
    assert_string_equal(outcome(link, push(link, "tex", green, NULL)), "");
    must(link, "undo", NULL);
    AWAIT(link, pixel_of(link, "tex") == red && on_wall(&hall) == red);
    must(link, "undo", NULL);
    AWAIT(link, pixel_of(link, "tex") == 0 && on_wall(&hall) == blue);
    must(link, "redo", NULL);
    assert_string_equal(outcome(link, push(link, "tex", green, &streamed)), "");
    const uint32_t viewport =
        scrim_link_open_viewport(link, &(scrim_viewport_desc){sizeof(scrim_viewport_desc), "wall"}, NULL);
    AWAIT(link, frame_of(link, viewport) == green);

    venue_stop(&hall);
    venue_start(&hall, NULL);
    AWAIT(link, pixel_of(link, "tex") == red);
    must(link, "command", "{'name': 'play'}");
    AWAIT(link, frame_of(link, viewport) == red);
    scrim_link_close(link);
    venue_stop(&hall);
}

static void a_picture_that_goes_in_fragments_arrives_whole(void **state)
{
    (void)state;
    enum { WIDTH = 701, HEIGHT = 403 };
    venue hall = {0};
    scrim_link *link = start(&hall);
    uint32_t *noise = memory_zeroed(sizeof *noise * WIDTH * HEIGHT);
    const scrim_pixels pixels = {sizeof pixels, WIDTH, HEIGHT, .data = noise, .bytes = sizeof *noise * WIDTH * HEIGHT};
    pixel_of(link, "tex");
    for (uint64_t seed = 1, round = 0; round < 2; round++) {
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
            noise[i] = random_below(&seed, UINT32_MAX);
        assert_string_equal(outcome(link, scrim_link_set_pixels(link, "tex", &pixels, &streamed, NULL)), "");
        scrim_pixels got = {sizeof got};
        assert_true(scrim_link_get_pixels(link, "tex", &got, NULL));
        assert_int_equal(got.bytes, pixels.bytes);
        assert_memory_equal(got.data, noise, pixels.bytes);
    }
    free(noise);
    scrim_link_close(link);
    venue_stop(&hall);
}

static void a_folder_that_cannot_be_made_changes_nothing(void **state)
{
    (void)state;
    venue hall = {0};
    scrim_link *link = start(&hall);
    write_text("linked", "in the way");
    assert_contains(outcome(link, push(link, "tex", red, NULL)), "cannot write");
    assert_string_equal(scrim_link_get(link, "tex", "image", "file", NULL), "\"\"");
    assert_int_equal(on_wall(&hall), blue);
    scrim_link_close(link);
    venue_stop(&hall);
}

static void viewports_have_the_size_and_layout_asked_for(void **state)
{
    (void)state;
    venue hall = {0};
    scrim_link *link = start(&hall);
    const uint32_t rows[] = {red, red, red, red, green, green, green, green};
    const scrim_pixels pixels = {sizeof pixels, 4, 2, .data = rows, .bytes = sizeof rows};
    assert_string_equal(outcome(link, scrim_link_set_pixels(link, "tex", &pixels, &streamed, NULL)), "");
    AWAIT(link, on_wall(&hall) == red);

    const uint32_t size = sizeof(scrim_viewport_desc);
    const uint32_t wide =
        scrim_link_open_viewport(link, &(scrim_viewport_desc){size, "wall", 34, 0, SCRIM_RGB8, true}, NULL);
    const uint32_t swapped =
        scrim_link_open_viewport(link, &(scrim_viewport_desc){size, "wall", .format = SCRIM_BGRA8}, NULL);
    const uint32_t wrong = scrim_link_open_viewport(link, &(scrim_viewport_desc){size, "tex"}, NULL);
    scrim_pixels frame = {sizeof frame};
    AWAIT(link, scrim_link_get_frame(link, wide, &frame, NULL));
    assert_true(frame.width == 34 && frame.height == 17 && frame.stride == 102 && frame.bottom_up);
    assert_memory_equal(frame.data, "\0\xFF\0", 3);
    assert_memory_equal((const char *)frame.data + frame.bytes - 3, "\xFF\0\0", 3);
    AWAIT(link, frame_of(link, swapped) == blue);
    scrim_status status;
    AWAIT(link, !scrim_link_get_frame(link, wrong, &frame, &status) && status.code != SCRIM_PENDING);
    assert_contains(status.message, "\"tex\": it is not a camera");

    scrim_link_close_viewport(link, wide);
    assert_false(scrim_link_get_frame(link, wide, &frame, &status));
    assert_contains(status.message, "no open viewport");
    assert_false(scrim_link_open_viewport(link, &(scrim_viewport_desc){size, "nothing"}, &status));
    assert_contains(status.message, "no entity");

    must(link, "rename", "{'id': 'wall', 'to': 'cyc'}");
    push(link, "tex", green, &streamed);
    AWAIT(link, frame_of(link, swapped) == green);
    venue_stop(&hall); /* with viewports open */
    scrim_link_close(link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(streamed_pixels_are_shown_and_are_no_edit),
        scratch_test(asking_for_pixels_publishes_no_snapshot),
        scratch_test(every_layout_gives_the_same_pixels),
        scratch_test(kept_pixels_are_undone_and_outlast_the_server),
        scratch_test(a_picture_that_goes_in_fragments_arrives_whole),
        scratch_test(a_folder_that_cannot_be_made_changes_nothing),
        scratch_test(viewports_have_the_size_and_layout_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
