#include "behaviour_kit.h"

#include "base/shared.h"
#include "doc/edits.h"

static void transport_actions_reach_any_timeline_on_the_next_tick(void **state)
{
    (void)state;
    static const struct {
        const char *actions, *line, *state;
        int64_t frame;
    } cases[] = {
        {"'do.go': {}", "show", "playing", 500},
        {"'do.pause': {}", "show", "paused", 101},
        {"'do.stop': {}", "show", "stopped", 0},
        {"'do.seek': {'frame': 7}", "show", "playing", 7},
        {"'do.cue': {'cue': 'q1'}", "show", "playing", 5},
        {"'do.cue': {}", "show", "playing", 102},
        {"'do.play': {}, 'do.stop': {}", "show", "playing", 0},
        {"'do.pause': {}, 'do.cue': {'cue': 'q1'}", "show", "paused", 5},
        {"'do.play': {'timeline': 'side'}, 'do.seek': {'frame': 9, 'timeline': 'side'}", "side", "playing", 9},
        {"'do.stop': {'timeline': 'nothing'}", "show", "playing", 102},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *entities = text_format(STAGE "'x': {" POKED ", %s}", cases[i].actions);
        rig *show = rig_create(entities);
        rig_do(show, "cue 2");
        poke(show);
        rig_tick(show, 2);
        assert_transport(show, cases[i].line, cases[i].state, cases[i].frame);
        rig_destroy(show);
        free(entities);
    }
}

#define DIM "'dim': {" POKED ", 'do.set': {'address': 'a/blend/opacity', 'value': 0.2, 'seconds': 0.4}}"

static void a_field_fades_as_an_override_until_it_is_released(void **state)
{
    (void)state;
    const char *const releases[] = {"{'address': 'a/blend/opacity'}", "{}"};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        char *entities = text_format(
            STAGE DIM ", 'up': {'when.done': {'behaviour': 'dim'}, 'wait': {'seconds': 0.1}, 'do.release': %s},"
                      "'other': {'when.done': {'behaviour': 'dim'}, 'do.release': {'address': 'a/blend/nonsense'}}",
            releases[i]);
        rig *show = rig_create(entities);
        poke(show);
        const float wanted[] = {0.8F, 0.6F, 0.4F, 0.2F, 0.2F, 1};
        for (size_t k = 0; k < COUNT_OF(wanted); k++) {
            rig_tick(show, 1);
            assert_no_further(opacity(show), wanted[k], 1e-6);
            assert_true(GET(rig_world(show), rig_entity(show, "a"), blend)->opacity == 1);
        }
        rig_destroy(show);
        free(entities);
    }
}

static void the_last_id_wins_whatever_the_order_in_the_file(void **state)
{
    (void)state;
#define SETTER(id, value) "'" id "': {" POKED ", 'do.set': {'address': 'a/blend/opacity', 'value': " value "}}"
    const char *const files[] = {STAGE SETTER("x", "0") "," SETTER("y", "0.5"),
                                 STAGE SETTER("y", "0.5") "," SETTER("x", "0")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        rig *show = rig_create(files[i]);
        poke(show);
        rig_tick(show, 1);
        assert_true(opacity(show) == 0.5F);
        rig_destroy(show);
    }
}

static void a_behaviour_can_switch_another_off(void **state)
{
    (void)state;
    rig *show = rig_create("'once': {" POKED
                           ", 'do.set': {'address': 'once/behaviour/enabled', 'value': false}, " SAY("once") "}");
    for (int i = 0; i < 2; i++) {
        poke(show);
        assert_said(show, 2, i ? "" : "0:once");
    }
    rig_destroy(show);
}

static void a_value_is_checked_against_the_field_that_it_is_for(void **state)
{
    (void)state;
    rig *show = rig_create(STAGE DIM);
    assert_refused(show, "'dim': {'do.set': {'value': 2}}", "dim/do.set/value: must be a number from 0 to 1");
    assert_refused(show, "'dim': {'do.set': {'address': 'a/blend/mode'}}", "dim/do.set/value: must be");
    assert_refused(show, "'dim': {'do.set': {'address': 'a/layer/start'}}", "layer/start is not live");
    assert_warned(show, "'x': {'do.set': {'address': 'a/blend/opacity'}}", "x/do.set/value: none is given");
    assert_warned(show, "'y': {'do.set': {}}", "y/do.set/address: it names no field");
    assert_warned(show, "'z': {'do.set': {'address': 'a/blend/mode', 'value': 'add', 'seconds': 1}}", "cannot fade");
    poke(show);
    rig_tick(show, 4);
    assert_no_further(opacity(show), 0.2F, 1e-6);
    rig_destroy(show);
}

