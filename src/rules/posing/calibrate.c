#include "calibrate.h"

#include <math.h>

#include "ecs/names.h"
#include "geometry/pose.h"
#include "numbers.h"
#include "show/calibration.h"
#include "show/projector.h"
#include "show/stage_moment.h"
#include "stage/calibration.h"
#include "stage/reposing.h"

enum { PLACES = 6 }; /* far finer than a pixel */

/* In the order of rig_part's bits. */
static const char *const part_names[] = {"position", "rotation",     "throw",       "shift/x",
                                         "shift/y",  "distortion/0", "distortion/1"};

static unsigned locked_parts(const calibration *given)
{
    static const unsigned parts[] = {[LOCK_POSITION] = PART_POSITION,
                                     [LOCK_ROTATION] = PART_ROTATION,
                                     [LOCK_THROW] = PART_THROW,
                                     [LOCK_SHIFT] = PART_SHIFT_X | PART_SHIFT_Y,
                                     [LOCK_DISTORTION] = PART_K1 | PART_K2};
    unsigned locked = 0;
    for (size_t i = 0; given && i < given->lock.count; i++)
        locked |= parts[((const calibration_lock *)given->lock.items)[i]];
    return locked;
}

static rig rig_of(const scrim_world *world, scrim_entity entity)
{
    mat4 frame;
    stage_rigid_matrix((stage_state){world, &stage_at_rest}, entity, frame);
    rig made = {.glass = projector_lens(GET(world, entity, projector))};
    for (int row = 0; row < 3; row++) {
        made.position[row] = frame[3][row];
        for (int column = 0; column < 3; column++)
            made.turn[row][column] = frame[column][row];
    }
    return made;
}

static bool solve(const scrim_world *world, scrim_entity entity, solution *result, point_fit *fits,
                  scrim_status *status)
{
    const scrim_list *given = &GET(world, entity, projector)->points;
    point_pair *points = memory_zeroed((given->count + 1) * sizeof *points);
    for (size_t i = 0; i < given->count; i++) {
        const projector_point *each = (const projector_point *)given->items + i;
        points[i] = (point_pair){{each->world[0], each->world[1], each->world[2]}, {each->pixel[0], each->pixel[1]}};
    }
    const rig start = rig_of(world, entity);
    bool good = calibration_solve(points, given->count, &start, locked_parts(GET(world, entity, calibration)), result,
                                  fits, status);
    free(points);
    return good;
}

static json_t *changes_of(const scrim_world *world, scrim_entity entity, const solution *result)
{
    const rig *found = &result->found;
    double position[3], degrees[3];
    repose_lens((stage_state){world, &stage_at_rest}, entity, found->position, found->turn, position, degrees);
    json_t *changes = json_object();
    if (result->solved & PART_POSITION)
        changes_set(changes, "transform", "position", numbers_json(position, 3, PLACES));
    if (result->solved & PART_ROTATION)
        changes_set(changes, "transform", "rotation", numbers_json(degrees, 3, PLACES));
    if (result->solved & PART_THROW)
        changes_set(changes, "projector", "throw", numbers_json(&found->glass.throw_ratio, 1, PLACES));
    if (result->solved & (PART_SHIFT_X | PART_SHIFT_Y))
        changes_set(changes, "projector", "shift", numbers_json(found->glass.shift, 2, PLACES));
    if (result->solved & (PART_K1 | PART_K2))
        changes_set(changes, "projector", "distortion", numbers_json(found->glass.distortion, 2, PLACES));
    return changes;
}

static void note_kept(json_t *notes, unsigned parts, const char *reason)
{
    text_buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(part_names); i++)
        if (parts >> i & 1)
            text_add_format(&names, "%s%s", !names.size ? "" : parts >> i == 1 ? " and " : ", ", part_names[i]);
    if (parts)
        json_array_append_new(
            notes, json_sprintf("%s %s not solved: %s", names.data, parts & (parts - 1) ? "were" : "was", reason));
    free(names.data);
}

static json_t *notes_on(const solution *result, const projector *thrower)
{
    json_t *notes = json_array();
    note_kept(notes, result->too_few, "there are too few points; 8 can solve everything");
    note_kept(notes, result->undetermined,
              result->flat ? "the points lie in a plane, where other values fit as well; add some nearer or farther"
                           : "other values fit as well; add points near the picture's corners, and at other depths");
    if (result->unchecked)
        json_array_append_new(notes, json_string("no point is spare, so the errors cannot show a mistake"));
    if (thrower->points.count == 3 && (result->solved & PART_POSITION))
        json_array_append_new(notes,
                              json_string("three points fit up to four poses, and this is the nearest to the last"));
    return notes;
}

static void describe(const solution *result, const point_fit *fits, const projector *thrower, json_t *reply)
{
    json_t *errors = json_array(), *outliers = json_array(), *solved = json_array();
    for (size_t i = 0; i < thrower->points.count; i++) {
        json_array_append_new(errors, isfinite(fits[i].error) ? numbers_json(&fits[i].error, 1, PLACES) : json_null());
        if (fits[i].outlier)
            json_array_append_new(outliers, json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < COUNT_OF(part_names); i++)
        if (result->solved >> i & 1)
            json_array_append_new(solved, json_string(part_names[i]));
    json_object_update_new(reply, json_pack("{s:o, s:o, s:o, s:o, s:o}", "errors", errors, "outliers", outliers, "rms",
                                            numbers_json(&result->rms, 1, PLACES), "solved", solved, "notes",
                                            notes_on(result, thrower)));
}

json_t *calibrate_changes(const document *doc, const char *id, json_t *reply, scrim_status *status)
{
    const scrim_world *world = doc_world(doc);
    const scrim_entity entity = ecs_name_find(world, id);
    const projector *thrower = GET(world, entity, projector);
    if (!thrower) {
        status_set(status, "there is no projector \"%s\"", id);
        return NULL;
    }
    solution result;
    point_fit *fits = memory_zeroed((thrower->points.count + 1) * sizeof *fits);
    json_t *changes = NULL;
    if (solve(world, entity, &result, fits, status)) {
        describe(&result, fits, thrower, reply);
        changes = json_pack("{s:o}", id, changes_of(world, entity, &result));
    } else {
        status_set_prefix(status, "%s/projector/points", id);
    }
    free(fits);
    return changes;
}
