#include "behaviour_kit.h"

#include "doc/edits.h"

char *said(rig *show, int ticks)
{
    text_buffer all = {0};
    for (int i = 0; i < ticks; i++) {
        rig_tick(show, 1);
        ARRAY_EACH (each, *show_run_sent(show->run))
            text_add_format(&all, "%s%d:%.*s", all.size ? " " : "", i, (int)(*each)->size,
                            (const char *)(*each)->bytes);
    }
    return text_take(&all);
}

void hear(rig *show, message like)
{
    ARRAY_PUSH(show->inputs, (show_input){INPUT_MESSAGE, .outside = true, .heard = message_create(&like)});
}

void poke(rig *show)
{
    hear(show, (message){MESSAGE_OSC, "/go"});
}

static bool apply(rig *show, const char *merge, problems *warnings, scrim_status *status)
{
    json_t *given = rig_parse(merge);
    patch edit = {.steps = json_array()};
    bool good =
        doc_merge_steps(show->doc, given, NULL, edit.steps, status) && doc_apply(show->doc, &edit, warnings, status);
    json_decref(edit.steps);
    json_decref(given);
    return good;
}

void assert_refused(rig *show, const char *merge, const char *part)
{
    scrim_status status;
    if (apply(show, merge, NULL, &status))
        fail_msg("%s was taken", merge);
    assert_contains(status.message, part);
}

void assert_warned(rig *show, const char *merge, const char *part)
{
    scrim_status status;
    problems warnings = {0};
    if (!apply(show, merge, &warnings, &status))
        fail_msg("%s", status.message);
    assert_int_equal(warnings.list.count, 1);
    ARRAY_EACH (each, warnings.list)
        assert_contains(each->text, part);
    problems_finish(&warnings);
    rig_edit(show, "");
}

float opacity(const rig *show)
{
    blend now = {0};
    scrim_entity entity = rig_entity(show, "a");
    assert_true(LIVE_READ(rig_world(show), entity, blend, live_key_time(rig_world(show), entity), &now));
    return now.opacity;
}
