/* Bake files record the digest, so a change to what goes into it makes every bake stale. */
#include "physics/digest.h"

#include <string.h>

#include "base/text.h"
#include "ecs/names.h"
#include "show/entities.h"
#include "show/physics/bake.h"

static uint64_t mix(uint64_t digest, uint64_t value)
{
    return text_hash_bytes((uint64_t[]){digest, value}, 2 * sizeof digest);
}

static uint64_t mix_numbers(uint64_t digest, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double number = numbers[i] + 0.0; /* -0 is 0 */
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        digest = mix(digest, bits);
    }
    return digest;
}

#define MIX(digest, ...) mix_numbers(digest, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))
#define XYZ(vector) (vector)[0], (vector)[1], (vector)[2]

static uint64_t mix_matrix(uint64_t digest, const mat4 matrix)
{
    return MIX(digest, XYZ(matrix[0]), XYZ(matrix[1]), XYZ(matrix[2]), XYZ(matrix[3]));
}

uint64_t digest_of_body(const setup_body *body)
{
    const rigid_body *given = &body->given;
    const uint64_t digest =
        MIX(0, given->kind, given->shape, XYZ(given->size), given->mass, given->friction, given->bounce, given->damping,
            given->spin_damping, XYZ(given->velocity), XYZ(given->spin), (double)given->release, XYZ(body->middle),
            XYZ(body->stretch[0]), XYZ(body->stretch[1]), XYZ(body->stretch[2]));
    return mix_matrix(mix_matrix(digest, body->frame), body->parent);
}

uint64_t digest_of_joint(const setup_joint *tie)
{
    const joint *given = &tie->given;
    return mix_matrix(MIX(0, tie->is_cable, tie->body, tie->to, XYZ(tie->point), tie->length, given->kind, given->axis,
                          given->min, given->max, given->motor, given->target, given->strength),
                      tie->frame);
}

/* A sum over its triangles' edges, because readers of one file number the vertices differently. */
static uint64_t digest_of_mesh(const mesh *shape)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < shape->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++) {
            const float *from = shape->positions[shape->triangles[i][corner]];
            const float *to = shape->positions[shape->triangles[i][(corner + 1) % 3]];
            const float edge[] = {from[0] + 0.0F, from[1] + 0.0F, from[2] + 0.0F,
                                  to[0] + 0.0F,   to[1] + 0.0F,   to[2] + 0.0F};
            sum += text_hash_bytes(edge, sizeof edge);
        }
    return sum;
}

static uint64_t mix_start(uint64_t digest, const physics_setup *self, uint64_t *parts)
{
    uint64_t *meshes = memory_zeroed((self->bodies.count + 1) * sizeof *meshes);
    for (size_t i = 0; i < self->bodies.count; i++) {
        const setup_body *body = &self->bodies.items[i];
        size_t first = 0;
        while (self->bodies.items[first].mesh != body->mesh)
            first++;
        meshes[i] = body->mesh && first == i ? digest_of_mesh(body->mesh) : meshes[first];
        *parts = digest_of_body(body);
        digest = MIX(mix(mix(digest, *parts++), meshes[i]), body->above);
    }
    free(meshes);
    ARRAY_EACH (each, self->joints) {
        *parts = digest_of_joint(each);
        digest = mix(digest, *parts++);
    }
    return digest;
}

/* Only changes count, so keys that change nothing do not. */
static uint64_t mix_change(uint64_t digest, int64_t frame, size_t part, uint64_t *parts, uint64_t now)
{
    if (parts[part] == now)
        return digest;
    parts[part] = now;
    return MIX(mix(digest, now), (double)frame, (double)part);
}

uint64_t physics_digest(physics_setup *self, int64_t frames)
{
    const size_t bodies = self->bodies.count, count = bodies + self->joints.count;
    uint64_t *parts = memory_zeroed((count + 1) * sizeof *parts);
    physics_setup_seek(self, 0);
    uint64_t digest =
        MIX(0, (double)frames, self->fps, self->steps, XYZ(self->settings.gravity), self->settings.sleeping);
    digest = mix_start(digest, self, parts);
    bool animated = true;
    for (int64_t frame = 1; animated && frame <= frames; frame++) {
        physics_setup_seek(self, frame);
        animated = false;
        for (size_t i = 0; i < count; i++) {
            const setup_body *body = i < bodies ? &self->bodies.items[i] : NULL;
            const setup_joint *tie = body ? NULL : &self->joints.items[i - bodies];
            if (!(body ? body->animated : tie->animated))
                continue;
            animated = true;
            digest = mix_change(digest, frame, i, parts, body ? digest_of_body(body) : digest_of_joint(tie));
        }
    }
    physics_setup_seek(self, 0);
    free(parts);
    return digest;
}

static bool names_the_same(const bake *given, const physics_setup *setup)
{
    const scrim_entity *bodies = given->bodies.items, *joints = given->joints.items;
    bool same = given->bodies.count == setup->bodies.count && given->joints.count == setup->joints.count;
    for (size_t i = 0; same && i < given->bodies.count; i++)
        same = bodies[i].bits == setup->bodies.items[i].entity.bits;
    for (size_t i = 0; same && i < given->joints.count; i++)
        same = joints[i].bits == setup->joints.items[i].entity.bits;
    return same;
}

bool bake_is_stale(const scrim_world *snapshot, scrim_entity entity)
{
    const bake_data *data = bake_data_of(snapshot, entity);
    const layer *placed = GET(snapshot, entity, layer);
    if (!data || !placed)
        return false;
    const bake *given = GET(snapshot, entity, bake);
    physics_setup *setup = physics_setup_create(snapshot, placed->start - given->offset, NULL);
    const bool fresh =
        setup && names_the_same(given, setup) && physics_digest(setup, data->frame_count - 1) == data->digest;
    physics_setup_destroy(setup);
    return !fresh;
}

void bakes_review(const scrim_world *snapshot, const logger *log)
{
    entity_list bakes = {0};
    entities_with(snapshot, "bake", &bakes);
    ARRAY_EACH (each, bakes)
        if (bake_is_stale(snapshot, *each) && GET(snapshot, *each, layer)->enabled)
            log_say(log, LOG_WARNING, "%s/bake: it is stale, as what was simulated has changed since; bake again",
                    ecs_name_of(snapshot, *each));
    ARRAY_FREE(bakes);
}