static void rename_entity(rig *show, const char *id, const char *new_id)
{
    patch edit = {.steps = json_array()};
    assert_true(doc_rename_steps(show->doc, id, new_id, edit.steps, NULL) && doc_apply(show->doc, &edit, NULL, NULL));
    json_decref(edit.steps);
    rig_edit(show, "");
}

static void an_address_follows_a_rename_and_finds_an_entity_that_comes_later(void **state)
{
    (void)state;
    rig *show = rig_create("'x': {" POKED ", 'do.set': {'address': 'old/blend/opacity', 'value': 0}}");
    poke(show);
    rig_tick(show, 1);
    rig_edit(show, "'old': {'solid': {}}");
    rename_entity(show, "old", "a");
    assert_true(opacity(show) == 1);
    poke(show);
    rig_tick(show, 1);
    assert_true(opacity(show) == 0);
    rig_destroy(show);
}

/* Gives the rig one behaviour with that action, fires it, and returns what it sent. */
static const message *const *sent_by(rig *show, const char *action, size_t count)
{
    char *merge = text_format("'x': {" POKED ", %s}", action);
    rig_edit(show, "'x': null");
    rig_edit(show, merge);
    free(merge);
    poke(show);
    rig_tick(show, 1);
    assert_int_equal(show_run_sent(show->run)->count, count);
    return show_run_sent(show->run)->items;
}

#define assert_bytes(sent, wanted)                                      \
    do {                                                                \
        assert_int_equal((sent)->size, sizeof(wanted) - 1);             \
        assert_memory_equal((sent)->bytes, wanted, sizeof(wanted) - 1); \
    } while (0)

static void osc_is_sent_with_the_types_that_were_meant(void **state)
{
    (void)state;
    rig *show = rig_create("");
    const message *sent = *sent_by(
        show, "'do.osc': {'host': 'desk', 'port': 8000, 'address': '/a', 'arguments': [1, 0.5, 'null', true]}", 1);
    assert_true(sent->kind == MESSAGE_OSC && sent->port == 8000 && sent->argument_count == 4);
    assert_string_equal(sent->host, "desk");
    assert_string_equal(sent->address, "/a");
    const message_argument *given = sent->arguments;
    assert_true(given[0].whole && given[0].number == 1 && !given[1].whole && given[1].number == 0.5);
    assert_true(text_equal(given[2].text, "null") && given[3].whole && given[3].number == 1);
    given = (*sent_by(show, "'do.osc': {'port': 1, 'address': '/a', 'arguments': [1, 2, 'x'], 'types': 'fis'}", 1))
                ->arguments;
    assert_true(!given[0].whole && given[1].whole);

    assert_refused(show, "'x': {'do.osc': {'types': 'ff'}}", "x/do.osc/types: must have a letter for each");
    assert_refused(show, "'x': {'do.osc': {'arguments': [1, 2.5, 'x']}}", "x/do.osc/types");
    assert_refused(show, "'x': {'do.osc': {'arguments': ['x', [1]]}}", "each must be a number or text, not [1]");
    assert_refused(show, "'x': {'do.osc': {'arguments': [null]}}", "not null");
    assert_warned(show, "'x': {'do.osc': {'port': null}}", "x/do.osc/port: none is given");
    sent_by(show, "'do.osc': {}", 0);
    rig_destroy(show);
}

static void midi_and_udp_are_sent_byte_for_byte(void **state)
{
    (void)state;
    rig *show = rig_create("");
    const message *sent = *sent_by(show, "'do.midi': {'port': 'UM-ONE', 'channel': 10, 'note': 36}", 1);
    assert_true(sent->kind == MESSAGE_MIDI && text_equal(sent->host, "UM-ONE"));
    assert_bytes(sent, "\x99\x24\x7F");
    sent = *sent_by(show, "'do.midi': {'controller': 7, 'value': 0}", 1);
    assert_bytes(sent, "\xB0\x07\x00");
    sent = *sent_by(show, "'do.midi': {'program': 0, 'channel': 16}", 1);
    assert_bytes(sent, "\xCF\x00");
    sent = *sent_by(show, "'do.midi': {'bytes': 'f07F 0x01, 02 F7'}", 1);
    assert_bytes(sent, "\xF0\x7F\x01\x02\xF7");
    const char *const partial[] = {"F0 7F", "90 3C", "3C", "FA FA", "C0 01 02", " ", "F7"};
    for (size_t i = 0; i < COUNT_OF(partial); i++) {
        char *merge = text_format("'x': {'do.midi': {'bytes': '%s'}}", partial[i]);
        assert_refused(show, merge, "x/do.midi/bytes: must be one whole MIDI message");
        free(merge);
    }
    assert_refused(show, "'x': {'do.midi': {'note': 1}}", "cannot go with a note");

    sent = *sent_by(show, "'do.udp': {'port': 5, 'text': 'ON\\r', 'bytes': '00 FF'}", 1);
    assert_true(sent->kind == MESSAGE_UDP && sent->port == 5 && text_equal(sent->host, "127.0.0.1"));
    assert_bytes(sent, "ON\r\x00\xFF");
    assert_refused(show, "'x': {'do.udp': {'bytes': '0 F'}}", "x/do.udp/bytes: must be pairs of hex digits");
    rig_destroy(show);
}

