#include "rules/pixels.h"

#include "base/headroom.h"
#include "doc/limits.h"
#include "ecs/names.h"
#include "show/compose.h"
#include "show/output.h"
#include "show/projector.h"

/* The least that a pixel costs on `cpu`. A projector's has its place in a map too. */
enum { PICTURE_BYTES = 4, PROJECTOR_BYTES = 36 };

static uint64_t pixels_of(const scrim_world *world, scrim_entity view)
{
    int size[2];
    return view_size(world, view, size) ? (uint64_t)size[0] * (uint64_t)size[1] : 0;
}

static uint64_t bytes_of(const scrim_world *world, scrim_entity view)
{
    return pixels_of(world, view) * (GET(world, view, projector) ? PROJECTOR_BYTES : PICTURE_BYTES);
}

static scrim_entity source_of(const scrim_world *world, scrim_entity view)
{
    const output *out = GET(world, view, output);
    return out ? output_source(out) : (scrim_entity){0};
}

static void refuse_largest(const scrim_world *world, scrim_entity largest, const scrim_status *why, problems *found)
{
    const char *kind = GET(world, largest, output) ? "output" : GET(world, largest, screen) ? "screen" : "projector";
    problems_add(found, LOG_ERROR, "%s/%s/resolution: %s", ecs_name_of(world, largest), kind, why->message);
}

static uint64_t check_total(const scrim_world *world, uint64_t before, problems *found)
{
    (void)before;
    static const char *const kinds[] = {"screen", "projector", "output"};
    entity_list views = {0};
    scrim_entity largest = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        entities_with(world, kinds[i], &views);
        ARRAY_EACH (each, views) {
            total += pixels_of(world, *each);
            largest = pixels_of(world, *each) > pixels_of(world, largest) ? *each : largest;
        }
    }
    ARRAY_FREE(views);
    if (total > PIXELS_MOST_MILLIONS * UINT64_C(1000000)) {
        scrim_status why;
        status_set(&why, "screens, projectors and outputs have %llu pixels in all, and the limit is %d million",
                   (unsigned long long)total, PIXELS_MOST_MILLIONS);
        refuse_largest(world, largest, &why, found);
    }
    return total;
}

static int compare_entities(const void *a, const void *b)
{
    return COMPARE(((const scrim_entity *)a)->bits, ((const scrim_entity *)b)->bits);
}

static uint64_t check_memory(const scrim_world *world, uint64_t before, problems *found)
{
    entity_list drawn = {0};
    views_presented(world, &drawn);
    for (size_t i = 0, presented = drawn.count; i < presented; i++) {
        const scrim_entity source = source_of(world, drawn.items[i]);
        ARRAY_PUSH(drawn, source);
    }
    ARRAY_SORT(drawn, compare_entities);
    scrim_entity largest = {0};
    uint64_t total = 0;
    ARRAY_EACH (each, drawn) {
        total += each == drawn.items || each->bits != each[-1].bits ? bytes_of(world, *each) : 0;
        largest = bytes_of(world, *each) > bytes_of(world, largest) ? *each : largest;
    }
    ARRAY_FREE(drawn);
    scrim_status why;
    if (!found->errors && total > before && !headroom_has(total - before, &why)) {
        status_set_prefix(&why, "the show's pictures are too large for this machine");
        refuse_largest(world, largest, &why, found);
    }
    return total;
}

void pixels_limit_total(document *doc)
{
    doc_limit_total(doc, (doc_total){{COMPONENT(screen), COMPONENT(projector), COMPONENT(output)}, check_total});
}

void pixels_limit_to_memory(document *doc)
{
    doc_limit_total(doc, (doc_total){{COMPONENT(screen), COMPONENT(projector), COMPONENT(output)}, check_memory});
}

bool pixels_view_fits(const scrim_world *world, scrim_entity view, scrim_status *status)
{
    return headroom_has(bytes_of(world, view) + bytes_of(world, source_of(world, view)), status) ||
           status_prefix(status, "\"%s\" is too large for this machine", ecs_name_of(world, view));
}
