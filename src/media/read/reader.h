/* Fetches an asset's packets by their number in its index. */
#pragma once

#include "read/index.h"
#include "read/input.h"

/* Set `source`; the rest starts as zero. The file is opened by the first read. */
typedef struct reader {
    const asset *source;
    input *file;
    AVBufferPool *buffers;
    uint8_t *palette; /* the last that the demuxer gave, which it does only once */
    int32_t demuxed;  /* the packet that the demuxer gives next, or -1 if that is not known */
} reader;

/* Replaces what `packet` holds. Packets are cheap in order, and from a key. In a sequence they are its files. */
bool reader_read(reader *self, int32_t number, AVPacket *packet, scrim_status *status);
void reader_finish(reader *self);
