/* What else changes when something is deleted. Each rule goes by lasting values, as the world may hold a drag. */
#pragma once

#include "doc/document.h"

void deletion_install(document *doc);

/* A screen leaves every routing and projector. A layer or a projector that has no other is disabled. */
void deletion_unroute(const doc_deletion *work);
/* A parent's children stay where they are. */
void deletion_unparent(const doc_deletion *deletion);
/* An output's surfaces go with it. A screen's are cleared and hidden: deleting the last would fill their output with
 * its source, and so would clearing alone. */
void deletion_delete_surfaces(const doc_deletion *work);
void deletion_hide_surfaces(const doc_deletion *work);
/* A body's joints and cables go with it, and bakes forget all three. */
void deletion_unjoin(const doc_deletion *work);
void deletion_unbake(const doc_deletion *work);

/* Visits, by id, each entity that may refer to a key of `ids`, with its lasting values, which may be null. */
typedef void referrer_visitor(const doc_deletion *work, const char *id, const json_t *values, void *context);
void deletion_visit_referrers(const doc_deletion *work, json_t *ids, referrer_visitor *visit, void *context);
/* A field among such values, or null. */
json_t *deletion_field(const json_t *values, const char *component, const char *field);
/* Whether a reference, which may be null, names a key of `ids`. */
bool deletion_names(const json_t *ids, const json_t *reference);
/* Lists an entity under "disabled" in the patch's report. */
void deletion_report_disabled(const doc_deletion *work, const char *id);
