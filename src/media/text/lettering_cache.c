#include "media/lettering_cache.h"

#include <assert.h>
#include <string.h>

#include "base/shared.h"
#include "base/thread.h"
#include "text/letterer.h"

enum { DEFAULT_BUDGET_BYTES = 128 << 20, MOST_UNLISTED = 64 };

static const int64_t font_look_ns = 500 * NS_PER_MS;

typedef enum sheet_state { SHEET_WAITING, SHEET_DRAWING, SHEET_DONE } sheet_state;

/* One text. It is a shared block for the sake of its count, and changes under the cache's lock. */
typedef struct sheet {
    lettering_need need; /* with strings of its own */
    uint64_t listed;     /* the number of the last list that had it */
    sheet_state state;
    lettering_ink ink;
    const char *failure;
} sheet;

/* What an owner shows on a canvas of one size. */
typedef struct stand {
    uint64_t owner[2];
    int canvas[2];
    uint64_t asked; /* the number of the list */
    sheet *shown, *awaited;
} stand;

struct lettering_cache {
    lettering_cache_desc desc;
    thread *worker;
    ARRAY(stand) stands;

    monitor guard; /* of all below */
    ARRAY(sheet *) sheets;
    uint64_t list_number;
    bool closing;
};

lettering_cache *lettering_cache_create(const lettering_cache_desc *desc)
{
    lettering_cache *self = NEW(lettering_cache);
    self->desc = *desc;
    self->desc.budget_bytes = desc->budget_bytes ? desc->budget_bytes : DEFAULT_BUDGET_BYTES;
    monitor_init(&self->guard);
    return self;
}

static void drop_stands_before(lettering_cache *self, uint64_t list_number)
{
    for (size_t i = self->stands.count; i-- > 0;) {
        if (self->stands.items[i].asked < list_number) {
            shared_release(self->stands.items[i].shown);
            shared_release(self->stands.items[i].awaited);
            ARRAY_SWAP_REMOVE(self->stands, i);
        }
    }
}

void lettering_cache_destroy(lettering_cache *self)
{
    if (!self)
        return;
    thread_close(self->worker, &self->guard, &self->closing);
    drop_stands_before(self, UINT64_MAX);
    ARRAY_EACH (each, self->sheets)
        shared_release(*each);
    ARRAY_FREE(self->sheets);
    ARRAY_FREE(self->stands);
    monitor_finish(&self->guard);
    free(self);
}

static size_t bytes_of(const sheet *drawn)
{
    const picture *pixels = drawn->ink.pixels;
    return pixels ? picture_packed_size(pixels->format, pixels->width, pixels->height) : 0;
}

/* ---- The worker ---- */

static sheet *next_to_draw(const lettering_cache *self)
{
    sheet *soonest = NULL;
    size_t listed_bytes = 0;
    ARRAY_EACH (each, self->sheets) {
        listed_bytes += (*each)->listed == self->list_number ? bytes_of(*each) : 0;
        if ((*each)->state == SHEET_WAITING && (!soonest || (*each)->need.due_seconds < soonest->need.due_seconds))
            soonest = *each;
    }
    return soonest && (soonest->need.due_seconds <= 0 || listed_bytes < self->desc.budget_bytes) ? soonest : NULL;
}

/* It lets go of the lock meanwhile. A sheet is never dropped while it is being drawn. */
static void draw_sheet(lettering_cache *self, letterer *drawing, sheet *taken)
{
    lettering_need need = taken->need;
    taken->state = SHEET_DRAWING;
    monitor_unlock(&self->guard);
    lettering_ink ink = {0};
    scrim_status status;
    bool good = letterer_draw(drawing, &need, &ink, &status);
    monitor_lock(&self->guard);
    shared_release(taken->ink.pixels);
    taken->ink = ink;
    taken->failure = good ? NULL : shared_attach_text(taken, status.message);
    taken->state = SHEET_DONE;
    monitor_wake_all(&self->guard);
}

/* It lets go of the lock meanwhile. Each text stays up until it has been drawn again. */
static void follow_fonts(lettering_cache *self, letterer *drawing)
{
    monitor_unlock(&self->guard);
    const bool changed = letterer_follow_fonts(drawing);
    monitor_lock(&self->guard);
    for (size_t i = 0; changed && i < self->sheets.count; i++)
        self->sheets.items[i]->state = SHEET_WAITING;
}

static void work(void *context)
{
    lettering_cache *self = context;
    letterer *drawing = letterer_create(self->desc.show_folder, self->desc.log);
    monitor_lock(&self->guard);
    while (!self->closing) {
        follow_fonts(self, drawing);
        sheet *next = next_to_draw(self);
        if (next)
            draw_sheet(self, drawing, next);
        else if (!self->closing)
            monitor_wait_until(&self->guard, clock_now_ns() + font_look_ns);
    }
    monitor_unlock(&self->guard);
    letterer_destroy(drawing);
}

