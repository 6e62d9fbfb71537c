#include "read/index.h"

#include "base/memory.h"

const index_key *index_key_of(const media_index *index, int64_t frame)
{
    int32_t low = 0, high = index->key_count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (index->keys[middle].first_frame <= frame)
            low = middle;
        else
            high = middle;
    }
    return &index->keys[low];
}

int64_t index_stored_frame(const asset *source, int64_t frame)
{
    if (source->kind == ASSET_SEQUENCE)
        return index_key_of(source->index, frame)->first_frame;
    return CLAMP(frame, 0, source->frame_count - 1);
}
