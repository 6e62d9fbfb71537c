/* After its length, a stream is a row of elements. Each is a literal, or a copy of earlier output. The low two bits of
 * its first byte, the tag, say which: 0 is a literal, and 1, 2 and 3 are copies with offsets of 11, 16 and 32 bits. */
#include "video/unsnap.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

#include "base/memory.h"

#define LONG_LITERAL 60 /* from here up, the tag gives only the size of the length */
#define LONGEST_COPY 64
#define PIECE_BYTES 16
#define MOVE_BYTES 32 /* a short element is moved as two pieces, of which the excess is overwritten later */

/* The stream and its output, each with its position and end. */
typedef struct streams {
    const uint8_t *in, *in_end;
    uint8_t *out, *out_start, *out_end;
} streams;

/* What a tag says. */
typedef struct tag_facts {
    uint16_t length;
    uint16_t offset_high; /* the bits of the offset that are in the tag */
    uint16_t offset_mask; /* of the two bytes that follow it */
    uint16_t least;       /* the least offset at which such a move will do */
} tag_facts;

#define KIND(tag) ((tag)&3)
#define LENGTH(tag) (KIND(tag) == 1 ? 4 + ((tag) >> 2 & 7) : 1 + ((tag) >> 2))
#define IS_SHORT(tag) (KIND(tag) != 3 && LENGTH(tag) <= MOVE_BYTES)
#define OFFSET_MASK(tag) (!IS_SHORT(tag) || KIND(tag) == 0 ? 0 : KIND(tag) == 1 ? 0xFF : 0xFFFF)
#define LEAST(tag) (IS_SHORT(tag) && KIND(tag) == 0 ? 0 : MIN(LENGTH(tag), PIECE_BYTES))
#define FACTS(tag) [tag] = {LENGTH(tag), KIND(tag) == 1 ? (tag) >> 5 << 8 : 0, OFFSET_MASK(tag), LEAST(tag)}
#define FACTS_4(tag) FACTS(tag), FACTS((tag) + 1), FACTS((tag) + 2), FACTS((tag) + 3)
#define FACTS_16(tag) FACTS_4(tag), FACTS_4((tag) + 4), FACTS_4((tag) + 8), FACTS_4((tag) + 12)
#define FACTS_64(tag) FACTS_16(tag), FACTS_16((tag) + 16), FACTS_16((tag) + 32), FACTS_16((tag) + 48)

static const tag_facts facts_of[256] = {FACTS_64(0), FACTS_64(64), FACTS_64(128), FACTS_64(192)};

static void move_piece(uint8_t *to, const uint8_t *from)
{
    uint8_t piece[PIECE_BYTES];
    memcpy(piece, from, sizeof piece);
    memcpy(to, piece, sizeof piece);
}

/* Takes elements for as long as they are short and far from the ends. Whether the next is a literal cannot be
 * predicted, so that is settled with masks, and the only branches are those that leave. */
static void take_short_elements(streams *at)
{
    const uint8_t *in = at->in, *in_end = at->in_end, *out_start = at->out_start, *out_end = at->out_end;
    uint8_t *out = at->out;
    while (in_end - in > MOVE_BYTES && out_end - out >= MOVE_BYTES) {
        size_t tag = *in, kind = KIND(tag);
        tag_facts facts = facts_of[tag];
        size_t offset = facts.offset_high | (AV_RL16(in + 1) & facts.offset_mask);
        if (offset < facts.least || offset > (size_t)(out - out_start))
            break;
        size_t if_literal = -(size_t)(kind == 0);
        const uint8_t *from = kind ? out - offset : in + 1;
        move_piece(out, from);
        move_piece(out + PIECE_BYTES, from + PIECE_BYTES);
        out += facts.length;
        in += 1 + kind + ((1 + (tag >> 2)) & if_literal);
    }
    at->in = in;
    at->out = out;
}

static bool take_number(streams *at, size_t size, size_t *number)
{
    if ((size_t)(at->in_end - at->in) < size)
        return false;
    *number = 0;
    for (size_t i = 0; i < size; i++)
        *number |= (size_t)*at->in++ << 8 * i;
    return true;
}

static bool take_literal(streams *at, size_t tag)
{
    size_t last = tag >> 2;
    if ((last >= LONG_LITERAL && !take_number(at, last - LONG_LITERAL + 1, &last)) ||
        last >= (size_t)(at->in_end - at->in) || last >= (size_t)(at->out_end - at->out))
        return false;
    memcpy(at->out, at->in, last + 1);
    at->in += last + 1;
    at->out += last + 1;
    return true;
}

static bool take_copy(streams *at, size_t tag)
{
    size_t offset, length = facts_of[tag].length, room = (size_t)(at->out_end - at->out), done = 0;
    if (!take_number(at, KIND(tag) == 3 ? 4 : KIND(tag), &offset))
        return false;
    offset |= facts_of[tag].offset_high;
    if (offset == 0 || offset > (size_t)(at->out - at->out_start) || length > room)
        return false;
    uint8_t *out = at->out;
    /* A copy may overlap its own output, and then repeats it, so no piece may be longer than the offset. */
    if (offset >= sizeof(uint64_t) && room >= LONGEST_COPY)
#pragma GCC unroll 8
        for (; done < LONGEST_COPY; done += sizeof(uint64_t))
            memcpy(out + done, out + done - offset, sizeof(uint64_t));
    for (; done < length; done++)
        out[done] = *(out + done - offset);
    at->out += length;
    return true;
}

static bool take_length(streams *at, size_t *length)
{
    *length = 0;
    for (int shift = 0; shift < 32 && at->in < at->in_end; shift += 7) {
        *length |= (size_t)(*at->in & 0x7F) << shift;
        if (*at->in++ < 0x80)
            return true;
    }
    return false;
}

bool unsnap(const uint8_t *from, size_t size, uint8_t *to, size_t room, size_t *made)
{
    streams at = {.in = from, .in_end = from + size, .out = to, .out_start = to};
    if (!take_length(&at, made) || *made > room)
        return false;
    at.out_end = to + *made;
    for (take_short_elements(&at); at.in < at.in_end; take_short_elements(&at)) {
        size_t tag = *at.in++;
        if (!(KIND(tag) ? take_copy(&at, tag) : take_literal(&at, tag)))
            return false;
    }
    return at.out == at.out_end;
}
