#include "traffic/wording.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>

#include "doc/json.h"
#include "midi/msc.h"
#include "osc/values.h"

enum { LONGEST_TEXT = 200, MOST_ARGUMENTS = 16, MOST_HEX_BYTES = 24 };
enum { NOTE_OFF = 0x80, NOTE_ON = 0x90, CONTROLLER = 0xB0, PROGRAM = 0xC0 };

/* Of the printable character that the bytes begin with, or 0. */
static size_t character_size(const uint8_t *bytes, size_t size)
{
    const size_t wanted = *bytes < 0x80 ? 1 : *bytes < 0xE0 ? 2 : *bytes < 0xF0 ? 3 : 4;
    return *bytes >= ' ' && *bytes != 0x7F && wanted <= size && text_is_utf8((const char *)bytes, wanted) ? wanted : 0;
}

static void add_printable(text_buffer *text, const void *given, size_t size)
{
    const uint8_t *bytes = given;
    size_t at = 0;
    while (at < MIN(size, LONGEST_TEXT)) {
        const size_t length = character_size(bytes + at, size - at);
        if (length)
            text_add_bytes(text, bytes + at, length);
        else
            text_add_format(text, "\\x%02X", bytes[at]);
        at += MAX(length, 1);
    }
    text_add(text, at < size ? "…" : "");
}

static void describe_osc(const message *heard, text_buffer *text)
{
    add_printable(text, heard->address, strlen(heard->address));
    for (size_t i = 0; i < MIN(heard->argument_count, MOST_ARGUMENTS); i++) {
        char number[OSC_NUMBER_TEXT];
        const char *word = osc_argument_text(&heard->arguments[i], number),
                   *quote = heard->arguments[i].text ? "\"" : "";
        text_add_format(text, " %s", quote);
        add_printable(text, word, strlen(word));
        text_add(text, quote);
    }
    text_add(text, heard->argument_count > MOST_ARGUMENTS ? " …" : "");
}

/* Its status without the channel, or 0 if it is cut short. */
static int midi_kind(const message *heard)
{
    const int kind = heard->size ? heard->bytes[0] & 0xF0 : 0;
    if (heard->size < (kind == PROGRAM ? 2 : 3))
        return 0;
    return kind == NOTE_ON && !heard->bytes[2] ? NOTE_OFF : kind;
}

static void describe_midi(const message *heard, text_buffer *text)
{
    const uint8_t *bytes = heard->bytes;
    const int kind = midi_kind(heard), channel = kind ? (bytes[0] & 15) + 1 : 0;
    msc_command command;
    if (kind == NOTE_ON) {
        text_add_format(text, "Note %d on, velocity %d, channel %d", bytes[1], bytes[2], channel);
    } else if (kind == NOTE_OFF) {
        text_add_format(text, "Note %d off, channel %d", bytes[1], channel);
    } else if (kind == CONTROLLER) {
        text_add_format(text, "Controller %d at %d, channel %d", bytes[1], bytes[2], channel);
    } else if (kind == PROGRAM) {
        text_add_format(text, "Program %d, channel %d", bytes[1], channel);
    } else if (msc_read(bytes, heard->size, &command) == MIDI_READ) {
        msc_describe(&command, text);
    } else {
        for (size_t i = 0; i < MIN(heard->size, MOST_HEX_BYTES); i++)
            text_add_format(text, "%s%02X", i ? " " : "", bytes[i]);
        text_add(text, heard->size > MOST_HEX_BYTES ? " …" : "");
    }
}

static void describe_dmx(const sighting *seen, text_buffer *text)
{
    text_add_format(text, "Universe %d%s", seen->heard->universe,
                    !seen->heard->size ? " is no longer sent"
                    : seen->is_first   ? " is heard"
                                       : "");
    for (size_t i = 0; i < MIN(seen->change_count, TRAFFIC_LISTED_CHANNELS); i++)
        text_add_format(text, "%s %d at %d", i ? "," : ": channel", seen->changes[i].channel, seen->changes[i].to);
    if (seen->change_count > TRAFFIC_LISTED_CHANNELS)
        text_add_format(text, ", and %zu more", seen->change_count - TRAFFIC_LISTED_CHANNELS);
}

static void describe_timecode(const timecode_reading *reading, text_buffer *text)
{
    const timecode label = timecode_label((int64_t)reading->frames, reading->rate);
    text_add_format(text, "%02d:%02d:%02d%c%02d at %.4g fps%s", label.hours, label.minutes, label.seconds,
                    reading->rate == TIMECODE_30_DROP ? ';' : ':', label.frames, timecode_fps(reading->rate, false),
                    reading->running ? "" : ", standing");
}

