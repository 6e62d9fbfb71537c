#include "commands.h"

#include "edit/operations.h"

static void print_solution(const json_t *reply, const json_t *set)
{
    const json_t *errors = json_object_get(reply, "errors"), *outliers = json_object_get(reply, "outliers");
    for (size_t i = 0, passed = 0; i < json_array_size(errors); i++) {
        const bool outlier =
            passed < json_array_size(outliers) && json_integer_value(json_array_get(outliers, passed)) == (json_int_t)i;
        passed += outlier;
        if (json_is_null(json_array_get(errors, i)))
            printf("point %zu: behind the projector", i);
        else
            printf("point %zu: %.2f px", i, json_number_value(json_array_get(errors, i)));
        puts(outlier ? ", an outlier, which is left out" : "");
    }
    printf("root mean square: %.2f px\n", json_number_value(json_object_get(reply, "rms")));

    static const char *const fields[][2] = {{"transform", "position"},
                                            {"transform", "rotation"},
                                            {"projector", "throw"},
                                            {"projector", "shift"},
                                            {"projector", "distortion"}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const json_t *value = json_object_get(json_object_get(set, fields[i][0]), fields[i][1]);
        char *text = value ? doc_json_text(value, 0) : NULL;
        if (text)
            printf("%s: %s\n", fields[i][1], text);
        free(text);
    }
}

int command_calibrate(const options *given)
{
    project *opened = open_show(given, OPEN_TO_EDIT);
    if (!opened)
        return EXIT_FAILURE;
    const char *id = given->operands.items[1];
    problems warnings = {0};
    scrim_status status;
    json_t *arguments = json_pack("{s:o}", "id", doc_json_message(id));
    json_t *reply = operation_apply(opened, "calibrate", arguments, &(patch){0}, &warnings, &status);
    const bool good = reply && project_save(opened, &warnings, &status);
    if (good) {
        print_solution(reply, json_object_get(doc_entities(project_document(opened)), id));
        fflush(stdout);
        const json_t *notes = json_object_get(reply, "notes");
        for (size_t i = 0; i < json_array_size(notes); i++)
            problems_add(&warnings, LOG_WARNING, "%s: %s", id, json_string_value(json_array_get(notes, i)));
    }
    problems_log(&warnings, &given->log);
    problems_finish(&warnings);
    json_decref(reply);
    json_decref(arguments);
    project_destroy(opened);
    return good ? EXIT_SUCCESS : fail_with(given, &status);
}