static void a_projector_moves_its_shutter_while_it_has_power(void **state)
{
    (void)state;
    rig *show = rig_create("");
    const message *const *sent =
        sent_by(show, "'do.pjlink': {'host': 'p', 'password': 'w', 'power': 'on', 'shutter': 'open'}", 2);
    assert_true(sent[0]->kind == MESSAGE_PJLINK && sent[0]->port == 4352 && text_equal(sent[1]->password, "w"));
    assert_true(text_equal(sent[0]->address, "POWR 1") && text_equal(sent[1]->address, "AVMT 30"));
    sent = sent_by(show, "'do.pjlink': {'host': 'p', 'power': 'off', 'shutter': 'closed'}", 2);
    assert_true(text_equal(sent[0]->address, "AVMT 31") && text_equal(sent[1]->address, "POWR 0"));
    assert_string_equal((*sent_by(show, "'do.pjlink': {'host': 'p', 'shutter': 'closed'}", 1))->address, "AVMT 31");
    sent_by(show, "'do.pjlink': {'power': 'on'}", 0);
    rig_destroy(show);
}

/* ---- Spawning ---- */

static void write_templates(const char *inside)
{
    char *file = text_format("{'scrim': 1, 'templates': {%s}}", inside), *text = requoted(file);
    write_text("t.json", text);
    free(text);
    free(file);
}

#define SPARK "template/spark"

static rig *spawning(const char *spark)
{
    char *templates = text_format("'spark': {%s}", spark);
    write_templates(templates);
    free(templates);
    rig *show = rig_create(STAGE "'x': {" POKED "}");
    rig_edit(show,
             "'show': {'templates': {'files': ['t.json']}}, 'x': {'do.spawn': {'template': 'spark', 'limit': 3}}");
    return show;
}

/* Ticks, and checks the layers from the bottom: "a" for that one, and for a spawned one, its age. */
static void assert_scene(rig *show, int ticks, const char *wanted)
{
    rig_tick(show, ticks);
    text_buffer layers = {0};
    ARRAY_EACH (each, show_run_scene(show->run)->layers) {
        text_add(&layers, layers.size ? " " : "");
        if (each->spawned)
            text_add_format(&layers, "%d", (int)each->ticks);
        else
            text_add(&layers, each->id);
    }
    char *text = text_take(&layers);
    assert_string_equal(text, wanted);
    free(text);
}

static void spawned_layers_run_their_own_time_and_end_by_themselves(void **state)
{
    (void)state;
    rig *show = spawning("'clip': {'media': '8@10'}, 'layer': {'start': 2000}");
    rig_say(show, "play");
    assert_scene(show, 10, "a");
    assert_int_equal(timeline_duration(rig_world(show), rig_entity(show, "show")), 1000);
    poke(show);
    assert_scene(show, 3, "a 2");
    assert_true(rig_layer(show, SPARK)->moving && rig_layer(show, SPARK)->keys.frame == 2);
    poke(show);
    assert_scene(show, 1, "a 3 0");
    rig_say(show, "pause");
    assert_scene(show, 20, "a 3 0");
    rig_say(show, "cue 2");
    assert_scene(show, 4, "a 7 4");
    assert_scene(show, 1, "a 5");
    rig_do(show, "stop");
    rig_say(show, "play");
    assert_scene(show, 1, "a");
    rig_destroy(show);
}

static void a_spawned_layer_keeps_its_order_through_a_dissolve_and_its_length_before_a_break(void **state)
{
    (void)state;
    rig *show = spawning("'solid': {}, 'layer': {'track': -1, 'section': 'locked'}");
    rig_edit(show, "'b1': {'break': {'fade': 3}}");
    rig_say(show, "play");
    poke(show);
    assert_scene(show, 20, "4 a");
    rig_say(show, "go");
    assert_scene(show, 1, "5 a 5 a");
    assert_scene(show, 94, "99 a");
    assert_scene(show, 1, "a");
    rig_destroy(show);
}

static void the_oldest_spawned_layer_gives_way(void **state)
{
    (void)state;
    rig *show = spawning("'solid': {}");
    rig_do(show, "cue 2");
    for (int i = 0; i < 5; i++) {
        poke(show);
        rig_tick(show, 1);
    }
    assert_scene(show, 0, "a 2 1 0");
    rig_edit(show,
             "'x': {'do.spawn': {'limit': 64}}, 'y': {" POKED ", 'do.spawn': {'template': 'spark', 'limit': 64}}");
    for (int i = 0; i < 80; i++) {
        poke(show);
        rig_tick(show, 1);
    }
    assert_int_equal(show_run_scene(show->run)->layers.count, 1 + 64);
    assert_int_equal(show_run_scene(show->run)->layers.items[1].ticks, 31);
    rig_destroy(show);
}

