#include "server/server.h"

#include <civetweb.h>
#include <string.h>
#include <strings.h>

#include "access.h"
#include "base/process.h"
#include "base/thread.h"
#include "editor/media/inspector.h"
#include "editor/routes.h"
#include "link/sockets.h"
#include "routes.h"
#include "show/commands.h"
#include "stopping.h"

struct server {
    struct mg_context *context;
    engine *running;
    server_desc desc;
    char *host_name, *token, *editor_url;
    access_rules rules;
    link_sockets *links;
    inspector *files;
};

static const char *const of_edits[] = {"token", "author", "group", "transient", NULL};
static const char *const of_commands[] = {"token", "timeline", NULL};

static const api_route routes[] = {
    {"GET", "entities", 1, route_get_entities},
    {"PATCH", "entities", 1, route_patch_entities, of_edits},
    {"POST", "edit", 2, route_edit, of_edits},
    {"POST", "undo", 1, route_undo, of_edits},
    {"POST", "redo", 1, route_redo, of_edits},
    {"POST", "save", 1, route_save, of_edits},
    {"DELETE", "transient", 1, route_drop_transient, of_edits},
    {"POST", "input", 3, route_input, SCRIM_NAMES("token")},
    {"GET", "status", 1, route_status},
    {"GET", "view", 2, route_view},
    {"GET", "pick", 2, route_pick},
    {"GET", "schema", 1, route_schema},
};

static void dispatch(exchange *asked, const char *path)
{
    const char *name = exchange_part(asked, 0);
    if (text_equal(path, "/"))
        editor_send_page(asked);
    else if (text_equal(name, "editor"))
        editor_dispatch(asked);
    else if (command_exists(name))
        exchange_dispatch(asked,
                          &(api_route){"POST", name, exchange_part(asked, 1) ? 2 : 1, route_command, of_commands}, 1);
    else
        exchange_dispatch(asked, routes, COUNT_OF(routes));
}

static const char *token_of(const exchange *asked)
{
    static const char scheme[] = "Bearer ";
    const char *header = mg_get_header(asked->connection, "Authorization");
    return header && strncasecmp(header, scheme, strlen(scheme)) == 0 ? header + strlen(scheme)
                                                                      : exchange_parameter(asked, "token");
}

typedef struct arrival {
    struct mg_connection *connection;
    bool is_link; /* and may go on to CivetWeb's handshake */
} arrival;

static void answer(void *context)
{
    arrival *came = context;
    struct mg_connection *connection = came->connection;
    const struct mg_request_info *info = mg_get_request_info(connection);
    const server *self = info->user_data;
    exchange asked = {connection, self->running, &self->desc, self->files};
    if (exchange_begin(&asked)) {
        access_claim claim = {mg_get_header(connection, "Host"), mg_get_header(connection, "Origin"), token_of(&asked)};
        const char *reason = NULL;
        int code = access_check(&self->rules, &claim, &reason);
        if (code == 200 && text_equal(info->local_uri_raw, LINK_PATH))
            came->is_link = link_sockets_admit(self->links, &asked);
        else if (code == 200)
            dispatch(&asked, info->local_uri_raw);
        else
            exchange_refuse(&asked, code, "%s", reason);
    }
    exchange_finish(&asked);
}

/* CivetWeb's threads have stacks of 100 KiB, which nested JSON or an encoder can overflow. */
static int handle(struct mg_connection *connection)
{
    arrival came = {connection};
    thread_join(thread_start("scrim-request", THREAD_NORMAL, answer, &came));
    return came.is_link ? 0 : 200; /* any other code says that it has been answered */
}

static char *make_token(scrim_status *status)
{
    unsigned long long random[2];
    return process_random(random, sizeof random, status) ? text_format("%016llx%016llx", random[0], random[1]) : NULL;
}

static bool start_listening(server *self, const char *host, scrim_status *status)
{
    char *ports = text_format("%s:%d", host, self->desc.port);
    /* A thread serves one connection at a time, so there are enough for GO to get past many waiting edits: 48, and
     * one for each link that there can be. */
    const char *options[] = {"listening_ports",
                             ports,
                             "num_threads",
                             "80",
                             "websocket_timeout_ms",
                             "2000",
                             "decode_url",
                             "no",
                             "enable_keep_alive",
                             "yes",
                             "keep_alive_timeout_ms",
                             "5000",
                             "request_timeout_ms",
                             "10000",
                             "tcp_nodelay",
                             "1",
                             NULL};
    self->context = mg_start(&(struct mg_callbacks){.begin_request = handle}, self, options);
    if (self->context)
        link_sockets_listen(self->links, self->context);
    if (!self->context)
        status_set(status, "cannot listen on %s: it is in use, or not this machine's; --port chooses another", ports);
    free(ports);
    return self->context != NULL;
}

/* The log shows a token only if it was made up here, and no browser can open the address that means all of them. */
static void announce_editor(server *self, const char *host, int port)
{
    const bool everywhere = text_equal(host, "0.0.0.0") || text_equal(host, "[::]");
    char *token = exchange_encode(self->token ? self->token : "");
    const char *query = self->token ? "?token=" : "";
    self->editor_url = text_format("http://%s:%d/%s%s", everywhere ? "localhost" : host, port, query, token);
    log_say(&self->desc.log, LOG_INFO, "the editor is at http://%s:%d/%s%s", everywhere ? self->host_name : host, port,
            query, self->desc.token ? "YOUR-TOKEN" : token);
    free(token);
}

server *server_start(engine *running, const server_desc *desc, scrim_status *status)
{
    server *self = NEW(server);
    bool loopback = access_is_loopback(desc->address);
    *self = (server){.running = running, .desc = *desc, .host_name = process_host_name()};
    self->token = desc->token ? text_copy(desc->token) : loopback ? NULL : make_token(status);
    self->links = link_sockets_create(running, &self->desc);
    self->files = inspector_create();
    self->rules = (access_rules){loopback, self->host_name, self->token};
    char *host = strchr(desc->address, ':') ? text_format("[%s]", desc->address) : text_copy(desc->address);
    struct mg_server_port bound;
    if ((self->token || loopback) && start_listening(self, host, status) &&
        mg_get_server_ports(self->context, 1, &bound) == 1) {
        log_say(&desc->log, LOG_INFO, "the API is at http://%s:%d/api/status", host, bound.port);
        if (self->token && !desc->token)
            log_say(&desc->log, LOG_INFO, "its token is %s", self->token);
        announce_editor(self, host, bound.port);
    } else {
        server_stop(self);
        self = NULL;
    }
    free(host);
    return self;
}

void server_stop(server *self)
{
    if (!self)
        return;
    struct mg_server_port bound = {0};
    link_sockets_close(self->links);
    if (self->context) {
        mg_get_server_ports(self->context, 1, &bound);
        stop_listening(self->context, self->desc.address, bound.port);
    }
    link_sockets_destroy(self->links);
    inspector_destroy(self->files);
    free(self->host_name);
    free(self->token);
    free(self->editor_url);
    free(self);
}

const char *server_editor_url(const server *self)
{
    return self->editor_url;
}

bool server_address_is_valid(const char *address)
{
    return access_is_address(address);
}
