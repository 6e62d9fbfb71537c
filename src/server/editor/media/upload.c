/* POST upload?name=NAME stores the body and replies {"path", "reused"}; with &exact, 409 in place of a new name.
 * GET upload-plan?name=NAME&bytes=N only says
 * whether that would work: a browser that is still sending a large file never sees why it was refused. */
#include "editor/routes.h"

#include <civetweb.h>

#include "editor/media/landing.h"

enum { CHUNK_BYTES = 1 << 20 };

static bool receive(exchange *asked, landing *file, int64_t bytes, scrim_status *status)
{
    exchange_invite_body(asked);
    char *chunk = memory_aligned(CHUNK_BYTES);
    bool good = true;
    while (good && file->written < bytes) {
        const int got = mg_read(asked->connection, chunk, CHUNK_BYTES);
        good = got > 0 ? landing_write(file, chunk, (size_t)got, status)
                       : status_fail(status, "the upload broke off after %lld of %lld bytes", (long long)file->written,
                                     (long long)bytes);
    }
    free(chunk);
    asked->body_unread = !good;
    return good;
}

void editor_route_upload(exchange *asked)
{
    const int64_t bytes = mg_get_request_info(asked->connection)->content_length;
    if (bytes < 0 || mg_get_header(asked->connection, "Transfer-Encoding")) {
        exchange_refuse(asked, 411, "an upload needs a Content-Length");
        return;
    }
    landing file;
    scrim_status status;
    bool good =
        landing_plan(&file, engine_show_folder(asked->running), exchange_parameter(asked, "name"), bytes, &status) &&
        (bytes > 0 || status_fail(&status, "it is empty")) && landing_begin(&file, &status) &&
        receive(asked, &file, bytes, &status);
    file.exact = exchange_parameter(asked, "exact") != NULL;
    good = good && landing_commit(&file, &status);
    json_t *reply = good ? json_pack("{s:s, s:b}", "path", file.path, "reused", file.reused) : NULL;
    landing_finish(&file);
    if (good)
        exchange_reply_json(asked, 200, reply, 0);
    else if (file.taken)
        exchange_refuse(asked, 409, "%s", status.message);
    else
        exchange_fail(asked, &status);
}

void editor_route_upload_plan(exchange *asked)
{
    const char *size = exchange_parameter(asked, "bytes");
    int64_t bytes;
    if (!size || !text_to_int(size, &bytes) || bytes < 0) {
        exchange_refuse(asked, 400, "it needs \"bytes\", as a whole number");
        return;
    }
    landing file;
    scrim_status status;
    if (landing_plan(&file, engine_show_folder(asked->running), exchange_parameter(asked, "name"), bytes, &status))
        exchange_reply_json(asked, 200, json_pack("{s:s}", "path", file.path), 0);
    else
        exchange_fail(asked, &status);
    landing_finish(&file);
}
