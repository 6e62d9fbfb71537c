/* The pixels, meshes and frames that a link has been sent. */
#pragma once

#include "client/client.h"
#include "link/blobs.h"

/* The newest of one entity or viewport. */
typedef struct shelved {
    uint64_t key;
    char *id;
    blob_head head;
    const unsigned char *payload; /* or null */
    const void *owner;
    char *failure;   /* or null */
    uint64_t serial; /* the link's own, which goes on growing when the server is another */
} shelved;

typedef struct open_viewport {
    uint32_t number;
    blob_head asked;
    shelved frame; /* with the id of its view */
} open_viewport;

typedef struct shelf {
    key_map pixels, meshes; /* of shelved */
    json_t *run;            /* of the server whose keys those are */
    ARRAY(open_viewport) viewports;
    uint32_t last_viewport;
    uint64_t last_serial;
    blob_pool outgoing;
    const void *lent_pixels, *lent_mesh, *lent_frame; /* keep what each getter last returned alive */
} shelf;

/* What the link has from its opening on. */
link_extension shelf_extension(void);
shelf *shelf_of(const scrim_link *link);

/* A message about an entity that the host sees, and the subject that stands for it. */
uint64_t shelf_address(const local_entity *subject, blob *message);
/* The newest of an entity that has the component. If there is none, it asks for it, and gives null. */
const shelved *shelf_get(scrim_link *link, link_kind kind, const char *id, scrim_status *status);
/* Fails unless it has a payload, with SCRIM_PENDING if one may yet come. Otherwise keeps that alive in `lent`. */
bool shelved_lend(const shelved *self, const void **lent, scrim_status *status);
void shelved_finish(shelved *self);

void viewport_send(scrim_link *link, const open_viewport *wanted);
