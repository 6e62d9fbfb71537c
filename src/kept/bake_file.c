#include "kept/bake_file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/shared.h"
#include "kept/file.h"

enum { FORMAT_VERSION = 1 };
static const char magic[8] = {'S', 'C', 'R', 'I', 'M', 'B', 'A', 'K'};

typedef struct header {
    char magic[8];
    uint32_t version, frame_count, body_count, joint_count;
    double fps;
    uint64_t digest;
    char engine[BAKE_LONGEST_ENGINE + 1];
} header;

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(header) == 56 && sizeof(body_record) == 84 &&
                  sizeof(joint_record) == 56 && sizeof(contact_record) == 32,
              "records are used where they lie in the file");

void bake_file_begin(text_buffer *file, const bake_data *head)
{
    header written = {
        .version = FORMAT_VERSION, head->frame_count, head->body_count, head->joint_count, head->fps, head->digest};
    memcpy(written.magic, magic, sizeof magic);
    memcpy(written.engine, head->engine, sizeof written.engine);
    text_add_bytes(file, &written, sizeof written);
}

static void add_records(text_buffer *file, const void *records, size_t bytes)
{
    if (bytes)
        text_add_bytes(file, records, bytes);
}

void bake_file_add(text_buffer *file, const physics_frame *frame)
{
    text_add_bytes(file, &frame->contact_count, sizeof frame->contact_count);
    add_records(file, frame->bodies, frame->body_count * sizeof *frame->bodies);
    add_records(file, frame->joints, frame->joint_count * sizeof *frame->joints);
    add_records(file, frame->contacts, frame->contact_count * sizeof *frame->contacts);
}

static bool is_sound(const physics_frame *frame, const physics_frame *first)
{
    bool sound = true;
    for (uint32_t i = 0; sound && i < frame->body_count; i++)
        sound = body_record_is_sound(&frame->bodies[i]) &&
                !((frame->bodies[i].flags ^ first->bodies[i].flags) & BODY_SIMULATED);
    for (uint32_t i = 0; sound && i < frame->joint_count; i++)
        sound = joint_record_is_sound(&frame->joints[i]);
    for (uint32_t i = 0; sound && i < frame->contact_count; i++)
        sound = contact_record_is_sound(&frame->contacts[i], frame->body_count);
    return sound;
}

typedef struct cursor {
    const char *at;
    size_t left;
} cursor;

/* Null if they are not all there. */
static const void *take(cursor *from, uint64_t count, size_t size)
{
    const char *taken = from->at;
    if (!taken || count > from->left / size)
        return from->at = NULL;
    from->at += count * size;
    from->left -= count * size;
    return taken;
}

typedef struct owned_bake {
    bake_data data;
    char *bytes;
} owned_bake;

static void finish_bake(void *block)
{
    free(((owned_bake *)block)->bytes);
}

static bool read_header(cursor *from, bake_data *data, scrim_status *status)
{
    const header *head = take(from, 1, sizeof *head);
    if (!head || memcmp(head->magic, magic, sizeof magic) != 0)
        return status_fail(status, "it is not a bake");
    if (head->version > FORMAT_VERSION)
        return status_fail(status, "it is a bake from a newer Scrim, of version %u", head->version);
    if (!head->version || head->frame_count < 2 || head->frame_count > BAKE_MOST_FRAMES + 1 || !head->body_count ||
        !(head->fps > 0 && head->fps <= 1000) || head->engine[BAKE_LONGEST_ENGINE] ||
        !text_is_utf8(head->engine, strlen(head->engine)))
        return status_fail(status, "the bake's header is damaged");
    if (head->frame_count > from->left / sizeof(body_record))
        return status_fail(status, "the bake is cut short");
    *data = (bake_data){NULL, head->frame_count, head->body_count, head->joint_count, head->fps, head->digest};
    memcpy(data->engine, head->engine, sizeof data->engine);
    return true;
}

static bool read_frames(cursor *from, bake_data *data, scrim_status *status)
{
    physics_frame *frames = shared_attach(data, data->frame_count * sizeof *frames);
    data->frames = frames;
    for (uint32_t i = 0; i < data->frame_count; i++) {
        physics_frame *frame = &frames[i];
        const uint32_t *contact_count = take(from, 1, sizeof *contact_count);
        *frame = (physics_frame){.body_count = data->body_count, data->joint_count, contact_count ? *contact_count : 0};
        frame->bodies = take(from, frame->body_count, sizeof *frame->bodies);
        frame->joints = take(from, frame->joint_count, sizeof *frame->joints);
        frame->contacts = take(from, frame->contact_count, sizeof *frame->contacts);
        if (!frame->bodies || !frame->joints || !frame->contacts)
            return status_fail(status, "the bake is cut short in frame %u", i);
        if (!is_sound(frame, frames))
            return status_fail(status, "frame %u of the bake is damaged", i);
    }
    return !from->left || status_fail(status, "the bake has %zu bytes after its last frame", from->left);
}

const bake_data *bake_file_parse(text_buffer *file, scrim_status *status)
{
    owned_bake *made = shared_create(sizeof *made, finish_bake);
    cursor from = {file->data, file->size};
    made->bytes = file->data;
    *file = (text_buffer){0};
    if (read_header(&from, &made->data, status) && read_frames(&from, &made->data, status))
        return &made->data;
    shared_release(made);
    return NULL;
}

const bake_data *bake_file_read(const char *path, scrim_status *status)
{
    text_buffer file = {0};
    if (!file_read(path, BAKE_MOST_BYTES, &file, status)) {
        free(file.data);
        return NULL;
    }
    const bool intact = kept_file_is_intact(path, &file);
    const bake_data *data = bake_file_parse(&file, status);
    if (!data || intact)
        return data;
    shared_release(data);
    status_set(status, "the bake is damaged: it no longer holds what it was named for");
    return NULL;
}
