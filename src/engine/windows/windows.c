#include "engine/windows.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "show/output.h"
#include "windows/buttons.h"
#include "windows/frame_box.h"
#include "windows/placement.h"

/* How long a key may wait to be noticed. */
static const int64_t poll_ns = 4 * NS_PER_MS;

struct windows {
    const desktop *place;
    engine *running;
    char *title;
    frame_box frames;
    bell frame_ready;
    display_watch displays;
    monitor displays_guard; /* against the threads that copy the list */
    bool displays_hinted;   /* SDL has had a display event */
    placed_windows list;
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
    display_watch_open(&self->displays);
    monitor_init(&self->displays_guard);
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
        placed_window_finish(each);
    ARRAY_FREE(self->list);
    display_watch_close(&self->displays);
    monitor_finish(&self->displays_guard);
    buttons_finish(&self->steering);
    frame_box_finish(&self->frames);
    bell_finish(&self->frame_ready);
    free(self->title);
    free(self);
}

void windows_copy_displays(windows *self, display_list *displays)
{
    displays->count = 0;
    monitor_lock(&self->displays_guard);
    ARRAY_EACH (each, self->displays.displays)
        ARRAY_PUSH(*displays, *each);
    monitor_unlock(&self->displays_guard);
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

static placed_window *window_for(windows *self, scrim_entity view)
{
    ARRAY_EACH (each, self->list)
        if (each->shown.view.bits == view.bits)
            return each;
    ARRAY_PUSH(self->list, (placed_window){{view, self->place}});
    return &ARRAY_LAST(self->list);
}

/* Every window is placed before any is painted, so that none waits to leave a display that has gone. */
static void show_frames(windows *self, const logger *log)
{
    const frame_set *set = frame_box_current(&self->frames);
    const scrim_world *world = engine_snapshot(self->running);
    for (size_t i = self->list.count; i-- > 0;) {
        if (!wants_window(world, set, self->list.items[i].shown.view)) {
            placed_window_finish(&self->list.items[i]);
            ARRAY_SWAP_REMOVE(self->list, i);
        }
    }
    const placer with = {&self->displays, &self->list, world, self->title, log};
    ARRAY_EACH (frame, set->views)
        if (wants_window(world, set, frame->view))
            placed_window_update(window_for(self, frame->view), &with, frame->shown);
    ARRAY_EACH (frame, set->views)
        if (wants_window(world, set, frame->view))
            window_show(&window_for(self, frame->view)->shown, frame->shown);
    buttons_follow_show(&self->steering, world, log);
    shared_release(world);
}

static placed_window *window_with_id(const windows *self, uint32_t id)
{
    ARRAY_EACH (each, self->list)
        if (each->shown.handle && SDL_GetWindowID(each->shown.handle) == id)
            return each;
    return NULL;
}

/* One that waits for its display counts. */
static bool any_open(const windows *self)
{
    ARRAY_EACH (each, self->list)
        if (!each->given_up)
            return true;
    return false;
}

/* SDL has one pointer for all windows. */
static void hide_pointer_on_displays(const windows *self)
{
    SDL_Window *under = SDL_GetMouseFocus();
    const placed_window *pointed = under ? window_with_id(self, SDL_GetWindowID(under)) : NULL;
    bool hidden = pointed && pointed->filling;
    ARRAY_EACH (each, self->list)
        hidden |= !under && each->filling; /* so that it does not flash as it enters */
    SDL_ShowCursor(hidden ? SDL_DISABLE : SDL_ENABLE);
}

static void focus_on_click(const windows *self, const SDL_MouseButtonEvent *click)
{
    const placed_window *clicked = window_with_id(self, click->windowID);
    if (clicked && clicked->filling)
        SDL_SetWindowInputFocus(clicked->shown.handle);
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
    placed_window *focus = window_with_id(self, key->windowID);
    SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_SPACE && (!now->moving || has_breaks_or_cues(self)))
        engine_send(self->running, &(show_input){.command.verb = VERB_GO}, 1, false);
    else if (code == SDLK_SPACE || code == SDLK_p)
        engine_send(self->running, &(show_input){.command.verb = now->moving ? VERB_PAUSE : VERB_PLAY}, 1, false);
    else if (code == SDLK_ESCAPE)
        engine_send(self->running, &(show_input){INPUT_PANIC, .on = !(key->keysym.mod & KMOD_SHIFT)}, 1, false);
    else if (code == SDLK_f && focus)
        placed_window_toggle(focus);
}

static bool handle_window_event(const windows *self, const SDL_WindowEvent *event)
{
    placed_window *subject = window_with_id(self, event->windowID);
    if (subject && (event->event == SDL_WINDOWEVENT_EXPOSED || event->event == SDL_WINDOWEVENT_SIZE_CHANGED))
        window_show(&subject->shown, NULL);
    if (!subject || event->event != SDL_WINDOWEVENT_CLOSE)
        return true;
    placed_window_close(subject);
    return any_open(self);
}

bool windows_update(windows *self, const logger *log)
{
    bell_wait_until(&self->frame_ready, clock_now_ns() + poll_ns);
    monitor_lock(&self->displays_guard);
    const bool rearranged = display_watch_update(&self->displays, self->displays_hinted);
    monitor_unlock(&self->displays_guard);
    self->displays_hinted = false;
    if (frame_box_take(&self->frames) || rearranged)
        show_frames(self, log);
    bool open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        buttons_handle(&self->steering, &event, log);
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            handle_key(self, &event.key);
        else if (event.type == SDL_WINDOWEVENT)
            open &= handle_window_event(self, &event.window);
        else if (event.type == SDL_MOUSEBUTTONDOWN)
            focus_on_click(self, &event.button);
        self->displays_hinted |= event.type == SDL_DISPLAYEVENT;
    }
    hide_pointer_on_displays(self);
    return open;
}
