#include "commands.h"

#include "base/path.h"
#include "base/process.h"
#include "base/thread.h"
#include "engine/keeper.h"
#include "engine/patchbay.h"
#include "engine/speaker.h"
#include "engine/streams.h"
#include "engine/windows.h"
#include "server/server.h"

enum { DEFAULT_PORT = 7400, DEFAULT_OSC_PORT = 7401 };

/* Everything that is attached to a running show. */
typedef struct rack {
    const options *given;
    const char *path, *address;
    bool editing;
    desktop *place;
    engine *running;
    windows *shown;
    control *desks;
    server *api;
    keeper *kept;
    speaker *heard;
    streams *links;
} rack;

static void send_opening(const rack *self)
{
    if (!self->given->resume)
        keeper_tell_of_crash(self->running, self->path, &self->given->log);
    else if (keeper_resume(self->running, self->path, &self->given->log))
        return;
    engine_send(self->running, &(show_input){.command.verb = self->given->paused ? VERB_SEEK : VERB_PLAY}, 1, false);
}

static void add_status(void *context, json_t *status)
{
    const rack *self = context;
    json_object_set_new(status, "control", control_status(self->desks));
    streams_add_status(self->links, status);
}

static bool open_control(rack *self, scrim_status *status)
{
    const options *given = self->given;
    control_desc desc = {.listen = self->address,
                         .osc_port = given->osc_port < 0 ? DEFAULT_OSC_PORT : (int)given->osc_port,
                         .osc_port_needed = given->osc_port >= 0,
                         .log = given->log};
    self->desks = patchbay_connect(self->running, desc, status);
    return self->desks != NULL;
}

/* What can fail comes before the engine starts, so that a show that cannot run shows and sends nothing. */
static bool open_rack(rack *self, scrim_status *status)
{
    const options *given = self->given;
    send_opening(self);
    if (self->place)
        self->shown = windows_create(self->place, self->running, path_name(self->path));
    if (!open_control(self, status))
        return false;
    const char *token = getenv("SCRIM_TOKEN");
    server_desc served = {.address = self->address,
                          .port = given->port < 0 ? DEFAULT_PORT : (int)given->port,
                          .token = token && *token ? token : NULL,
                          .title = path_name(self->path),
                          .shown = self->shown,
                          .log = given->log,
                          .logged = given->logged,
                          .desks = self->desks,
                          .add_status = add_status,
                          .context = self};
    self->api = server_start(self->running, &served, status);
    if (!self->api)
        return false;
    self->heard = given->no_sound ? NULL : speaker_create(self->running, given->sound_device, given->log);
    self->kept = keeper_create(self->running, self->path, given->log);
    streams_start(self->links, self->running);
    process_never_wait_to_log();
    engine_start(self->running);
    return true;
}

static void close_rack(const rack *self)
{
    server_stop(self->api);
    keeper_destroy(self->kept);
    engine_stop(self->running);
    speaker_destroy(self->heard);
    streams_destroy(self->links);
    control_destroy(self->desks);
    windows_destroy(self->shown);
    engine_destroy(self->running);
    desktop_close(self->place);
}

static void open_browser(const rack *self)
{
    const char *browser = getenv("BROWSER");
    browser = browser && *browser ? browser : self->shown ? "xdg-open" : NULL;
    if (browser && !self->given->headless && !process_launch(browser, server_editor_url(self->api)))
        log_say(&self->given->log, LOG_WARNING, "%s was not found, so open the editor's address in a browser", browser);
}

static void run_until_closed(const rack *self)
{
    if (self->editing)
        open_browser(self);
    log_say(&self->given->log, LOG_INFO, "playing %s on %s; %s", self->path, engine_renderer_name(self->running),
            self->shown ? "Space is GO, P pauses, F fills the screen, and Ctrl-C quits" : "Ctrl-C quits");
    while (!process_interrupted(self->shown ? 0 : NS_PER_SECOND))
        if (self->shown && !windows_update(self->shown, &self->given->log) && !self->editing)
            return;
}

int run_show(const options *given, bool editing)
{
    rack self = {given, given->operands.items[0], "127.0.0.1", editing};
    if (given->listen && !text_equal(given->listen, "localhost"))
        self.address = given->listen;
    if (!server_address_is_valid(self.address))
        return usage_error(given, "--listen needs an address such as 0.0.0.0, not \"%s\"", self.address);
    presenter_desc drawing;
    int result = read_drawing_options(given, &drawing);
    project *opened = result ? NULL : open_show(given, OPEN_LIVE);
    if (!opened)
        return result ? result : EXIT_FAILURE;

    process_hold_interrupts();
    scrim_status status;
    if (!given->headless && !(self.place = desktop_open(&drawing, &status)) && !editing) {
        project_destroy(opened);
        return fail_with(given, &status);
    }
    self.links = streams_create(given->log);
    drawing.inputs = streams_input_supply(self.links);
    self.running = engine_create(opened, &drawing);
    if (open_rack(&self, &status))
        run_until_closed(&self);
    else
        result = fail_with(given, &status);
    close_rack(&self);
    if (project_has_unsaved_edits(opened))
        log_say(&given->log, LOG_INFO, "%s has unsaved edits; they are in its journal for the next play", self.path);
    project_destroy(opened);
    return result;
}

int command_play(const options *given)
{
    return run_show(given, false);
}
