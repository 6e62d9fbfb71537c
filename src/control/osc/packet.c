#include "osc/packet.h"

#include <lo/lo.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/shared.h"
#include "base/text.h"
#include "bytes.h"

enum { DEEPEST_BUNDLE = 16, BUNDLE_HEAD_BYTES = 16, MOST_ARGUMENTS = 256 };

static const char bundle_mark[8] = "#bundle";

static double seconds_of(lo_timetag tag)
{
    return tag.sec ? tag.sec + tag.frac / 0x1p32 : 0;
}

double osc_now(void)
{
    lo_timetag now;
    lo_timetag_now(&now);
    return seconds_of(now);
}

/* `value` is only aligned to four bytes. */
static bool read_number(char type, const void *value, message_argument *argument)
{
    lo_arg copy = {0};
    size_t size = strchr("hd", type) ? 8 : strchr("ifc", type) ? 4 : 0;
    if (size)
        memcpy(&copy, value, size);
    *argument = (message_argument){.whole = type != LO_FLOAT && type != LO_DOUBLE};
    argument->number = type == LO_FLOAT    ? copy.f
                       : type == LO_DOUBLE ? copy.d
                       : type == LO_INT64  ? (double)copy.h
                       : size              ? (double)copy.i
                                           : type == LO_TRUE;
    return size || type == LO_TRUE || type == LO_FALSE;
}

static const message *convert(const char *address, const char *types, lo_message parsed)
{
    message_argument arguments[MOST_ARGUMENTS];
    char colors[MOST_ARGUMENTS][sizeof "#rrggbbaa"];
    size_t count = 0;
    lo_arg **values = lo_message_get_argv(parsed);
    for (size_t i = 0; types[i]; i++) {
        const void *value = values[i];
        if (types[i] == 'r') {
            snprintf(colors[i], sizeof colors[i], "#%08x", bytes_32(value));
            arguments[count++] = (message_argument){colors[i]};
        } else if (types[i] == LO_STRING || types[i] == LO_SYMBOL) {
            if (!text_is_utf8(value, strlen(value)))
                return NULL;
            arguments[count++] = (message_argument){value};
        } else if (read_number(types[i], value, &arguments[count]) && !isfinite(arguments[count++].number)) {
            return NULL;
        }
    }
    return message_create(&(message){MESSAGE_OSC, .address = address, .arguments = arguments, .argument_count = count});
}

/* Whether each blob lies inside the message. liblo reads a blob's size before it knows that there is one. */
static bool blobs_fit(const char *types, const uint8_t *bytes, size_t at, size_t size)
{
    for (; *types && at <= size; types++) {
        if (*types == LO_BLOB && (size - at < 4 || bytes_32(bytes + at) > size))
            return false;
        at += *types == LO_BLOB         ? 4 + (bytes_32(bytes + at) + 3) / 4 * 4
              : strchr("sS", *types)    ? strnlen((const char *)bytes + at, size - at) / 4 * 4 + 4
              : strchr("hdt", *types)   ? 8
              : strchr("ifcmr", *types) ? 4
                                        : 0;
    }
    return at <= size;
}

static const message *read_message(const uint8_t *bytes, size_t size)
{
    const char *address = (const char *)bytes;
    size_t length = strnlen(address, size), types_at = length / 4 * 4 + 4;
    if (length == size || *address != '/' || !text_is_utf8(address, length))
        return NULL;
    if (types_at == size) /* old senders leave out an empty list of types */
        return message_create(&(message){MESSAGE_OSC, .address = address});
    const char *types = address + types_at;
    size_t type_count = strnlen(types, size - types_at);
    if (*types != ',' || type_count == size - types_at || type_count > MOST_ARGUMENTS ||
        !blobs_fit(types + 1, bytes, types_at + type_count / 4 * 4 + 4, size))
        return NULL;

    /* liblo has no colours, but a MIDI message is four bytes in order too. */
    char *copy = memcpy(memory_resize(NULL, size), bytes, size);
    for (char *color = copy + types_at; (color = strchr(color, 'r'));)
        *color = LO_MIDI;
    lo_message parsed = lo_message_deserialise(copy, size, NULL);
    free(copy);
    if (!parsed)
        return NULL;
    const message *made = convert(address, types + 1, parsed);
    lo_message_free(parsed);
    return made;
}

static bool read_element(const uint8_t *bytes, size_t size, double due, int depth, osc_parts *parts)
{
    if (!size || size % 4)
        return false;
    if (size < BUNDLE_HEAD_BYTES || memcmp(bytes, bundle_mark, sizeof bundle_mark) != 0) {
        const message *content = read_message(bytes, size);
        if (content)
            ARRAY_PUSH(*parts, (osc_part){content, due});
        return content != NULL;
    }
    due = fmax(due, seconds_of((lo_timetag){bytes_32(bytes + 8), bytes_32(bytes + 12)}));
    for (size_t at = BUNDLE_HEAD_BYTES; at < size;) {
        size_t length = bytes_32(bytes + at);
        at += 4;
        if (depth == DEEPEST_BUNDLE || length > size - at || !read_element(bytes + at, length, due, depth + 1, parts))
            return false;
        at += length;
    }
    return true;
}

bool osc_packet_read(const uint8_t *bytes, size_t size, osc_parts *parts)
{
    bool good = read_element(bytes, size, 0, 0, parts);
    if (!good)
        osc_parts_clear(parts);
    return good;
}

void osc_parts_clear(osc_parts *parts)
{
    ARRAY_EACH (each, *parts)
        shared_release(each->content);
    parts->count = 0;
}

void *osc_packet_write(const message *content, size_t *size)
{
    lo_message built = lo_message_new();
    for (size_t i = 0; i < content->argument_count; i++) {
        const message_argument *each = &content->arguments[i];
        if (each->text)
            lo_message_add_string(built, each->text);
        else if (!each->whole || fabs(each->number) >= 0x1p63)
            lo_message_add_float(built, (float)each->number);
        else if (each->number >= INT32_MIN && each->number <= INT32_MAX)
            lo_message_add_int32(built, (int32_t)each->number);
        else
            lo_message_add_int64(built, (int64_t)each->number);
    }
    void *bytes = lo_message_serialise(built, content->address, NULL, size);
    lo_message_free(built);
    return bytes;
}
