#include "physics/spool.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"

enum { MOST_SECONDS = 120, USUAL_BYTES = 64 << 20, LEAST_FRAMES = 8 };

struct spool {
    physics_take take;
    uint32_t body_count, joint_count, most_frames;
    physics_frame *frames;
    char *records; /* pages that are not reached yet cost nothing */
    size_t used, room;
};

static size_t bytes_of(const physics_frame *frame)
{
    return frame->body_count * sizeof *frame->bodies + frame->joint_count * sizeof *frame->joints +
           frame->contact_count * sizeof *frame->contacts;
}

static void free_records(void *block)
{
    free(((spool *)block)->records);
}

/* With its entities still to be filled in. */
static spool *spool_of(int64_t first_frame, double fps, uint32_t body_count, uint32_t joint_count, size_t room)
{
    spool *self = shared_create(sizeof *self, free_records);
    const uint32_t most_frames = (uint32_t)ceil(MOST_SECONDS * fps) + LEAST_FRAMES;
    scrim_entity *entities = shared_attach(self, (body_count + joint_count) * sizeof *entities);
    physics_frame *frames = shared_attach(self, most_frames * sizeof *frames);
    *self = (spool){{frames, .bodies = entities, .joints = entities + body_count, first_frame, fps},
                    body_count,
                    joint_count,
                    most_frames,
                    frames,
                    memory_resize(NULL, room),
                    .room = room};
    return self;
}

spool *spool_create(const physics_setup *setup)
{
    spool *self = spool_of(setup->first_frame, setup->fps, (uint32_t)setup->bodies.count, (uint32_t)setup->joints.count,
                           USUAL_BYTES);
    scrim_entity *next = (scrim_entity *)self->take.bodies;
    ARRAY_EACH (each, setup->bodies)
        *next++ = each->entity;
    ARRAY_EACH (each, setup->joints)
        *next++ = each->entity;
    return self;
}

static const void *keep(spool *self, const void *records, size_t size)
{
    char *kept = self->records + self->used;
    if (size)
        memcpy(kept, records, size);
    self->used += size;
    return kept;
}

static void append(spool *self, const physics_frame *frame)
{
    physics_frame *kept = &self->frames[self->take.frame_count];
    *kept = *frame;
    kept->bodies = keep(self, frame->bodies, frame->body_count * sizeof *frame->bodies);
    kept->joints = keep(self, frame->joints, frame->joint_count * sizeof *frame->joints);
    kept->contacts = keep(self, frame->contacts, frame->contact_count * sizeof *frame->contacts);
    self->take.showing = self->take.frame_count++;
}

static spool *newer_half(const spool *old, size_t next_bytes)
{
    const size_t room = MAX((size_t)USUAL_BYTES, LEAST_FRAMES * next_bytes);
    uint32_t first = old->take.frame_count;
    for (size_t kept = 0; first > old->take.frame_count / 2 && (kept += bytes_of(&old->frames[first - 1])) <= room / 2;)
        first--;
    spool *self = spool_of(old->take.first_frame + first, old->take.fps, old->body_count, old->joint_count, room);
    memcpy((void *)self->take.bodies, old->take.bodies, (old->body_count + old->joint_count) * sizeof(scrim_entity));
    for (; first < old->take.frame_count; first++)
        append(self, &old->frames[first]);
    return self;
}

void spool_add(spool **self, const physics_frame *frame)
{
    spool *old = *self;
    if (old->take.frame_count == old->most_frames || old->used + bytes_of(frame) > old->room) {
        *self = newer_half(old, bytes_of(frame));
        shared_release(old);
    }
    append(*self, frame);
}

physics_take spool_take(const spool *self)
{
    return self->take;
}
