/* What has gone wrong lately, and what is wrong now. */
#include "editor/routes.h"

#include <string.h>

#include "base/recent.h"
#include "base/shared.h"
#include "base/thread.h"
#include "edit/fonts.h"

enum { MOST_PROBLEMS = 500 };

static json_t *line_json(log_level level, const char *text)
{
    return json_pack("{s:s, s:o}", "level", level == LOG_ERROR ? "error" : "warning", "text", doc_json_message(text));
}

void editor_route_warnings(exchange *asked)
{
    recent_item item = {0};
    if (!editor_read_cursor(asked, &item.number))
        return;
    recent *logged = asked->desc->logged;
    const int64_t newest = recent_count(logged);
    item.number = item.number > newest ? 0 : item.number; /* it is from an earlier server */
    json_t *warnings = json_array();
    for (; item.number < newest && recent_next(logged, &item); shared_release(item.block)) {
        const log_line *line = item.block;
        if (line->level == LOG_INFO)
            continue;
        json_t *each = line_json(line->level, line->text);
        json_object_set_new(each, "number", json_integer(item.number));
        json_object_set_new(each, "age", json_real((double)(clock_now_ns() - item.at_ns) / NS_PER_SECOND));
        json_array_append_new(warnings, each);
    }
    exchange_reply_json(asked, 200, json_pack("{s:I, s:o}", "cursor", (json_int_t)item.number, "warnings", warnings),
                        0);
}

static void review(project *edited, void *found)
{
    project_review(edited, found);
}

static int compare_problems(const void *a, const void *b)
{
    const problem *first = a, *second = b;
    return first->level != second->level ? COMPARE(second->level, first->level) : strcmp(first->text, second->text);
}

void editor_route_problems(exchange *asked)
{
    problems found = {0};
    engine_read(asked->running, review, &found);
    const scrim_world *world = engine_snapshot(asked->running);
    const logger log = problems_logger(&found);
    fonts_review(world, engine_show_folder(asked->running), &log);
    shared_release(world);
    ARRAY_SORT(found.list, compare_problems);
    json_t *listed = json_array();
    json_int_t count = 0;
    ARRAY_EACH (each, found.list)
        if ((each == found.list.items || compare_problems(each - 1, each)) && count++ < MOST_PROBLEMS)
            json_array_append_new(listed, line_json(each->level, each->text));
    problems_finish(&found);
    exchange_reply_json(asked, 200, json_pack("{s:I, s:o}", "count", count, "problems", listed), 0);
}
