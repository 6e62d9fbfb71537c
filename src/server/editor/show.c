/* The show's name, and whether it has unsaved edits. */
#include "editor/routes.h"

static void ask_unsaved(project *edited, void *unsaved)
{
    *(bool *)unsaved = project_has_unsaved_edits(edited);
}

void editor_route_show(exchange *asked)
{
    bool unsaved = false;
    engine_read(asked->running, ask_unsaved, &unsaved);
    json_t *title = doc_json_message(asked->desc->title ? asked->desc->title : "");
    exchange_reply_json(asked, 200, json_pack("{s:o, s:b}", "title", title, "unsaved", unsaved), 0);
}
