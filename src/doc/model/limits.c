/* The limits on a document as a whole. */
#include "model/model.h"

#include "base/headroom.h"

/* The least that an entity costs beside its JSON, and what a warning that it is missing does. */
enum { ENTITY_BYTES = 512, WARNING_BYTES = 256, IDS_BETWEEN_LOOKS = 1 << 16 };

static bool refuse_ids(scrim_status *status)
{
    return status_fail(status, "a show can have and name at most %d ids", DOC_MOST_IDS);
}

bool limits_admit_entities(const document *self, size_t added, scrim_status *status)
{
    size_t count = json_object_size(self->entities) + added;
    const char *author;
    json_t *overlay;
    json_object_foreach (self->overlays, author, overlay)
        count += json_object_size(overlay);
    if (count > DOC_MOST_ITEMS)
        return status_fail(status, "that makes %zu entities, and the limit is %d", count, DOC_MOST_ITEMS);
    if (self->records.count + added > DOC_MOST_IDS)
        return refuse_ids(status);
    return headroom_has((uint64_t)added * ENTITY_BYTES, status) || status_prefix(status, "with %zu entities", count);
}

bool limits_admit_steps(const document *self, const json_t *steps, scrim_status *status)
{
    int64_t added = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *kind = json_string_value(json_array_get(json_array_get(steps, i), 0));
        added += text_equal(kind, "create") - text_equal(kind, "destroy");
    }
    return added <= 0 || limits_admit_entities(self, (size_t)added, status);
}

bool limits_admit_id(const document *self, const char *id, scrim_status *status)
{
    const size_t count = self->records.count;
    if ((count < DOC_MOST_IDS && (count + 1) % IDS_BETWEEN_LOOKS) || map_get(&self->records, id))
        return true;
    if (count >= DOC_MOST_IDS)
        return refuse_ids(status);
    return headroom_has((uint64_t)IDS_BETWEEN_LOOKS * ENTITY_BYTES + (uint64_t)count * WARNING_BYTES, status) ||
           status_prefix(status, "the show names too many ids for this machine");
}

void doc_limit_total(document *self, doc_total limit)
{
    ARRAY_PUSH(self->totals, (watched_total){limit});
}

void limits_note_change(document *self, scrim_component component)
{
    ARRAY_EACH (each, self->totals)
        for (size_t i = 0; i < COUNT_OF(each->limit.components); i++)
            each->changed |= each->limit.components[i].id == component.id;
}

void limits_check_totals(document *self, problems *found)
{
    ARRAY_EACH (each, self->totals) {
        if (each->changed)
            each->total = each->limit.check(self->world, each->total, found);
        each->changed = false;
    }
}
