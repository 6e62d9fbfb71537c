#include "libav.h"

#include <dlfcn.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

#include "base/headroom.h"
#include "base/memory.h"
#include "media/probe.h"

void media_silence_libraries(void)
{
    av_log_set_level(AV_LOG_QUIET);
    /* libsrt has a log of its own, which FFmpeg leaves on. It is there only if FFmpeg was built with it. */
    void (*set_srt_level)(int level);
    void *found = dlsym(RTLD_DEFAULT, "srt_setloglevel");
    memcpy(&set_srt_level, &found, sizeof found);
    if (found)
        set_srt_level(0);
}

void libav_set_status(scrim_status *status, int error, const char *what)
{
    /* FFmpeg's own codes are four letters. The small ones are errno's, and all but these two are the machine's fault.
     */
    if (error > -4096 && error != AVERROR(EINVAL) && error != AVERROR(EPERM)) {
        errno = AVUNERROR(error);
        status_set_errno(status, "%s", what);
    } else if (error == AVERROR_EOF) {
        status_set(status, "%s: the file is cut short", what);
    } else if (error == AVERROR_INVALIDDATA || error == AVERROR(EPERM)) {
        status_set(status, "%s: the file is damaged or incomplete", what);
    } else {
        status_set(status, "%s: %s", what, av_err2str(error));
    }
}

void *libav_must(void *allocated)
{
    if (!allocated)
        headroom_exhausted("memory");
    return allocated;
}

static int refuse_to_open(AVFormatContext *format, AVIOContext **io, const char *url, int flags, AVDictionary **options)
{
    (void)format, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EACCES);
}

void libav_confine(AVFormatContext *format)
{
    format->io_open = refuse_to_open;
    format->protocol_whitelist = libav_must(av_strdup("none"));
}

struct SwsContext *libav_scaler_create(const AVFrame *from, const AVFrame *to, int threads)
{
    bool full_from = from->color_range == AVCOL_RANGE_JPEG, full_to = to->color_range == AVCOL_RANGE_JPEG;
    bool from_rgb = av_pix_fmt_desc_get(from->format)->flags & AV_PIX_FMT_FLAG_RGB;
    bool halves_chroma = from_rgb && av_pix_fmt_desc_get(to->format)->log2_chroma_w;
    const struct {
        const char *name;
        int value;
    } options[] = {
        {"srcw", from->width},
        {"srch", from->height},
        {"src_format", from->format},
        {"src_range", full_from},
        {"dstw", from->width},
        {"dsth", from->height},
        {"dst_format", to->format},
        {"dst_range", full_to},
        {"threads", threads},
        {"sws_flags", SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP},
    };
    struct SwsContext *scaler = libav_must(sws_alloc_context());
    for (size_t i = 0; i < COUNT_OF(options); i++)
        av_opt_set_int(scaler, options[i].name, options[i].value, 0);
    if (halves_chroma)
        av_opt_set_int(scaler, "dst_h_chr_pos", 0, 0);
    if (sws_init_context(scaler, NULL, NULL) < 0) {
        sws_freeContext(scaler);
        return NULL;
    }
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(scaler, matrix, full_from, matrix, full_to, 0, 1 << 16, 1 << 16);
    return scaler;
}
