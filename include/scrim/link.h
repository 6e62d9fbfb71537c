/* A live copy of a show that `scrim play` is running. These are in libscrim-core.
 *
 * One thread at a time may use a link, and links share nothing. A thread of the link's own does the networking and
 * never calls the host. The local copy changes only in the host's own calls: its setters, scrim_link_update() and
 * scrim_link_sync(). Only the last two ever wait. Text is UTF-8. Text that a function returns belongs to the link, and
 * lasts until the same function is next called on it. */
#ifndef SCRIM_LINK_H
#define SCRIM_LINK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <scrim/status.h>

typedef struct scrim_link scrim_link;

typedef struct scrim_link_desc {
    uint32_t size;
    const char *address; /* HOST, HOST:PORT, or a URL with http:// or ws://. Null is "127.0.0.1:7400" */
    const char *token;   /* may be null */
    const char *name;    /* of this program, for the server's log; may be null */
} scrim_link_desc;

/* Returns at once, and fails only for a wrong descriptor. The link connects in the background, and again whenever the
 * connection is lost. Call scrim_link_sync() to wait for the show. */
SCRIM_API scrim_link *scrim_link_open(const scrim_link_desc *desc, scrim_status *status);
/* Accepts null. What has not been answered may be lost, so sync first. The link's transient values and entities end. */
SCRIM_API void scrim_link_close(scrim_link *link);

/* Takes what has arrived into the local copy. If nothing has, it waits up to `wait_ms` for something; 0 never waits.
 * Returns whether the link is connected, and if not, the status has the reason. */
SCRIM_API bool scrim_link_update(scrim_link *link, int32_t wait_ms, scrim_status *status);
/* Updates until the link is connected, all that was sent is answered, and the copy has every edit that the server made
 * before this call. It fails after `wait_ms`, or with SCRIM_BAD_INPUT as soon as the server turns the link away. */
SCRIM_API bool scrim_link_sync(scrim_link *link, int32_t wait_ms, scrim_status *status);

/* ---- Changes ---- */

enum {
    SCRIM_CREATED = 1,           /* it is new to the local copy. No other flag but DESTROYED and PIXELS comes with it */
    SCRIM_DESTROYED = 2,         /* it is gone. With CREATED, it came and went between two polls */
    SCRIM_STATE_UPDATED = 4,     /* it was renamed, or it gained or lost a component */
    SCRIM_TRANSFORMED = 8,       /* a field of its `transform` changed, by an edit or a stream */
    SCRIM_PROPERTY_UPDATED = 16, /* a field of any other component changed, or which fields are set did */
    SCRIM_PIXELS_UPDATED = 32,   /* an image has new pixels, or a model a new streamed mesh */
};

typedef struct scrim_link_change {
    uint32_t size; /* set by the caller */
    uint32_t flags;
    const char *id;     /* now, or when it was destroyed */
    const char *old_id; /* if it was renamed, the id by which the host last knew it; otherwise null */
    bool local;         /* this link's own setters and streams did all of it */
} scrim_link_change;

/* Takes the record of one entity that has changed since its last record, or returns false. Those of destroyed entities
 * come first, so an id that was destroyed and used again has two records, in that order. To a new link, all that exists
 * has been created. The server's echo of a setter makes no second record, but a rollback does. */
SCRIM_API bool scrim_link_next_change(scrim_link *link, scrim_link_change *change);

/* ---- Reading the local copy ---- */

/* Returns JSON. Where `id` is allowed, it picks one entity; otherwise it is null.
 *
 *   ids [component]  a list of every id in byte order, or of those whose entities have that component
 *   entities [id]    with every default, template value and transient value filled in
 *   set [id]         only the lasting values that users have set
 *   schema           every component and field
 *   connection       {"connected": BOOL, "error": TEXT or null, "joins": how often it has connected,
 *                     "pending": how many requests wait for an answer, "folder": the show's on the server,
 *                     "author": this link's} */
SCRIM_API const char *scrim_link_read(scrim_link *link, const char *name, const char *id, scrim_status *status);
/* One effective value as JSON: a field; with a null `field`, a component; with a null `component` too, the entity. */
SCRIM_API const char *scrim_link_get(scrim_link *link, const char *id, const char *component, const char *field,
                                     scrim_status *status);

/* ---- Changing the show ----
 *
 * A request returns a ticket at once, or 0 if it cannot be sent, as while the link is not connected. The server answers
 * requests in order. One that is unanswered when the connection is lost fails, was applied once or not at all, and is
 * never sent again. */

typedef struct scrim_request_desc {
    uint32_t size;
    const char *group; /* this link's successive edits with the same one are undone together */
    bool transient;    /* drawn and replicated, but never saved or undone, and ended with the connection */
} scrim_request_desc;

/* `json` is an object, or null for an empty one. `how` may be null.
 *
 *   merge             a JSON Merge Patch of the entities. It creates those that the local copy lacks
 *   delete, rename, move, trim, split, duplicate, copy, paste, ripple_insert, ripple_delete, relink, calibrate,
 *   reparent, drag, navigate, sample
 *                     their arguments
 *   undo, redo        of this link's own edits
 *   drop_transient    ends this link's transient values, entities and streamed transforms
 *   save
 *   declare           {"name": "acme.fog", "help": TEXT, "fields": {NAME: {"type": "number", "default": 1, ...}}}
 *                     adds or replaces a component of the host's own. Its fields are written as in the schema
 *   command           {"name": "seek", "argument": "100", "timeline": ID}; replies with the status after it
 *   override          {"address": "entity/component/field", "value": JSON}; no value releases it, and no address all
 *   input             {"id": LAYER, "control": NAME, "value": NUMBER}
 *   status            {"timeline": ID}
 *   sync              does nothing, so its answer says that all before it is answered
 *
 * `merge` and `delete` change the local copy at once, and are rolled back if the server refuses them. The others change
 * it with their answer. An edit of an entity that another peer has meanwhile deleted or renamed is refused. */
