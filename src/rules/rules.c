#include "rules/rules.h"

#include <assert.h>

#include "deletion/deletion.h"
#include "doc/declared.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "muncher/muncher.h"
#include "rules/pixels.h"
#include "show/behaviours.h"
#include "show/compose.h"
#include "show/effects/chain.h"
#include "show/output.h"
#include "show/physics/parts.h"
#include "show/routing.h"
#include "show/stage.h"
#include "show/streams.h"
#include "show/surface.h"

static_assert(DOC_COMPONENT_LIMIT <= COMPONENT_BEFORE_FIRST, "the show's handles must follow the document's");

document *rules_document_create(const char *folder)
{
    document *doc = doc_create(&(doc_desc){.folder = folder, .root_component = "timeline"});
    scrim_world *world = doc_world(doc);
    show_install(world, value_type_create);
    deletion_install(doc);
    doc_allow_declarations(doc);
    pixels_limit_total(doc);
    scrim_component linked = scrim_component_register(world, &muncher_desc, NULL);
    assert(linked.id);
    return doc;
}

void rules_review(const document *doc, problems *found)
{
    const logger log = problems_logger(found);
    behaviours_review(doc_world(doc), &log);
    routings_review(doc_world(doc), &log);
    stage_review(doc_world(doc), &log);
    physics_review(doc_world(doc), &log);
    streams_review(doc_world(doc), &log);
    outputs_review(doc_world(doc), &log);
}

void rules_review_outputs(const document *doc, problems *found)
{
    const scrim_world *world = doc_world(doc);
    entity_list outputs = {0};
    entities_with(world, "output", &outputs);
    ARRAY_EACH (each, outputs) {
        const char *id = ecs_name_of(world, *each);
        if (!output_source(GET(world, *each, output)).bits)
            problems_add(found, LOG_WARNING, "%s/output/screen: it names no screen or projector, so it is black", id);
    }
    ARRAY_FREE(outputs);
}

void rules_review_derived(const document *doc, problems *found)
{
    const logger log = problems_logger(found);
    const scrim_world *world = doc_world(doc);
    entity_list chains = {0}, effects = {0};
    entities_with(world, chain_desc.name, &chains);
    entities_with(world, effect_desc.name, &effects);
    ARRAY_EACH (each, chains)
        chain_review(world, *each, &log);
    ARRAY_EACH (each, effects)
        effect_review(world, *each, &log);
    ARRAY_FREE(chains);
    ARRAY_FREE(effects);
    stage_review_meshes(world, &log);
}
