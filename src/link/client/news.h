/* What has arrived and not yet been taken in. It holds only the newest of each entity, so a host that seldom updates
 * costs bounded memory. */
#pragma once

#include "link/key_map.h"
#include "link/wire.h"

/* The server's state of one entity: a shared block. Its JSON is parsed on first use. */
typedef struct row {
    uint64_t key;
    const char *id;
    const char *text; /* what is set, and after a tab its values if they differ; "" if it is gone */
    json_t *set, *values;
} row;

/* Borrowed. What is set is an empty object for a transient entity. */
json_t *row_set(row *self);
json_t *row_values(row *self);

/* Its zero value is empty. */
typedef struct news {
    key_map rows;
    size_t gone_rows;
    ARRAY(link_pose) poses; /* in order, so a later one beats an earlier */
    size_t sorted_poses;    /* how many there were when the older ones were last dropped */
    json_t *welcome, *schema, *answers;
    link_queue binary;
    json_int_t follow; /* how many binary messages that belong with it are yet to be read */
    bool whole;        /* what is not in `rows` is gone, and what is not in `poses` is not streamed */
} news;

/* Reads a state message, which a zero byte follows, into empty news, apart from its poses. A refusal is
 * SCRIM_BAD_INPUT. */
bool news_parse(news *self, const char *text, size_t size, scrim_status *status);
void news_add_poses(news *self, const void *poses, size_t count);
/* Leaves `later` empty. */
void news_merge(news *self, news *later);
void news_finish(news *self);