SCRIM_API uint64_t scrim_link_request(scrim_link *link, const char *name, const char *json,
                                      const scrim_request_desc *how, scrim_status *status);
/* A merge of one field of an entity that exists, or with a null `field`, of one component. A null `json` unsets it. */
SCRIM_API uint64_t scrim_link_set(scrim_link *link, const char *id, const char *component, const char *field,
                                  const char *json, const scrim_request_desc *how, scrim_status *status);

/* Takes a request's answer, a JSON object. If it was refused, this gives null and the reason; and until an update has
 * taken the answer in, null and the code SCRIM_PENDING. The last 4,096 answers wait to be taken. */
SCRIM_API const char *scrim_link_reply(scrim_link *link, uint64_t ticket, scrim_status *status);
/* Takes the oldest refusal that has not been taken: returns its ticket and fills `error`, or returns 0. */
SCRIM_API uint64_t scrim_link_next_error(scrim_link *link, scrim_status *error);

/* ---- Transforms in bulk ---- */

typedef struct scrim_link_transform {
    float position[3], rotation[3], scale[3]; /* as in the `transform` component */
} scrim_link_transform;

/* Streams transient transforms, which lie over the entities' own until this link makes a lasting edit of the entity,
 * drops its transient values or disconnects. They reach the local copy when they reach other peers. An id is passed
 * over if the server has no such entity with a `transform`, or has not yet answered its creation. */
SCRIM_API bool scrim_link_stream_transforms(scrim_link *link, const char *const *ids,
                                            const scrim_link_transform *transforms, size_t count, scrim_status *status);
/* The effective transforms, streamed or not. */
SCRIM_API bool scrim_link_get_transforms(scrim_link *link, const char *const *ids, scrim_link_transform *transforms,
                                         size_t count, scrim_status *status);

/* ---- Meshes, pixels and viewports ----
 *
 * Setters copy what they are given. What a getter points to belongs to the link, and lasts until the same getter is
 * next called on it. The server sends a mesh or pixels only to those who want them: the first get of an id asks, and
 * fails with SCRIM_PENDING until an update has taken them in. From then on the link is sent the newest. What a
 * link sets reaches its own getters and records when it reaches other peers. */

typedef struct scrim_mesh {
    uint32_t size;
    uint32_t vertex_count, triangle_count;
    const float *positions;    /* x, y and z of each vertex */
    const float *normals;      /* likewise, or null */
    const float *uvs;          /* u and v of each vertex, from a picture's top left; or null */
    const uint32_t *triangles; /* three vertices each, counter-clockwise from the front */
} scrim_mesh;

/* Makes it the mesh of the entity's `model`, and returns a ticket. A lasting mesh becomes a file beside the show. */
SCRIM_API uint64_t scrim_link_set_mesh(scrim_link *link, const char *id, const scrim_mesh *mesh,
                                       const scrim_request_desc *how, scrim_status *status);
/* The caller sets `mesh->size`. */
SCRIM_API bool scrim_link_get_mesh(scrim_link *link, const char *id, scrim_mesh *mesh, scrim_status *status);

enum { SCRIM_RGBA8 = 0, SCRIM_BGRA8 = 1, SCRIM_RGB8 = 2 }; /* alpha is straight */

typedef struct scrim_pixels {
    uint32_t size;
    int32_t width, height, format;
    int32_t stride; /* bytes from one row to the next; 0 is packed */
    bool bottom_up; /* the first row is the lowest */
    const void *data;
    size_t bytes;    /* at `data` */
    uint64_t serial; /* from a getter: grows with each new picture */
} scrim_pixels;

/* Gives an `image` entity its pixels, and returns a ticket. Transient ones are a stream, of which only the newest
 * counts. Lasting ones become a file beside the show. */
SCRIM_API uint64_t scrim_link_set_pixels(scrim_link *link, const char *id, const scrim_pixels *pixels,
                                         const scrim_request_desc *how, scrim_status *status);
/* Gives packed RGBA8 from the top; SCRIM_PENDING while the image has none. The caller sets `pixels->size`. */
SCRIM_API bool scrim_link_get_pixels(scrim_link *link, const char *id, scrim_pixels *pixels, scrim_status *status);

typedef struct scrim_viewport_desc {
    uint32_t size;
    const char *view;      /* the id of a camera, a screen, a projector or an output */
    int32_t width, height; /* 0 is the view's own, or in its proportions if the other is given */
    int32_t format;
    bool bottom_up;
} scrim_viewport_desc;

/* Asks for rendered frames until it is closed, also after a reconnection. Returns its number, or 0. */
SCRIM_API uint32_t scrim_link_open_viewport(scrim_link *link, const scrim_viewport_desc *desc, scrim_status *status);
SCRIM_API void scrim_link_close_viewport(scrim_link *link, uint32_t viewport);
/* The newest frame that an update has taken in; SCRIM_PENDING before the first. The caller sets `frame->size`. */
SCRIM_API bool scrim_link_get_frame(scrim_link *link, uint32_t viewport, scrim_pixels *frame, scrim_status *status);

#endif
