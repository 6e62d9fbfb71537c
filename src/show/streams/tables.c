/* The tables of `stream` and `input`. */
#include "show/streams.h"

static const scrim_field stream_fields[] = {
    SCRIM_FIELD(output_stream, address, .help = "srt://HOST:PORT, rtmp://HOST/APP/KEY, rtmps://, or udp://HOST:PORT."),
    SCRIM_FIELD(output_stream, listen, .help = "Waits at the address for an SRT or RTMP receiver to call."),
    SCRIM_FIELD(output_stream, bitrate, .initial = "6000", .min = 50, .max = 500000, .unit = "kbit/s",
                .help = "The most that the picture takes."),
    SCRIM_FIELD(output_stream, keyframes, .initial = "1", .max = 20, .unit = "seconds",
                .help = "Between the frames at which a receiver can join. 0 makes every frame one."),
    SCRIM_FIELD(output_stream, preset, .initial = "\"veryfast\"", .choices = stream_preset_names,
                .help = "A slower one gives a better picture for more processor time."),
    SCRIM_FIELD(output_stream, sound, .choices = SCRIM_NAMES("show", "silent", "none"),
                .help = "The show's sound in stereo, a silent track, or no track."),
};

static const char *check_address(const char *text, bool sending, bool listen, scrim_status *status)
{
    stream_address address;
    return !*text || stream_address_read(text, sending, listen, &address, status) ? NULL : "address";
}

static const char *check_stream(const void *value, scrim_status *status)
{
    const output_stream *given = value;
    return check_address(given->address, true, given->listen, status);
}

const scrim_component_desc output_stream_desc =
    SCRIM_COMPONENT(output_stream, .name = "stream", SCRIM_FIELDS(stream_fields), .needs = SCRIM_NAMES("output"),
                    .check = check_stream, .help = "Where and how an output of the kind `stream` is sent.");

static const scrim_field input_fields[] = {
    SCRIM_FIELD(live_input, address, .help = "srt://, rtmp://, rtmps://, udp://, rtsp://, or a camera: /dev/video0."),
    SCRIM_FIELD(live_input, listen, .help = "Waits at the address for an SRT or RTMP sender to call."),
    SCRIM_FIELD(live_input, fit, .choices = SCRIM_NAMES("contain", "cover", "stretch", "pixel"), .live = true,
                .help = "How the picture is placed in the layer's box."),
    SCRIM_FIELD(live_input, timeout, .initial = "1", .min = 0.05, .max = 86400, .unit = "seconds",
                .help = "How long the last frame stays when no other comes."),
    SCRIM_FIELD(live_input, resolution, .optional = true, .min = 1, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .help = "Asked of a camera. Left out, the one that it has."),
    SCRIM_FIELD(live_input, fps, .optional = true, .min = 1, .max = 1000, .unit = "frames a second",
                .help = "Asked of a camera. Left out, its own choice."),
    SCRIM_FIELD(live_input, format, .choices = camera_format_names,
                .help = "Asked of a camera. `auto` is the first that gives the resolution and the rate."),
};

static const char *check_input(const void *value, scrim_status *status)
{
    const live_input *given = value;
    return check_address(given->address, false, given->listen, status);
}

const scrim_component_desc live_input_desc =
    SCRIM_COMPONENT(live_input, .name = "input", SCRIM_FIELDS(input_fields), .implements = SCRIM_ROLES({"source"}),
                    .check = check_input, .help = "Shows the newest frame of a live stream or a camera.");