/* ---- The list ---- */

static sheet *find_sheet(const lettering_cache *self, const lettering_need *need)
{
    ARRAY_EACH (each, self->sheets)
        if (lettering_same(&(*each)->need, need))
            return *each;
    return NULL;
}

static void finish_sheet(void *block)
{
    shared_release(((sheet *)block)->ink.pixels);
}

static sheet *add_sheet(lettering_cache *self, const lettering_need *need)
{
    sheet *added = shared_create(sizeof *added, finish_sheet);
    added->need = *need;
    added->need.name = shared_attach_text(added, need->name);
    added->need.style.text = shared_attach_text(added, need->style.text);
    added->need.style.font = shared_attach_text(added, need->style.font);
    ARRAY_PUSH(self->sheets, added);
    return added;
}

/* The latest list first, and within it the soonest. */
static int compare_worth(const void *a, const void *b, const void *context)
{
    (void)context;
    const sheet *first = *(sheet *const *)a, *second = *(sheet *const *)b;
    int order = COMPARE(second->listed, first->listed);
    return order ? order : COMPARE(first->need.due_seconds, second->need.due_seconds);
}

/* Returns whether any that stays is waiting. */
static bool drop_sheets(lettering_cache *self)
{
    memory_sort(self->sheets.items, self->sheets.count, sizeof *self->sheets.items, compare_worth, NULL);
    size_t kept = 0, bytes = 0, unlisted = 0;
    bool waiting = false;
    ARRAY_EACH (each, self->sheets) {
        sheet_state state = (*each)->state;
        bytes += bytes_of(*each);
        if ((*each)->listed == self->list_number || state == SHEET_DRAWING ||
            (state == SHEET_DONE && bytes <= self->desc.budget_bytes && ++unlisted <= MOST_UNLISTED)) {
            self->sheets.items[kept++] = *each;
            waiting |= state == SHEET_WAITING;
        } else {
            shared_release(*each);
        }
    }
    self->sheets.count = kept;
    return waiting;
}

void lettering_cache_expect(lettering_cache *self, const lettering_need *needs, size_t count)
{
    if (!self->worker && !count)
        return;
    if (!self->worker)
        self->worker = thread_start("scrim-text", THREAD_NORMAL, work, self);
    monitor_lock(&self->guard);
    drop_stands_before(self, self->list_number++);
    for (size_t i = 0; i < count; i++) {
        sheet *wanted = find_sheet(self, &needs[i]);
        wanted = wanted ? wanted : add_sheet(self, &needs[i]);
        if (wanted->listed != self->list_number || needs[i].due_seconds < wanted->need.due_seconds)
            wanted->need.due_seconds = needs[i].due_seconds;
        wanted->listed = self->list_number;
    }
    if (drop_sheets(self))
        monitor_wake_all(&self->guard);
    monitor_unlock(&self->guard);
}

/* ---- Standing in ---- */

static stand *stand_for(lettering_cache *self, const lettering_need *need)
{
    ARRAY_EACH (each, self->stands)
        if (memcmp(each->owner, need->owner, sizeof each->owner) == 0 &&
            memcmp(each->canvas, need->canvas, sizeof each->canvas) == 0)
            return each;
    ARRAY_PUSH(self->stands, (stand){{need->owner[0], need->owner[1]}, {need->canvas[0], need->canvas[1]}});
    return &ARRAY_LAST(self->stands);
}

static void replace(sheet **held, sheet *with)
{
    shared_retain(with);
    shared_release(*held);
    *held = with;
}

/* A text that changes on every frame is always late, so each is shown when it comes, though another is wanted by then.
 */
static void follow(stand *place, sheet *wanted)
{
    if (wanted->state == SHEET_DONE)
        replace(&place->shown, wanted);
    else if (place->awaited && place->awaited->state == SHEET_DONE)
        replace(&place->shown, place->awaited);
    else if (place->awaited && place->awaited->state == SHEET_DRAWING)
        return;
    replace(&place->awaited, wanted);
}

frame_state lettering_cache_get(lettering_cache *self, const lettering_need *need, int64_t deadline_ns,
                                lettering_ink *ink, scrim_status *status)
{
    monitor_lock(&self->guard);
    sheet *wanted = find_sheet(self, need);
    assert(wanted);
    while (wanted->state != SHEET_DONE && deadline_ns && monitor_wait_until(&self->guard, deadline_ns))
        continue;
    stand *place = stand_for(self, need);
    place->asked = self->list_number;
    follow(place, wanted);
    *ink = place->shown ? place->shown->ink : (lettering_ink){0};
    shared_retain(ink->pixels);
    frame_state state = wanted->state != SHEET_DONE ? FRAME_LATE : wanted->failure ? FRAME_FAILED : FRAME_READY;
    if (state == FRAME_FAILED)
        status_set(status, "%s/text: %s", need->name, wanted->failure);
    monitor_unlock(&self->guard);
    return state;
}
