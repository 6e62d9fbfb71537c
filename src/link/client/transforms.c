/* Transforms in bulk, which pass through no JSON. */
#include "client/client.h"

#include "base/shared.h"

static bool are_given(const scrim_link *link, const char *const *ids, const void *transforms, size_t count,
                      scrim_status *status)
{
    return link_is_given(link, status) &&
           (!count || (ids && transforms) || status_fail(status, "the ids or the transforms are null"));
}

bool scrim_link_stream_transforms(scrim_link *link, const char *const *ids, const scrim_link_transform *transforms,
                                  size_t count, scrim_status *status)
{
    if (!are_given(link, ids, transforms, count, status))
        return false;
    if (count > LINK_LARGEST_MESSAGE / sizeof(link_pose))
        return status_fail(status, "%zu transforms are too many for one message", count);
    for (size_t i = 0; i < count; i++)
        if (!link_transform_is_finite(&transforms[i]))
            return status_fail(status, "%s/transform: a number is not finite", ids[i] ? ids[i] : "");
    link_pose *poses = shared_create(count * sizeof *poses, NULL), *last = poses;
    uint64_t subject = 0; /* the same for the same entities, so that these replace any that are still unsent */
    for (size_t i = 0; i < count; i++) {
        const local_entity *moved = replica_find(&link->copy, ids[i]);
        if (!moved || moved->identity < 0)
            continue;
        *last++ = (link_pose){(uint64_t)moved->identity, 0, transforms[i]};
        subject = (subject ^ subject >> 29 ^ (uint64_t)moved->identity) * UINT64_C(0x9E3779B97F4A7C15);
    }
    link_message message = {LINK_TRANSFORMS, subject, .data = (unsigned char *)poses,
                            .size = (size_t)(last - poses) * sizeof *poses, .owner = poses};
    return connection_send(link->line, link->state.visit, message, status);
}

static void read_vector(const json_t *component, const char *field, float numbers[3])
{
    for (size_t i = 0; i < 3; i++)
        numbers[i] = (float)json_number_value(json_array_get(json_object_get(component, field), i));
}

bool scrim_link_get_transforms(scrim_link *link, const char *const *ids, scrim_link_transform *transforms, size_t count,
                               scrim_status *status)
{
    if (!are_given(link, ids, transforms, count, status))
        return false;
    for (size_t i = 0; i < count; i++) {
        const local_entity *subject = link_entity(link, ids[i], status);
        if (!subject)
            return false;
        const link_pose *pose = key_map_get(&link->copy.poses, (uint64_t)subject->identity);
        if (pose) {
            transforms[i] = pose->transform;
            continue;
        }
        json_t *component = reading_component(link, subject, "transform");
        if (!component)
            return status_fail(status, "%s/transform: the entity has no such component", ids[i]);
        read_vector(component, "position", transforms[i].position);
        read_vector(component, "rotation", transforms[i].rotation);
        read_vector(component, "scale", transforms[i].scale);
        json_decref(component);
    }
    return true;
}
