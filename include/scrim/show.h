/* Opening, editing and rendering a show. These are in libscrim, not in libscrim-core.
 *
 * One thread at a time may use a show, and shows share nothing. Time passes only in scrim_show_tick(). Text is UTF-8.
 * Text that a function returns belongs to the show, and lasts until the same function is next called on it. */
#ifndef SCRIM_SHOW_H
#define SCRIM_SHOW_H

#include <scrim/world.h>

typedef struct scrim_show scrim_show;

enum {
    SCRIM_OPEN_READ = 0,   /* changes nothing on disk: edits stay in memory */
    SCRIM_OPEN_EDIT = 1,   /* locks the file, brings back edits that were not saved, and journals each new one */
    SCRIM_OPEN_CREATE = 2, /* likewise, after making an empty show. It never overwrites */
};

typedef struct scrim_show_desc {
    uint32_t size;
    const char *path; /* null is an empty show in memory, whose paths start from the working folder */
    int32_t mode;
    int32_t threads; /* for decoding and drawing; 0 is one for each core */

    const char *const *plugins; /* files, ending with NULL */
    /* Registers the program's own components and systems, after the plugins' and by the same rules. */
    bool (*setup)(scrim_world *world, void *context, scrim_status *status);
    void *context;

    /* "cpu", which null means, "gl", or "auto", which is gl on a real GPU. OpenGL runs on a thread of the show's own,
     * and leaves the program's contexts alone. */
    const char *backend;
} scrim_show_desc;

/* Every timeline begins stopped. Media that cannot be read is only a warning. */
SCRIM_API scrim_show *scrim_show_open(const scrim_show_desc *desc, scrim_status *status);
/* Accepts null. Edits that were not saved stay in the journal, if there is one. */
SCRIM_API void scrim_show_close(scrim_show *show);
/* Takes the oldest warning that has not been taken, or gives NULL. */
SCRIM_API const char *scrim_show_next_warning(scrim_show *show);

typedef struct scrim_edit_desc {
    uint32_t size;
    const char *author; /* whose undo list it is for; null is the same as "" */
    const char *group;  /* an author's successive edits with the same one are undone together */
    bool transient;     /* drawn, but never saved or undone */
} scrim_edit_desc;

/* Makes an edit whole or not at all, and returns its reply, a JSON object. `how` may be null.
 *
 *   merge                                                        `json` is a JSON Merge Patch of the entities
 *   delete, rename, move, trim, split, duplicate, copy, paste    `json` is an object of arguments
 *   ripple_insert, ripple_delete, relink                         likewise
 *   calibrate, reparent, navigate, drag, sample                  likewise
 *   undo, redo, drop_transient                                   `json` is null */
SCRIM_API const char *scrim_show_edit(scrim_show *show, const char *name, const char *json, const scrim_edit_desc *how,
                                      scrim_status *status);
/* The show must be open for editing. */
SCRIM_API bool scrim_show_save(scrim_show *show, scrim_status *status);

/* Returns JSON. Where `id` is allowed, it picks one entity or timeline; otherwise it is null.
 *
 *   entities [id]    with every default and template value filled in
 *   set [id]         only what users have set
 *   file             the text that saving would write
 *   schema           every component and field
 *   status [id]      the state and frame of a timeline, on the last tick */
SCRIM_API const char *scrim_show_read(scrim_show *show, const char *name, const char *id, scrim_status *status);

/* These three are checked at once, and obeyed in order on the next tick.
 *
 *   play, pause, stop, go, back, seek FRAME, cue NUMBER, standby [NUMBER], panic, unpanic, arm, disarm
 *
 * `argument` is null for a command that takes none, and `timeline_id` for the show's own. */
SCRIM_API bool scrim_show_command(scrim_show *show, const char *name, const char *argument, const char *timeline_id,
                                  scrim_status *status);
/* Overrides the live field at "entity/component/field" with a JSON value. A null value releases it, and with a null
 * address too, every override. */
SCRIM_API bool scrim_show_override(scrim_show *show, const char *address, const char *json, scrim_status *status);
/* Sends a value to a control of a generator's layer. */
SCRIM_API bool scrim_show_input(scrim_show *show, const char *id, const char *control, double value,
                                scrim_status *status);

/* Takes in the edits and commands since the last tick, and moves the show on by one frame. After "seek", it is at that
 * frame, and after "play", a stopped show is at frame 0. */
SCRIM_API bool scrim_show_tick(scrim_show *show, scrim_status *status);

/* `view` is the id of a screen, a projector, a camera or an output, or null for the only output, else the only screen.
 * Both of these tell of the last tick. */
SCRIM_API bool scrim_show_view_size(scrim_show *show, const char *view, int32_t size[2], scrim_status *status);
/* Fills width * height * 4 of the `bytes` at `pixels` with R, G, B and A, in rows from the top, with straight alpha. It
 * waits for the frames of media that it needs. */
SCRIM_API bool scrim_show_render(scrim_show *show, const char *view, void *pixels, size_t bytes, scrim_status *status);

#endif
