/* GET thumbnail?path=PATH&at=SECONDS is a JPEG, or a PNG where there is transparency. GET peaks?path=PATH&part=N is the
 * Nth half minute of a waveform, a byte for each hundredth of a second; in parts, so that no request takes long. */
#include "editor/routes.h"

#include "base/shared.h"
#include "editor/media/inspector.h"
#include "media/encoder.h"
#include "media/excerpt.h"
#include "media/still.h"
#include "render/renderer.h"
#include "show/schedule.h"
#include "show/thumbnail.h"

enum { JPEG_QUALITY = 80, PEAKS_PER_SECOND = 100, PEAKS_PER_PART = 30 * PEAKS_PER_SECOND };

static const int thumbnail_box[2] = {320, 108};
static const double latest_number = 1e7;

typedef struct moment {
    double seconds;
    rational fps;
} moment;

/* A missing one is 0. False after replying. */
static bool read_number(const exchange *asked, const char *name, double *number)
{
    const char *text = exchange_parameter(asked, name);
    json_t *given = text ? json_loads(text, JSON_DECODE_ANY, NULL) : json_integer(0);
    *number = json_number_value(given);
    const bool good = json_is_number(given) && *number >= 0 && *number <= latest_number;
    json_decref(given);
    if (!good)
        exchange_refuse(asked, 400, "\"%s\" must be a number from 0 to %.0f", name, latest_number);
    return good;
}

static bool write_frame(inspection *work, const asset *file, const picture *frame)
{
    frame_plan plan = {0};
    const uint32_t pass = thumbnail_compose(&plan, file, frame, thumbnail_box);
    renderer *drawing = renderer_create(&(renderer_desc){.threads = 1, .backend = BACKEND_CPU});
    renderer_draw(drawing, &plan);
    const picture *small = renderer_result(drawing, pass);
    work->type = frame->opaque ? "image/jpeg" : "image/png";
    const bool good = frame->opaque ? still_write_jpeg(small, JPEG_QUALITY, &work->body, &work->status)
                                    : encoder_png(small, &work->body, &work->status);
    renderer_destroy(drawing);
    plan_finish(&plan);
    return good;
}

static bool write_thumbnail(inspection *work)
{
    const moment *at = work->details;
    const asset *file = inspection_asset(work);
    bool good = file && (file->kind != ASSET_SOUND || status_fail(&work->status, "it has no picture"));
    const picture *frame =
        good ? excerpt_frame(file, thumbnail_frame(file, at->seconds, at->fps), &work->status) : NULL;
    good = frame && write_frame(work, file, frame);
    shared_release(file);
    return good;
}

void editor_route_thumbnail(exchange *asked)
{
    moment at;
    if (!read_number(asked, "at", &at.seconds))
        return;
    const scrim_world *world = engine_snapshot(asked->running);
    at.fps = show_fps(world);
    shared_release(world);
    char *question = text_format("thumbnail %a %a", at.seconds, rational_to_double(at.fps));
    inspector_reply(asked, question, write_thumbnail, &at);
    free(question);
}

static bool write_peaks(inspection *work)
{
    const int64_t *part = work->details;
    const asset *file = inspection_asset(work);
    uint8_t peaks[PEAKS_PER_PART];
    const bool good =
        file && excerpt_peaks(file, PEAKS_PER_SECOND, *part * PEAKS_PER_PART, peaks, sizeof peaks, &work->status);
    work->type = "application/octet-stream";
    if (good)
        text_add_bytes(&work->body, peaks, sizeof peaks);
    shared_release(file);
    return good;
}

void editor_route_peaks(exchange *asked)
{
    double number;
    if (!read_number(asked, "part", &number))
        return;
    const int64_t part = (int64_t)number;
    char *question = text_format("peaks %lld", (long long)part);
    inspector_reply(asked, question, write_peaks, &part);
    free(question);
}
