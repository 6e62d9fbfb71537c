#include "probe/orientation.h"

#include <libavutil/intreadwrite.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define TAG_ORIENTATION 0x112
#define TAG_BYTES 12

static const char exif_mark[6] = "Exif\0";

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

asset_orientation orientation_from_matrix(const int32_t matrix[9])
{
    /* The stored x axis is shown along (a, b) and y along (c, d), with y down. */
    int64_t a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
    bool mirrored = a * d < b * c;
    if (mirrored) {
        a = -a;
        b = -b;
    }
    return (asset_orientation){mirrored, llabs(a) >= llabs(b) ? (a >= 0 ? 0 : 2) : (b > 0 ? 1 : 3)};
}

static span part_of(span whole, size_t from, size_t size)
{
    from = MIN(from, whole.size);
    return (span){whole.bytes + from, MIN(size, whole.size - from)};
}

static bool starts_with(span data, const char *mark, size_t size)
{
    return data.size >= size && memcmp(data.bytes, mark, size) == 0;
}

static span exif_of_jpeg(span file)
{
    const uint8_t application_1 = 0xE1, start_of_scan = 0xDA;
    for (size_t at = 2; at + 4 <= file.size && file.bytes[at] == 0xFF && file.bytes[at + 1] != start_of_scan;) {
        size_t size = AV_RB16(file.bytes + at + 2);
        span body = part_of(file, at + 4, size - 2);
        if (file.bytes[at + 1] == application_1 && starts_with(body, exif_mark, sizeof exif_mark))
            return body;
        at += file.bytes[at + 1] == 0xFF ? 1 : 2 + size;
    }
    return part_of(file, 0, 0);
}

static span exif_of_png(span file)
{
    for (size_t at = 8; at + 8 <= file.size; at += 12 + (size_t)AV_RB32(file.bytes + at))
        if (memcmp(file.bytes + at + 4, "eXIf", 4) == 0)
            return part_of(file, at + 8, AV_RB32(file.bytes + at));
    return part_of(file, 0, 0);
}

static span exif_of_webp(span file)
{
    for (size_t at = 12; at + 8 <= file.size; at += 8 + (((size_t)AV_RL32(file.bytes + at + 4) + 1) & ~(size_t)1))
        if (memcmp(file.bytes + at, "EXIF", 4) == 0)
            return part_of(file, at + 8, AV_RL32(file.bytes + at + 4));
    return part_of(file, 0, 0);
}

/* A number in the byte order that the TIFF header names, or 0 past the end. */
static uint32_t tiff_number(span tiff, size_t at, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size && at + size <= tiff.size; i++)
        number = number << 8 | tiff.bytes[at + (tiff.bytes[0] == 'M' ? i : size - 1 - i)];
    return number;
}

asset_orientation orientation_from_image(const uint8_t *bytes, size_t size)
{
    static const asset_orientation by_tag[] = {
        [2] = {true, 0},  [3] = {false, 2}, [4] = {true, 2},  [5] = {true, 3},
        [6] = {false, 1}, [7] = {true, 1},  [8] = {false, 3},
    };
    span file = {bytes, size};
    span tiff = starts_with(file, "\xFF\xD8", 2)  ? exif_of_jpeg(file)
                : starts_with(file, "\x89PNG", 4) ? exif_of_png(file)
                : starts_with(file, "RIFF", 4)    ? exif_of_webp(file)
                                                  : file;
    if (starts_with(tiff, exif_mark, sizeof exif_mark))
        tiff = part_of(tiff, sizeof exif_mark, tiff.size);
    if (!starts_with(tiff, "II*\0", 4) && !starts_with(tiff, "MM\0*", 4))
        return by_tag[1];
    size_t directory = tiff_number(tiff, 4, 4);
    for (size_t i = 0, count = tiff_number(tiff, directory, 2); i < count; i++) {
        size_t tag = directory + 2 + i * TAG_BYTES;
        uint32_t value = tiff_number(tiff, tag + 8, 2);
        if (tiff_number(tiff, tag, 2) == TAG_ORIENTATION && value < COUNT_OF(by_tag))
            return by_tag[value];
    }
    return by_tag[1];
}
