/* What a peer is sent: gathered under the lock, and written out without it. */
#include "hub/mirror.h"

#include <string.h>

#include "base/shared.h"

enum { MOST_UNREAD_ANSWER_BYTES = 4 << 20 };

typedef struct batch_row {
    uint64_t key;
    const version *state;
    bool gone;
} batch_row;

typedef struct batch {
    ARRAY(batch_row) rows;
    link_pose *poses; /* a shared block */
    size_t pose_count;
    const char *schema;
    text_buffer welcome, answers;
    link_queue binary;
    bool whole;
} batch;

static bool has_state(const hub_peer *peer)
{
    return peer->needs_whole || peer->needs_schema || peer->answers.size || peer->untold[NEWS_STATE].count ||
           peer->untold[NEWS_POSE].count;
}

static bool has_news(const hub_peer *peer)
{
    return !peer->held && (has_state(peer) || !link_queue_is_empty(&peer->binary));
}

static void lock(const hub_peer *peer)
{
    pthread_mutex_lock(&peer->owner->lock);
}

static void wake_and_unlock(hub_peer *peer)
{
    pthread_cond_broadcast(&peer->news);
    pthread_mutex_unlock(&peer->owner->lock);
}

void hub_hold(hub_peer *peer)
{
    lock(peer);
    /* A sender that has been woken goes first, or a peer that edits without a pause would never be sent anything. */
    while (!peer->ended && ((peer->idle && has_news(peer)) || peer->answers.size > MOST_UNREAD_ANSWER_BYTES))
        pthread_cond_wait(&peer->news, &peer->owner->lock);
    peer->held = true;
    pthread_mutex_unlock(&peer->owner->lock);
}

void hub_answer(hub_peer *peer, const char *answer)
{
    lock(peer);
    text_add(&peer->answers, peer->answers.size ? "," : "");
    text_add(&peer->answers, answer);
    peer->held = false;
    wake_and_unlock(peer);
}

void hub_send(hub_peer *peer, link_message message)
{
    lock(peer);
    link_queue_push(&peer->binary, message);
    wake_and_unlock(peer);
}

void hub_resend(hub_peer *peer)
{
    lock(peer);
    mirror_forget_untold(peer);
    peer->needs_whole = true;
    wake_and_unlock(peer);
}

void hub_end(hub_peer *peer)
{
    lock(peer);
    peer->ended = true;
    wake_and_unlock(peer);
}

static void gather_one(batch *out, const hub_peer *peer, const entry *subject, news_kind kind)
{
    if (kind == NEWS_STATE) {
        ARRAY_PUSH(out->rows, (batch_row){subject->key, shared_retain(subject->now), subject->gone});
    } else if (!subject->gone) {
        uint32_t flags = !subject->streamer ? LINK_POSE_ENDED : subject->streamer == peer->author ? LINK_POSE_YOURS : 0;
        out->poses[out->pose_count++] = (link_pose){subject->key, flags, subject->pose};
    }
}

static void gather(hub_peer *peer, batch *out)
{
    const hub *self = peer->owner;
    *out = (batch){.schema = peer->needs_schema ? shared_retain(self->schema) : NULL,
                   .welcome = peer->welcome,
                   .answers = peer->answers,
                   .binary = peer->binary,
                   .whole = peer->needs_whole};
    size_t most_poses = out->whole ? self->entries.count : peer->untold[NEWS_POSE].count;
    out->poses = shared_create(most_poses * sizeof *out->poses, NULL);
    const entry *each;
    for (size_t cursor = 0; out->whole && (each = key_map_next(&self->entries, &cursor));) {
        gather_one(out, peer, each, NEWS_STATE);
        if (each->streamer)
            gather_one(out, peer, each, NEWS_POSE);
    }
    for (news_kind kind = 0; kind < NEWS_KINDS; kind++) {
        ARRAY_EACH (untold, peer->untold[kind]) {
            gather_one(out, peer, *untold, kind);
            mirror_told(peer, *untold, kind);
        }
        peer->untold[kind].count = 0;
    }
    peer->welcome = peer->answers = (text_buffer){0};
    peer->binary = (link_queue){0};
    peer->needs_whole = peer->needs_schema = false;
}

static void write_row(text_buffer *out, const batch_row *row)
{
    text_add_bytes(out, "\n", 1);
    link_json_write_whole(out, (int64_t)row->key);
    text_add_bytes(out, "\t", 1);
    link_json_write_text(out, row->state->id, strlen(row->state->id));
    if (row->gone)
        return;
    text_add_bytes(out, "\t", 1);
    link_json_write(out, row->state->set);
    if (row->state->values == row->state->set)
        return;
    text_add_bytes(out, "\t", 1);
    link_json_write(out, row->state->values);
}

static int compare_rows(const void *a, const void *b)
{
    return COMPARE(((const batch_row *)a)->key, ((const batch_row *)b)->key);
}

static link_message write_state(batch *news)
{
    ARRAY_SORT(news->rows, compare_rows); /* which is roughly the order of their JSON in memory */
    text_buffer out = {0};
    text_add_format(&out, "{\"answers\":[%s]", news->answers.size ? news->answers.data : "");
    if (!link_queue_is_empty(&news->binary))
        text_add_format(&out, ",\"follow\":%zu", news->binary.waiting.count - news->binary.first);
    if (news->welcome.size)
        text_add_format(&out, ",\"welcome\":%s", news->welcome.data);
    if (news->schema)
        text_add_format(&out, ",\"schema\":%s", news->schema);
    text_add(&out, news->whole ? ",\"whole\":true}" : "}");
    ARRAY_EACH (row, news->rows) {
        write_row(&out, row);
        shared_release(row->state);
    }
    return link_message_of_text(&out);
}

static bool await_news(hub_peer *peer, int64_t deadline_ns)
{
    const struct timespec until = {deadline_ns / NS_PER_SECOND, deadline_ns % NS_PER_SECOND};
    peer->idle = true;
    while (!peer->ended && !has_news(peer) && pthread_cond_timedwait(&peer->news, &peer->owner->lock, &until) == 0)
        continue;
    peer->idle = false;
    return !peer->ended && has_news(peer);
}

bool hub_take(hub_peer *peer, int64_t deadline_ns, link_queue *out)
{
    batch news = {0};
    lock(peer);
    bool ready = await_news(peer, deadline_ns), with_state = ready && has_state(peer), ended = peer->ended;
    if (ready)
        gather(peer, &news);
    wake_and_unlock(peer);

    if (news.pose_count)
        link_queue_push(out, (link_message){LINK_TRANSFORMS, .data = (unsigned char *)news.poses,
                                            .size = news.pose_count * sizeof *news.poses,
                                            .owner = shared_retain(news.poses)});
    if (with_state)
        link_queue_push(out, write_state(&news));
    for (link_message each; link_queue_pop(&news.binary, &each);)
        link_queue_push(out, each);
    link_queue_finish(&news.binary);
    shared_release(news.poses);
    shared_release(news.schema);
    free(news.rows.items);
    free(news.welcome.data);
    free(news.answers.data);
    return !ended;
}
