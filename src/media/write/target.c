#include "write/target.h"

#include <libavutil/avstring.h>
#include <strings.h>

#include "base/memory.h"
#include "base/path.h"

#define PRORES_4444 "profile=4:vendor=apl0"

static const struct {
    const char *extension, *muxer, *codec, *alpha_codec;
} containers[] = {
    {".mp4", "mp4", "h264", "h264"},
    {".m4v", "mp4", "h264", "h264"},
    {".mkv", "matroska", "h264", "h264"},
    {".mov", "mov", "prores", "prores4444"},
};

static const target_codec codecs[] = {
    {"h264", ".mp4,.m4v,.mkv,.mov", "libx264", "preset=veryfast:crf=16", AV_PIX_FMT_YUV420P, false, 1},
    {"prores", ".mov,.mkv", "prores_aw", "profile=3:vendor=apl0", AV_PIX_FMT_YUV422P10, false, 1},
    {"prores4444", ".mov,.mkv", "prores_aw", PRORES_4444, AV_PIX_FMT_YUVA444P10, true, 1},
    {"hap", ".mov", "hap", "format=hap", AV_PIX_FMT_RGBA, false, 4},
    {"hap_alpha", ".mov", "hap", "format=hap_alpha", AV_PIX_FMT_RGBA, true, 4},
    {"hap_q", ".mov", "hap", "format=hap_q", AV_PIX_FMT_RGBA, false, 4},
};

bool target_is_raw(const char *path)
{
    return text_equal(path, "-");
}

bool encoder_takes_pictures(const char *path)
{
    return strcasecmp(path_extension(path), ".wav") != 0;
}

bool encoder_takes_sound(const char *path)
{
    target chosen;
    return !target_is_raw(path) && target_choose(&(encoder_desc){.path = path}, &chosen, NULL) && chosen.muxer;
}

static const target_codec *find_codec(const char *name, scrim_status *status)
{
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (strcasecmp(codecs[i].name, name) == 0)
            return &codecs[i];
    text_buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        text_add_format(&known, "%s%s", i ? ", " : "", codecs[i].name);
    status_set(status, "there is no codec \"%s\"; the choices are %s", name, known.data);
    free(known.data);
    return NULL;
}

static bool fit_picture(target_codec *codec, const encoder_desc *desc, scrim_status *status)
{
    int width = desc->width, height = desc->height;
    if (width % codec->side_multiple || height % codec->side_multiple)
        return status_fail(status, "%s needs a width and height that are multiples of %d, and the picture is %d by %d",
                           codec->name, codec->side_multiple, width, height);
    if (codec->format == AV_PIX_FMT_YUV420P && (width % 2 || height % 2))
        codec->format = AV_PIX_FMT_YUV444P; /* H.264 with halved chroma can only have even sides */
    if (text_equal(codec->encoder, "prores_aw") && (width % 2 || height % 2)) {
        /* This encoder is slower, but takes any size, as long as it does not halve the chroma of an odd column. */
        codec->encoder = "prores_ks";
        codec->options = PRORES_4444;
        codec->format = codec->alpha ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
    }
    if (desc->opaque && codec->format == AV_PIX_FMT_YUVA444P10)
        codec->format = AV_PIX_FMT_YUV444P10;
    return true;
}

bool target_choose(const encoder_desc *desc, target *chosen, scrim_status *status)
{
    const char *extension = path_extension(desc->path);
    if (strcasecmp(extension, ".png") == 0) {
        *chosen = (target){.codec = {"png", ".png", "png", "compression_level=1:pred=up",
                                     desc->opaque ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGBA, true, 1}};
        return !desc->codec || status_fail(status, "PNG files cannot hold the codec %s", desc->codec);
    }
    if (!encoder_takes_pictures(desc->path)) {
        *chosen = (target){"wav"};
        return !desc->codec || status_fail(status, "a .wav file cannot hold the codec %s", desc->codec);
    }
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (strcasecmp(extension, containers[i].extension) != 0)
            continue;
        const char *usual = desc->opaque ? containers[i].codec : containers[i].alpha_codec;
        const target_codec *codec = find_codec(desc->codec ? desc->codec : usual, status);
        if (!codec)
            return false;
        if (!av_match_name(extension, codec->extensions))
            return status_fail(status, "a %s file cannot hold %s; use .mov", extension, codec->name);
        *chosen = (target){containers[i].muxer, *codec};
        return fit_picture(&chosen->codec, desc, status);
    }
    return status_fail(
        status,
        "cannot tell what to write to %s: end its name in .mp4, .m4v, .mkv, .mov, .wav or .png, or give - "
        "for raw frames",
        desc->path);
}

bool encoder_check(const char *path, const char *codec, scrim_status *status)
{
    target chosen;
    if (target_is_raw(path))
        return !codec || status_fail(status, "raw frames cannot have the codec %s", codec);
    return target_choose(&(encoder_desc){.path = path, .codec = codec}, &chosen, status);
}
