/* A child takes its deleted parent's pose into its own. Where that would not be the same, because the child moves in
 * its parent's frame or would be sheared, a bare group takes the parent's place. */
#include "deletion.h"

#include <cglm/mat4.h>

#include "doc/edits.h"
#include "doc/value.h"
#include "ecs/names.h"
#include "ecs/places.h"
#include "geometry/pose.h"
#include "show/animation.h"
#include "show/physics/bake.h"
#include "show/physics/parts.h"

static const char *const vector_names[] = {"position", "rotation", "scale"};

typedef struct rehoming {
    const doc_deletion *deletion;
    const scrim_world *world;
    json_t *groups; /* by the id of the parent whose place they take */
    json_t *taken;  /* their own ids */
} rehoming;

static const char *parent_in(const json_t *values)
{
    return json_string_value(deletion_field(values, "transform", "parent"));
}

static bool was_layer(const rehoming *work, json_t *values)
{
    const char *name;
    json_t *unused;
    json_object_foreach (values, name, unused) {
        scrim_component component = ecs_component_for_users(work->world, name);
        if (component.id == COMPONENT_layer || component.id == COMPONENT_animate ||
            (component.id && ecs_type_implements(ecs_type_of(work->world, component), "source")))
            return true;
    }
    return false;
}

/* Null unless it stood on the stage and was deleted. */
static json_t *deleted_values(const rehoming *work, const char *id)
{
    json_t *values = id ? json_object_get(work->deletion->ids, id) : NULL;
    return was_layer(work, values) ? NULL : values;
}

static void read_matrix(const json_t *values, mat4 matrix)
{
    float vectors[3][3] = {[2] = {1, 1, 1}};
    for (int i = 0; i < 3; i++) {
        const json_t *given = deletion_field(values, "transform", vector_names[i]);
        for (size_t axis = 0; axis < 3 && axis < json_array_size(given); axis++)
            vectors[i][axis] = (float)json_number_value(json_array_get(given, axis));
    }
    pose_matrix(vectors[0], vectors[1], vectors[2], matrix);
}

static json_t *vector_json(const float vector[3])
{
    static const scrim_field field = SCRIM_FIELD(transform, position);
    return value_write(NULL, &field, &(transform){{vector[0], vector[1], vector[2]}});
}

static bool is_identity(mat4 matrix)
{
    for (int i = 0; i < 16; i++)
        if (matrix[i / 4][i % 4] != (float)(i / 4 == i % 4))
            return false;
    return true;
}

/* Whether keys, moves or bakes, enabled and read or not, give it values that are in its parent's frame. */
static bool is_moved(const rehoming *work, const char *id)
{
    const scrim_entity entity = ecs_name_find(work->world, id);
    json_t *ids = json_pack("{s:b}", id, true), *referrers = doc_referrers(work->deletion->doc, ids), *unused;
    const rigid_body *body = GET(work->world, entity, rigid_body);
    const bool is_dynamic = body && body->kind == BODY_DYNAMIC;
    bool moved = pose_is_animated(work->world, entity);
    const char *other;
    json_object_foreach (referrers, other, unused) {
        const scrim_entity referrer = ecs_name_find(work->world, other);
        const animate *move = GET(work->world, referrer, animate);
        moved |= (move && move->target.bits == entity.bits) || (is_dynamic && GET(work->world, referrer, bake));
    }
    json_decref(referrers);
    json_decref(ids);
    return moved;
}

/* Gives the pose of the deleted `parent` and of those above it, and returns the first that is left, or null. */
static const char *climb(const rehoming *work, const char *parent, mat4 matrix)
{
    glm_mat4_identity(matrix);
    size_t most = json_object_size(work->deletion->ids);
    for (const json_t *values; most-- && (values = deleted_values(work, parent)); parent = parent_in(values)) {
        mat4 own;
        read_matrix(values, own);
        glm_mat4_mul(own, matrix, matrix);
    }
    return parent;
}

/* Makes a group for each deleted parent from this one up that has none yet. */
static const char *group_for(const rehoming *work, const char *parent)
{
    json_t *below = NULL; /* the transform of the last group made */
    for (const char *at = parent; deleted_values(work, at); at = parent_in(deleted_values(work, at))) {
        bool known = json_object_get(work->groups, at) != NULL;
        if (!known) {
            char *wanted = text_format("%s frame", at), *id = doc_free_id(work->deletion->doc, wanted, work->taken);
            json_t *pose = json_object_get(deleted_values(work, at), "transform");
            pose = pose ? json_copy(pose) : json_object();
            json_object_set_new(work->groups, at, json_pack("[s,o]", id, pose));
            json_object_set_new(work->taken, id, json_true());
            free(wanted);
            free(id);
        }
        json_t *group = json_object_get(work->groups, at);
        if (below)
            json_object_set(below, "parent", json_array_get(group, 0));
        if (known)
            break;
        below = json_array_get(group, 1);
    }
    return json_string_value(json_array_get(json_object_get(work->groups, parent), 0));
}

/* False if no pose of its own would do. */
static bool take_in(const rehoming *work, const char *id, const json_t *values, mat4 above)
{
    if (is_identity(above))
        return true;
    mat4 matrix;
    read_matrix(values, matrix);
    glm_mat4_mul(above, matrix, matrix);
    float vectors[3][3];
    if (is_moved(work, id) || !pose_of_matrix(matrix, vectors[0], vectors[1], vectors[2]))
        return false;
    for (int i = 0; i < 3; i++)
        patch_set(work->deletion->steps, id, "transform", vector_names[i], vector_json(vectors[i]));
    return true;
}

static void rehome(const doc_deletion *deletion, const char *id, const json_t *values, void *context)
{
    const rehoming *work = context;
    const char *parent = parent_in(values);
    if (!deleted_values(work, parent))
        return;
    mat4 above;
    const char *next = climb(work, parent, above);
    if (take_in(work, id, values, above)) {
        problems_add(deletion->found, LOG_WARNING,
                     "%s/transform/parent: \"%s\" is deleted, so this stays where it is and no longer moves with it",
                     id, parent);
    } else {
        next = group_for(work, parent);
        problems_add(deletion->found, LOG_WARNING,
                     "%s/transform/parent: \"%s\" is deleted, but this is animated or stretched in its frame, so the "
                     "new group \"%s\" keeps that",
                     id, parent, next);
    }
    /* Null is set, where unsetting would let a template's parent show through. */
    patch_set(deletion->steps, id, "transform", "parent", next ? json_string(next) : json_null());
}

void deletion_unparent(const doc_deletion *deletion)
{
    rehoming work = {deletion, doc_world(deletion->doc), json_object(), json_object()};
    deletion_visit_referrers(deletion, deletion->ids, rehome, &work);
    const char *parent;
    json_t *group;
    json_object_foreach (work.groups, parent, group)
        patch_create(deletion->steps, json_string_value(json_array_get(group, 0)),
                     json_pack("{s:O}", "transform", json_array_get(group, 1)));
    json_decref(work.groups);
    json_decref(work.taken);
}
