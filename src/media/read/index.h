/* What probing leaves for decoding: where each frame is. It lives as long as its asset. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#include "media/pattern.h"
#include "plan/asset.h"

#define NO_FRAME (-1)

typedef enum index_access {
    ACCESS_IMAGE,   /* each picture is a file */
    ACCESS_DIRECT,  /* a packet is just the bytes at its position, so no demuxer is needed */
    ACCESS_DEMUXED, /* a packet is recognised by its position and size as the demuxer gives it */
} index_access;

typedef struct index_packet {
    int64_t position;
    int32_t size;
    int32_t frame; /* or NO_FRAME, if it is decoded only for the sake of others */
} index_packet;

/* A place at which decoding can start. It serves the frames up to the next one's first. */
typedef struct index_key {
    int64_t timestamp; /* to ask the demuxer for; in a sequence, the file's number */
    int32_t packet, first_frame;
} index_key;

typedef struct media_index {
    index_access access;
    const index_packet *packets; /* in decoding order */
    const index_key *keys;
    int32_t packet_count, key_count, largest_packet;
    int32_t longest_group; /* the most frames that one key serves */
    bool independent;      /* any frame can be decoded alone, at no extra cost */
    bool counted;          /* packets do not say when they are shown, so pictures are numbered as they come out */

    int64_t file_size;
    const AVInputFormat *container;
    int stream;
    double video_start; /* of frame 0, in seconds on the container's clock */
    const AVCodec *codec;
    AVCodecParameters *parameters;
    name_pattern pattern; /* of a sequence */

    size_t frame_bytes; /* of a decoded picture */
} media_index;

const index_key *index_key_of(const media_index *index, int64_t frame);
/* The frame that is decoded to show `frame`: itself, unless it is out of range or its file is missing from a sequence.
 */
int64_t index_stored_frame(const asset *source, int64_t frame);
