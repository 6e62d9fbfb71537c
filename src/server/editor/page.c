/* The editor is one file, so that the token in its address is all that a browser needs to load it. */
#include "editor/routes.h"

#include <civetweb.h>
#include <string.h>

extern const char editor_page[]; /* made by editor/build.js */

void editor_send_page(exchange *asked)
{
    static const char headers[] =
        "Cache-Control: no-store\r\nX-Frame-Options: DENY\r\nReferrer-Policy: no-referrer\r\n";
    if (text_equal(mg_get_request_info(asked->connection)->request_method, "GET"))
        exchange_reply_with(asked, 200, "text/html; charset=utf-8", headers, editor_page, strlen(editor_page));
    else
        exchange_refuse(asked, 405, "the editor is at GET /, and the API under /api/");
}