void sighting_describe(const sighting *seen, text_buffer *text)
{
    const message *heard = seen->heard;
    if (heard->kind == MESSAGE_OSC) {
        describe_osc(heard, text);
    } else if (heard->kind == MESSAGE_MIDI) {
        describe_midi(heard, text);
    } else if (heard->kind == MESSAGE_DMX) {
        describe_dmx(seen, text);
    } else if (heard->kind == MESSAGE_TIMECODE) {
        describe_timecode(&heard->reading, text);
    } else {
        if (heard->port)
            text_add_format(text, "Port %d: ", heard->port);
        add_printable(text, heard->bytes, heard->size);
    }
}

void sighting_describe_sender(const sighting *seen, text_buffer *text)
{
    const net_address *from = &seen->sender;
    const bool is_v4 = from->any.sa_family == AF_INET;
    char digits[INET6_ADDRSTRLEN];
    if (seen->heard->host)
        add_printable(text, seen->heard->host, strlen(seen->heard->host));
    else if (inet_ntop(from->any.sa_family, is_v4 ? (const void *)&from->v4.sin_addr : &from->v6.sin6_addr, digits,
                       sizeof digits))
        text_add(text, digits);
}

/* Null if JSON cannot say it. */
static json_t *argument_json(const message_argument *given)
{
    char number[OSC_NUMBER_TEXT];
    if (given->text)
        return json_string(given->text);
    return isfinite(given->number) ? doc_json_number(strtod(osc_argument_text(given, number), NULL)) : NULL;
}

/* A lone number is a button's press or a fader's level, and a trigger with no arguments takes any but 0. */
static json_t *osc_trigger(const message *heard)
{
    if (text_starts_with(heard->address, "/scrim/"))
        return NULL;
    const bool is_level = heard->argument_count == 1 && !heard->arguments->text && heard->arguments->number != 0 &&
                          (!heard->arguments->whole || heard->arguments->number == 1);
    json_t *arguments = heard->argument_count && !is_level ? json_array() : NULL;
    for (size_t i = 0; arguments && i < MIN(heard->argument_count, MOST_ARGUMENTS); i++) {
        json_t *each = argument_json(&heard->arguments[i]);
        json_array_append_new(arguments, each ? each : json_null());
    }
    return json_pack("{s:{s:s, s:o*}}", "when.osc", "address", heard->address, "arguments", arguments);
}

static json_t *midi_trigger(const message *heard)
{
    const int kind = midi_kind(heard);
    const char *field = kind == NOTE_ON      ? "note"
                        : kind == CONTROLLER ? "controller"
                        : kind == PROGRAM    ? "program"
                                             : NULL;
    return field
               ? json_pack("{s:{s:i, s:i}}", "when.midi", "channel", (heard->bytes[0] & 15) + 1, field, heard->bytes[1])
               : NULL;
}

static json_t *udp_trigger(const message *heard)
{
    const size_t size = message_size_without_line_end(heard->bytes, heard->size);
    if (size && memchr(heard->bytes, 0, size))
        return NULL;
    return json_pack("{s:{s:i, s:s%}}", "when.udp", "port", heard->port, "text", size ? (const char *)heard->bytes : "",
                     size);
}

/* Of the channel that moved the most. */
static json_t *dmx_trigger(const sighting *seen)
{
    if (seen->is_first || !seen->change_count)
        return NULL;
    const level_change *most = seen->changes;
    for (size_t i = 1; i < MIN(seen->change_count, TRAFFIC_LISTED_CHANNELS); i++)
        if (abs(seen->changes[i].to - seen->changes[i].from) > abs(most->to - most->from))
            most = &seen->changes[i];
    return json_pack("{s:{s:i, s:i, s:s}}", "when.dmx", "universe", seen->heard->universe, "channel", most->channel,
                     "on", most->to > most->from ? "rising" : "falling");
}

json_t *sighting_trigger(const sighting *seen)
{
    const message *heard = seen->heard;
    return seen->fate == FATE_MALFORMED  ? NULL
           : heard->kind == MESSAGE_OSC  ? osc_trigger(heard)
           : heard->kind == MESSAGE_MIDI ? midi_trigger(heard)
           : heard->kind == MESSAGE_UDP  ? udp_trigger(heard)
           : heard->kind == MESSAGE_DMX  ? dmx_trigger(seen)
                                         : NULL;
}
