#include "kit.h"

#include "rules/operations.h"
#include "rules/rules.h"
#include "show/schedule.h"

static json_t *parsed(const char *text)
{
    char *quoted = requoted(text);
    json_t *value = json_loads(quoted, 0, NULL);
    free(quoted);
    assert_non_null(value);
    return value;
}

static json_t *apply(document *doc, const char *name, const char *text, scrim_status *status)
{
    json_t *arguments = parsed(text);
    json_t *reply = operation_apply_to(doc, &stage_at_rest, name, arguments, &(patch){0}, NULL, status);
    json_decref(arguments);
    return reply;
}

static void a_sample_has_the_changes_of_each_kind_of_field_and_is_no_undo_step(void **state)
{
    (void)state;
    scrim_status status = {0};
    document *doc = rules_document_create(".");
    schedule_indexer *indexer = schedule_indexer_create(doc_world(doc));
    json_decref(apply(doc, "merge", "{'show': {'timeline': {}}}", &status));
    json_decref(apply(doc, "merge",
                      "{'box': {'prop': {}, 'keys': {'prop/visible': [[0, true, 'step'], [3, false]]}},"
                      " 'title': {'text': {'text': 'A'}, 'layer': {'duration': 1}},"
                      " 'lift': {'layer': {'start': 2, 'duration': 2}, 'animate': {'target': 'box'},"
                      "          'keys': {'transform/position/y': [[0, 0], [2, 4]]}}}",
                      &status));
    schedule_indexer_update(indexer);

    json_t *reply =
        apply(doc, "sample",
              "{'addresses': ['box/transform/position', 'box/prop/visible', 'title/text/text'], 'start': 1, 'end': 9}",
              &status);
    char *text = doc_json_text(reply, 0);
    json_t *got = json_loads(text, 0, NULL);
    json_t *wanted =
        parsed("{'duration': 4, 'values': {'box/transform/position': [[1, [0, 0, 0]], [3, [0, 2, 0]], [4, [0, 4, 0]]],"
               " 'box/prop/visible': [[1, true], [3, false]], 'title/text/text': [[1, 'A']]}}");
    if (!json_equal(got, wanted))
        fail_msg("%s", text);

    assert_null(apply(doc, "sample", "{'addresses': ['box/prop/visible', 'box/light/color']}", &status));
    assert_contains(status.message, "light");
    assert_true(doc_undo(doc, NULL, NULL));
    assert_null(json_object_get(doc_entities(doc), "box"));

    free(text);
    json_decref(got);
    json_decref(wanted);
    json_decref(reply);
    schedule_indexer_destroy(indexer);
    doc_destroy(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_has_the_changes_of_each_kind_of_field_and_is_no_undo_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
