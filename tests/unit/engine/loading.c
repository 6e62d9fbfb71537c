#include "loading.h"

#include "kit.h"

project *project_of_json(json_t *root)
{
    project *made = project_create(&(project_desc){0});
    problems found = {0};
    project_read_json(made, root, &found);
    project_await_media(made, INT64_MAX, &found);
    assert_int_equal(found.list.count, 0);
    json_decref(root);
    return made;
}
