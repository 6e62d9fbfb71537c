#include "rules/rules.h"

#include <assert.h>

#include "doc/declared.h"
#include "doc/value.h"
#include "muncher/muncher.h"
#include "rules/chains.h"
#include "show/behaviours.h"
#include "show/routing.h"
#include "show/stage.h"
#include "show/streams.h"
#include "show/surface.h"
#include "unparenting.h"
#include "unrouting.h"
#include "unsurfacing.h"

static_assert(DOC_COMPONENT_LIMIT <= COMPONENT_BEFORE_FIRST, "the show's handles must follow the document's");

document *rules_document_create(const char *folder)
{
    document *doc = doc_create(&(doc_desc){.folder = folder, .root_component = "timeline"});
    scrim_world *world = doc_world(doc);
    show_install(world, value_type_create);
    unrouting_install(doc);
    unparenting_install(doc);
    unsurfacing_install(doc);
    doc_allow_declarations(doc);
    chains_install(doc);
    scrim_component linked = scrim_component_register(world, &muncher_desc, NULL);
    assert(linked.id);
    return doc;
}

static void add_problem(void *found, log_level level, const char *message)
{
    problems_add(found, level, "%s", message);
}

void rules_review(const document *doc, problems *found)
{
    const logger log = {add_problem, found};
    behaviours_review(doc_world(doc), &log);
    routings_review(doc_world(doc), &log);
    stage_review(doc_world(doc), &log);
    streams_review(doc_world(doc), &log);
    outputs_review(doc_world(doc), &log);
}
