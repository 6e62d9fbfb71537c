#include "engine/windows.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "show/output.h"
#include "windows/buttons.h"
#include "windows/frame_box.h"
#include "windows/window.h"

/* How long a key may wait to be noticed. */
static const int64_t poll_ns = 4 * NS_PER_MS;

struct windows {
    const desktop *place;
    engine *running;
    char *title;
    frame_box frames;
    bell frame_ready;
    ARRAY(window) list;
    buttons steering;
};

static void take_frame(void *context, const show_run *run, const view_picture *views, size_t count, bool stale)
{
    (void)stale;
    windows *self = context;
    frame_box_put(&self->frames, run, views, count);
    bell_ring(&self->frame_ready);
}

static void send_button(void *running, show_input *input)
{
    engine_send(running, input, 1, false);
}

windows *windows_create(const desktop *place, engine *running, const char *title)
{
    windows *self = NEW(windows);
    self->place = place;
    self->running = running;
    self->title = text_copy(title);
    self->steering = (buttons){send_button, running};
    frame_box_init(&self->frames);
    bell_init(&self->frame_ready);
    engine_listen(running,
                  (engine_listener){.drawn = take_frame, .context = self, .needs_pixels = !desktop_shares_gl(place)});
    return self;
}

void windows_destroy(windows *self)
{
    if (!self)
        return;
    ARRAY_EACH (each, self->list)
        window_close(each);
    ARRAY_FREE(self->list);
    buttons_finish(&self->steering);
    frame_box_finish(&self->frames);
    bell_finish(&self->frame_ready);
    free(self->title);
    free(self);
}

static output_kind kind_of(const scrim_world *world, scrim_entity view)
{
    return GET(world, view, output) ? GET(world, view, output)->kind : OUTPUT_WINDOW;
}

static bool wants_window(const scrim_world *world, const frame_set *set, scrim_entity view)
{
    ARRAY_EACH (each, set->views)
        if (each->view.bits == view.bits)
            return kind_of(world, view) == OUTPUT_WINDOW || kind_of(world, view) == OUTPUT_DISPLAY;
    return false;
}

static window *window_for(windows *self, const scrim_world *world, const view_picture *frame, const logger *log)
{
    ARRAY_EACH (each, self->list)
        if (each->view.bits == frame->view.bits)
            return each;
    ARRAY_PUSH(self->list, (window){frame->view, self->place});
    char *title = text_format("%s - %s - Scrim", ecs_name_of(world, frame->view), self->title);
    scrim_status status;
    if (!window_open(&ARRAY_LAST(self->list), title, frame->shown, kind_of(world, frame->view) == OUTPUT_DISPLAY,
                     &status))
        log_say(log, LOG_WARNING, "%s: %s", ecs_name_of(world, frame->view), status.message);
    free(title);
    return &ARRAY_LAST(self->list);
}

static void show_frames(windows *self, const logger *log)
{
    const frame_set *set = frame_box_current(&self->frames);
    const scrim_world *world = engine_snapshot(self->running);
    for (size_t i = self->list.count; i-- > 0;) {
        if (!wants_window(world, set, self->list.items[i].view)) {
            window_close(&self->list.items[i]);
            ARRAY_SWAP_REMOVE(self->list, i);
        }
    }
    ARRAY_EACH (frame, set->views)
        if (wants_window(world, set, frame->view))
            window_show(window_for(self, world, frame, log), frame->shown);
    buttons_follow_show(&self->steering, world, log);
    shared_release(world);
}

static window *window_with_id(const windows *self, uint32_t id)
{
    ARRAY_EACH (each, self->list)
        if (each->handle && SDL_GetWindowID(each->handle) == id)
            return each;
    return NULL;
}

static bool any_open(const windows *self)
{
    ARRAY_EACH (each, self->list)
        if (each->handle)
            return true;
    return false;
}

/* Without any, GO could do nothing to a show that is playing, so Space pauses it, as in any player. */
static bool has_breaks_or_cues(const windows *self)
{
    const scrim_world *world = engine_snapshot(self->running);
    bool any = scrim_component_count(world, COMPONENT(section_break)) || scrim_component_count(world, COMPONENT(cue));
    shared_release(world);
    return any;
}

static void handle_key(const windows *self, const SDL_KeyboardEvent *key)
{
    const frame_set *now = frame_box_current(&self->frames);
    const window *focus = window_with_id(self, key->windowID);
    SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_SPACE && (!now->moving || has_breaks_or_cues(self)))
        engine_send(self->running, &(show_input){.command.verb = VERB_GO}, 1, false);
    else if (code == SDLK_SPACE || code == SDLK_p)
        engine_send(self->running, &(show_input){.command.verb = now->moving ? VERB_PAUSE : VERB_PLAY}, 1, false);
    else if (code == SDLK_ESCAPE)
        engine_send(self->running, &(show_input){INPUT_PANIC, .on = !(key->keysym.mod & KMOD_SHIFT)}, 1, false);
    else if (code == SDLK_f && focus)
        window_toggle_full_screen(focus);
}

static bool handle_window_event(const windows *self, const SDL_WindowEvent *event)
{
    window *subject = window_with_id(self, event->windowID);
    if (subject && (event->event == SDL_WINDOWEVENT_EXPOSED || event->event == SDL_WINDOWEVENT_SIZE_CHANGED))
        window_show(subject, NULL);
    if (!subject || event->event != SDL_WINDOWEVENT_CLOSE)
        return true;
    window_close(subject);
    return any_open(self);
}

bool windows_update(windows *self, const logger *log)
{
    bell_wait_until(&self->frame_ready, clock_now_ns() + poll_ns);
    if (frame_box_take(&self->frames))
        show_frames(self, log);
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        buttons_handle(&self->steering, &event, log);
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            handle_key(self, &event.key);
        else if (event.type == SDL_WINDOWEVENT)
            open &= handle_window_event(self, &event.window);
    }
    return open;
}
