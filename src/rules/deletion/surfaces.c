#include "deletion.h"

static void delete_surface(const doc_deletion *work, const char *id, const json_t *values, void *context)
{
    (void)context;
    const json_t *output = deletion_field(values, "surface", "output");
    if (!deletion_names(work->ids, output))
        return;
    patch_destroy(work->steps, id);
    problems_add(work->found, LOG_WARNING, "%s/surface/output: \"%s\" is deleted, and so is the surface", id,
                 json_string_value(output));
}

/* One whose keys would show it again keeps the reference, which matches nothing and is warned of. */
static void hide_surface(const doc_deletion *work, const char *id, const json_t *values, void *context)
{
    (void)context;
    const json_t *screen = deletion_field(values, "surface", "screen");
    if (!deletion_names(work->ids, screen) || deletion_field(values, "keys", "surface/visible"))
        return;
    patch_set(work->steps, id, "surface", "screen", json_null());
    patch_set(work->steps, id, "surface", "visible", json_false());
    problems_add(work->found, LOG_WARNING,
                 "%s/surface/screen: \"%s\" is deleted, so it is cleared and the surface is hidden", id,
                 json_string_value(screen));
    deletion_report_disabled(work, id);
}

void deletion_delete_surfaces(const doc_deletion *work)
{
    deletion_visit_referrers(work, work->ids, delete_surface, NULL);
}

void deletion_hide_surfaces(const doc_deletion *work)
{
    deletion_visit_referrers(work, work->ids, hide_surface, NULL);
}