static void a_spawn_can_start_the_timeline_that_it_is_on(void **state)
{
    (void)state;
    rig *show = spawning("'solid': {}, 'layer': {'timeline': 'side'}");
    poke(show);
    assert_scene(show, 2, "");
    rig_edit(show, "'x': {'do.play': {'timeline': 'side'}}");
    poke(show);
    assert_scene(show, 2, "0");
    rig_destroy(show);
}

static void a_prototype_is_preloaded_but_is_no_part_of_the_show(void **state)
{
    (void)state;
    rig *show = spawning("'clip': {'media': '8@10', 'in': 2}, 'break': {'frame': 2}, 'when.frame': {}, " SAY(
        "no") ","
              "'layer': {'timeline': 'side'}, 'do.spawn': {'template': 'spark'}");
    rig_say(show, "play");
    assert_said(show, 4, "");
    assert_transport(show, "show", "playing", 3);
    frame_needs needs = {0};
    scene_list_needs(show_run_scene(show->run), rig_world(show), &needs);
    assert_true(needs.count > 0 && needs.items[0].frame == 2);
    ARRAY_FREE(needs);

    rename_entity(show, "side", "aside");
    json_t *all = doc_effective_entities(show->doc);
    assert_true(!json_object_get(all, SPARK) && !json_object_get(doc_entities(show->doc), SPARK));
    assert_int_equal(rig_entity(show, SPARK).bits, 0);
    json_decref(all);

    assert_int_equal(scrim_component_count(rig_world(show), COMPONENT(clip)), 1);
    assert_refused(show, "'x': {'do.spawn': null, 'wait': {'seconds': -1}}", "x/wait/seconds");
    assert_int_equal(scrim_component_count(doc_world(show->doc), COMPONENT(clip)), 1);
    rig_edit(show, "'x': null");
    assert_int_equal(scrim_component_count(rig_world(show), COMPONENT(clip)), 0);
    assert_true(doc_undo(show->doc, NULL, NULL));
    assert_int_equal(scrim_component_count(doc_world(show->doc), COMPONENT(clip)), 1);
    rig_destroy(show);
}

static void reload_templates(rig *show, const char *inside)
{
    write_templates(inside);
    problems found = {0};
    assert_true(doc_follow_templates(show->doc, &found));
    assert_int_equal(found.errors, 0);
    problems_finish(&found);
    rig_edit(show, "");
}

static void spawned_layers_follow_their_template(void **state)
{
    (void)state;
    rig *show = spawning("'solid': {}");
    rig_say(show, "cue 2");
    poke(show);
    assert_scene(show, 1, "a 0");
    reload_templates(show, "'spark': {'from': {'template': 'low'}}, 'low': {'solid': {}, 'blend': {'z': -1}}");
    assert_scene(show, 1, "1 a");
    reload_templates(show, "");
    poke(show);
    assert_scene(show, 1, "a");
    reload_templates(show, "'spark': {'solid': {}}");
    poke(show);
    assert_scene(show, 1, "a 0");
    assert_warned(show, "'x': {'do.spawn': {'template': 'sparc'}}",
                  "x/do.spawn/template: there is no template \"sparc\"; the nearest is \"spark\"");
    assert_scene(show, 1, "a");
    rig_destroy(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transport_actions_reach_any_timeline_on_the_next_tick),
        cmocka_unit_test(a_field_fades_as_an_override_until_it_is_released),
        cmocka_unit_test(the_last_id_wins_whatever_the_order_in_the_file),
        cmocka_unit_test(a_behaviour_can_switch_another_off),
        cmocka_unit_test(a_value_is_checked_against_the_field_that_it_is_for),
        cmocka_unit_test(an_address_follows_a_rename_and_finds_an_entity_that_comes_later),
        cmocka_unit_test(osc_is_sent_with_the_types_that_were_meant),
        cmocka_unit_test(midi_and_udp_are_sent_byte_for_byte),
        cmocka_unit_test(a_projector_moves_its_shutter_while_it_has_power),
        scratch_test(spawned_layers_run_their_own_time_and_end_by_themselves),
        scratch_test(a_spawned_layer_keeps_its_order_through_a_dissolve_and_its_length_before_a_break),
        scratch_test(the_oldest_spawned_layer_gives_way),
        scratch_test(a_spawn_can_start_the_timeline_that_it_is_on),
        scratch_test(a_prototype_is_preloaded_but_is_no_part_of_the_show),
        scratch_test(spawned_layers_follow_their_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
