#include "kit.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "client/news.h"
#include "client/socket.h"
#include "link/hub.h"

static uint64_t next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return *seed >> 33;
}

static void a_key_map_agrees_with_an_array(void **state)
{
    (void)state;
    char *expected[300] = {0}, values[7];
    key_map keys = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        uint64_t key = 1 + next_random(&seed) % (COUNT_OF(expected) - 1);
        char *value = next_random(&seed) % 2 ? &values[i % 7] : NULL;
        assert_ptr_equal(value ? key_map_put(&keys, key, value) : key_map_remove(&keys, key), expected[key]);
        expected[key] = value;
    }
    key_map_finish(&keys);
}

static void jansson_reads_back_what_is_written(void **state)
{
    (void)state;
    json_t *value = json_pack("{s:[IIifffffsbn{}[]]}", "a\t\"\\\n", (json_int_t)INT64_MIN, (json_int_t)INT64_MAX, 0,
                              -0.05, 1e-7, 1e300, 0.1 + 0.2, 100.0, "é\x01", 1);
    json_t *numbers = json_array();
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++)
        json_array_append_new(numbers, json_real(((double)next_random(&seed) - 1e9) / pow(10, i % 12)));
    json_object_set_new(value, "numbers", numbers);
    text_buffer text = {0};
    link_json_write(&text, value);
    assert_null(strpbrk(text.data, "\t\n"));
    json_t *back = json_loads(text.data, 0, NULL);
    assert_true(link_json_same(value, back));
    json_array_set_new(numbers, 7, json_real(0.5));
    assert_false(link_json_same(value, back));
    json_decref(value);
    json_decref(back);
    free(text.data);
}

static void a_queue_keeps_every_request_but_only_the_newest_of_a_stream(void **state)
{
    (void)state;
    const link_message pushed[] = {
        {LINK_TRANSFORMS, 1, .size = 1}, {LINK_TRANSFORMS, 2, .size = 2}, {LINK_TRANSFORMS, 1, 9, .size = 3},
        {LINK_TEXT, .size = 4},          {LINK_TEXT, .size = 5},          {LINK_TRANSFORMS, 1, .size = 6}};
    link_queue queue = {0};
    for (size_t i = 0; i < COUNT_OF(pushed); i++)
        link_queue_push(&queue, pushed[i]);
    size_t next = 2;
    for (link_message each; link_queue_pop(&queue, &each);)
        assert_int_equal(each.size, next++);
    assert_int_equal(next, 7);
    assert_int_equal(queue.bytes, 0);
    link_queue_finish(&queue);
}

static void addresses_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const good[][2] = {{"rack", "rack:7400"},
                                          {" HTTP://rack:80/api/status", "rack:80"},
                                          {"ws://[::1]:9/api/link", "[::1]:9"},
                                          {"127.0.0.1:7401\r\n", "127.0.0.1:7401"}};
    static const char *const bad[] = {"", "rack:", "rack:70000", "https://rack", "[::1", "a b", "rack\r\nHost: x"};
    socket_address address;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(socket_address_parse(good[i][0], &address, NULL));
        assert_string_equal(address.authority, good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(socket_address_parse(bad[i], &address, NULL));
}

static void a_state_message_cut_anywhere_is_read_or_refused(void **state)
{
    (void)state;
    static const char whole[] = "{\"answers\":[]}\n7\t\"a\\u0009\"\tnull\t{\"x\":{}}\n8\t\"b\"";
    for (size_t size = 0; size < sizeof whole; size++) {
        char *text = text_format("%.*s", (int)size, whole);
        news read = {0};
        bool good = news_parse(&read, text, size, NULL);
        row *first = key_map_get(&read.rows, 7);
        assert_true(!first || json_is_object(row_values(first)));
        if (size == sizeof whole - 1) {
            assert_true(good && first && json_object_get(row_values(first), "x"));
            assert_true(first && text_equal(first->id, "a\t"));
            assert_int_equal(read.gone_rows, 1);
        }
        news_finish(&read);
        free(text);
    }
}

static void transforms_that_nobody_takes_do_not_pile_up(void **state)
{
    (void)state;
    news waiting = {0};
    for (int i = 0; i < 1000; i++)
        news_add_poses(&waiting, (link_pose[]){{1, 0, {{(float)i}}}, {2}}, 2);
    assert_in_range(waiting.poses.count, 2, 12);
    assert_true(waiting.poses.items[waiting.poses.count - 2].transform.position[0] == 999);
    news_finish(&waiting);
}

static size_t take_rows(hub_peer *peer, bool *whole)
{
    link_queue out = {0};
    link_message sent = {0};
    news read = {0};
    assert_true(hub_take(peer, 0, &out) && link_queue_pop(&out, &sent));
    assert_true(news_parse(&read, (const char *)sent.data, sent.size, NULL));
    size_t count = read.rows.count;
    *whole = read.whole;
    news_finish(&read);
    shared_release(sent.owner);
    link_queue_finish(&out);
    return count;
}

static void a_slow_peer_is_sent_one_row_an_entity_and_at_most_the_whole_show(void **state)
{
    (void)state;
    document *doc = doc_create(&(doc_desc){0});
    hub *mirror = hub_create(doc);
    hub_peer *peer = hub_join(mirror, "peer", "run");
    bool whole;
    assert_int_equal(take_rows(peer, &whole), 0);
    patch making = {json_pack("[[ss{}]]", "create", "brief"), .permanent = true};
    patch deleting = {json_pack("[[ss]]", "destroy", "brief"), .permanent = true};
    assert_true(doc_apply(doc, &making, NULL, NULL));
    for (int i = 0; i < 100; i++) {
        patch setting = {json_pack("[[ssssi]]", "set", "brief", "note", "count", i)};
        assert_true(doc_apply(doc, &setting, NULL, NULL));
        json_decref(setting.steps);
    }
    assert_true(doc_apply(doc, &deleting, NULL, NULL));
    assert_int_equal(take_rows(peer, &whole), 1);
    static const int rounds[] = {3, 11000};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        for (int k = 0; k < rounds[i]; k++)
            assert_true(doc_apply(doc, &making, NULL, NULL) && doc_apply(doc, &deleting, NULL, NULL));
        assert_int_equal(take_rows(peer, &whole), i ? 0 : 3);
        assert_int_equal(whole, i);
    }
    json_decref(making.steps);
    json_decref(deleting.steps);
    hub_leave(peer);
    hub_destroy(mirror);
    doc_destroy(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_map_agrees_with_an_array),
        cmocka_unit_test(jansson_reads_back_what_is_written),
        cmocka_unit_test(a_queue_keeps_every_request_but_only_the_newest_of_a_stream),
        cmocka_unit_test(addresses_are_read_as_people_type_them),
        cmocka_unit_test(a_state_message_cut_anywhere_is_read_or_refused),
        cmocka_unit_test(transforms_that_nobody_takes_do_not_pile_up),
        cmocka_unit_test(a_slow_peer_is_sent_one_row_an_entity_and_at_most_the_whole_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
