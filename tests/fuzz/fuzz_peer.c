/* What a server says to the link's client: state if it begins with a brace, and otherwise binary. */
#include "kit.h"

#include "client/replica.h"
#include "link/blobs.h"

static void read_binary(const uint8_t *bytes, size_t size, news *arrived)
{
    scrim_status status;
    link_message heard;
    blob content;
    if (!link_message_parse(bytes, size, &heard, &status))
        return;
    if (heard.kind == LINK_TRANSFORMS)
        news_add_poses(arrived, heard.data, heard.size / sizeof(link_pose));
    else if (blob_parse(&heard, &content, &status) && heard.kind == LINK_MESH)
        blob_mesh_bytes(&content.head, &status);
}

typedef struct client {
    replica copy;
    news waiting;
    int heard;
} client;

static bool hear(void *context, const uint8_t *bytes, size_t size)
{
    client *self = context;
    scrim_status status;
    news arrived = {0};
    bool good = true;
    text_buffer text = {0};
    text_add_bytes(&text, (const char *)bytes, size);
    if (size && *bytes == '{')
        good = news_parse(&arrived, text.data, size, &status);
    else
        read_binary(bytes, size, &arrived);
    free(text.data);
    if (good)
        news_merge(&self->waiting, &arrived);
    news_finish(&arrived);
    if (++self->heard % 3 != 1) { /* so that some are merged before they are taken */
        replica_take(&self->copy, &self->waiting, self->waiting.welcome);
        news_finish(&self->waiting);
        self->waiting = (news){0};
    }
    return good;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    client self = {0};
    fuzz_each_message(data, size, hear, &self);
    news_finish(&self.waiting);
    replica_finish(&self.copy);
    return 0;
}
