/* What a field can be set to, where its table cannot say. */
#include "editor/routes.h"

#include "base/shared.h"
#include "media/fonts.h"
#include "show/effects/chain.h"

static void add_family(void *families, const char *name)
{
    json_array_append_new(families, doc_json_message(name));
}

/* GET fonts: a list of families, in no order. */
void editor_route_fonts(exchange *asked)
{
    json_t *families = json_array();
    font_set *fonts = font_set_create(engine_show_folder(asked->running));
    font_set_visit(fonts, add_family, families);
    font_set_destroy(fonts);
    exchange_reply_json(asked, 200, families, 0);
}

/* GET effect-inputs: {KIND: [the names of its inputs]}. */
void editor_route_effect_inputs(exchange *asked)
{
    const scrim_world *world = engine_snapshot(asked->running);
    json_t *kinds = json_object();
    for (scrim_component each = {1}; each.id < ecs_type_limit(world); each.id++) {
        const ecs_type *type = ecs_type_of(world, each);
        if (!type || !ecs_type_implements(type, filter_desc.name))
            continue;
        json_t *names = json_array();
        const char *name;
        for (size_t i = 0; (name = effect_input_name(world, each, i)); i++)
            json_array_append_new(names, json_string(name));
        json_object_set_new(kinds, type->desc.name, names);
    }
    shared_release(world);
    exchange_reply_json(asked, 200, kinds, 0);
}

static void list_templates(project *edited, void *reply)
{
    *(json_t **)reply = json_deep_copy(doc_templates(project_document(edited)));
}

/* GET templates: {NAME: components}. */
void editor_route_templates(exchange *asked)
{
    json_t *templates = NULL;
    engine_read(asked->running, list_templates, &templates);
    exchange_reply_json(asked, 200, templates ? templates : json_object(), 0);
}
