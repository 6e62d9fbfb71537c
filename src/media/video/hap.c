#include "video/hap.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/macros.h>
#include <string.h>

#include "base/memory.h"
#include "video/unsnap.h"

/* A frame's section type is one of these in its high four bits, and the texture's format in its low four. */
enum { STORED_PLAIN = 0xA, STORED_SNAPPY = 0xB, STORED_CHUNKS = 0xC };
enum { SECTION_INSTRUCTIONS = 1, SECTION_COMPRESSORS, SECTION_SIZES, SECTION_OFFSETS };

static const struct {
    uint32_t tag;
    int texture;
    picture_format format;
} variants[] = {
    {MKTAG('H', 'a', 'p', '1'), 0xB, PICTURE_BC1},
    {MKTAG('H', 'a', 'p', '5'), 0xE, PICTURE_BC3},
    {MKTAG('H', 'a', 'p', 'Y'), 0xF, PICTURE_BC3_YCOCG},
};

typedef struct section {
    const uint8_t *bytes;
    size_t size;
    int type;
} section;

/* What is left to fill of a picture. */
typedef struct room {
    uint8_t *bytes;
    size_t size;
} room;

bool hap_format_of(uint32_t codec_tag, picture_format *format)
{
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (variants[i].tag == codec_tag) {
            *format = variants[i].format;
            return true;
        }
    return false;
}

/* Takes a section off the front of `rest`. */
static bool take_section(section *rest, section *taken)
{
    size_t header = rest->size >= 4 && AV_RL24(rest->bytes) != 0 ? 4 : 8;
    if (rest->size < header)
        return false;
    size_t size = header == 4 ? AV_RL24(rest->bytes) : AV_RL32(rest->bytes + 4);
    if (size > rest->size - header)
        return false;
    *taken = (section){rest->bytes + header, size, rest->bytes[3]};
    rest->bytes += header + size;
    rest->size -= header + size;
    return true;
}

static bool unpack_chunk(section chunk, room *left)
{
    size_t made = chunk.size;
    if (chunk.type == STORED_SNAPPY) {
        if (!unsnap(chunk.bytes, chunk.size, left->bytes, left->size, &made))
            return false;
    } else if (chunk.type == STORED_PLAIN && made <= left->size) {
        memcpy(left->bytes, chunk.bytes, made);
    } else {
        return false;
    }
    left->bytes += made;
    left->size -= made;
    return true;
}

static bool unpack_chunks(section data, room *left)
{
    section instructions, tables[SECTION_OFFSETS + 1] = {0};
    if (!take_section(&data, &instructions) || instructions.type != SECTION_INSTRUCTIONS)
        return false;
    for (section table; take_section(&instructions, &table);)
        if (table.type <= SECTION_OFFSETS)
            tables[table.type] = table;
    section compressors = tables[SECTION_COMPRESSORS], sizes = tables[SECTION_SIZES], offsets = tables[SECTION_OFFSETS];
    if (sizes.size / 4 < compressors.size || (offsets.bytes && offsets.size / 4 < compressors.size))
        return false;
    for (size_t i = 0, at = 0; i < compressors.size; i++) {
        size_t size = AV_RL32(sizes.bytes + 4 * i);
        if (offsets.bytes)
            at = AV_RL32(offsets.bytes + 4 * i);
        if (at > data.size || size > data.size - at ||
            !unpack_chunk((section){data.bytes + at, size, compressors.bytes[i]}, left))
            return false;
        at += size;
    }
    return true;
}

static bool holds(int texture, picture_format format)
{
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (variants[i].format == format)
            return variants[i].texture == texture;
    return false;
}

bool hap_unpack(const uint8_t *bytes, size_t size, picture *into, scrim_status *status)
{
    room left = {into->planes[0], picture_packed_size(into->format, into->width, into->height)};
    section whole = {bytes, size}, frame;
    bool done = take_section(&whole, &frame) && holds(frame.type & 0xF, into->format);
    if (done) {
        frame.type >>= 4;
        done = frame.type == STORED_CHUNKS ? unpack_chunks(frame, &left) : unpack_chunk(frame, &left);
    }
    return (done && left.size == 0) || status_fail(status, "its HAP data is damaged");
}
