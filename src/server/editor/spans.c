/* What the timeline cannot read from the entities: how long layers last, and which part of its file a clip shows when.
 *
 * Layers fall into buckets by their ids. The reply has a digest of each bucket, and the rows of only those buckets
 * whose digests differ from the ones in `?known=`. So asking again costs the editor what has changed, whatever changed
 * it, and the server keeps nothing. */
#include "editor/routes.h"

#include <inttypes.h>
#include <string.h>

#include "base/shared.h"
#include "ecs/names.h"
#include "show/clip_time.h"
#include "show/schedule.h"

enum { BUCKETS = 64, DIGEST_LETTERS = 16 };

/* It is hashed as bytes, so it has no padding. */
typedef struct span_facts {
    int64_t duration; /* 0 if the layer sets its own */
    int64_t unread;   /* a clip whose file is not known yet, or is unreadable */
    int64_t played;   /* a clip that plays, which the rest is about */
    int64_t kind, end, sound;
    double aspect;
    double from, to, frames; /* the window in the file's seconds, and the frames that it takes */
} span_facts;

typedef struct span_row {
    const char *id;
    size_t bucket;
    span_facts facts;
} span_row;

static double upright_aspect(const asset *source)
{
    if (source->kind == ASSET_SOUND)
        return 0;
    double aspect = source->width * rational_to_double(source->pixel_aspect) / source->height;
    return source->orientation.quarter_turns % 2 ? 1 / aspect : aspect;
}

static span_facts facts_of(const scrim_world *world, scrim_entity entity, rational fps)
{
    span_facts facts = {GET(world, entity, layer)->duration ? 0 : layer_duration(world, entity),
                        .unread = GET(world, entity, clip) && !GET(world, entity, clip_asset)};
    clip_time time;
    if (!clip_time_of(world, entity, fps, &time))
        return facts;
    facts.played = true;
    facts.kind = time.source->kind;
    facts.end = time.end;
    facts.sound = time.source->sound.channels > 0;
    facts.aspect = upright_aspect(time.source);
    facts.from = (double)time.begin * rational_to_double(time.unit);
    facts.to = (double)(time.begin + time.length) * rational_to_double(time.unit);
    facts.frames = time.num ? (double)time.length * (double)time.den / (double)time.num : 0;
    return facts;
}

/* A clip goes from each of its `stops`, in the file's seconds, to the next in `leg` frames; then again, or it stays. */
static json_t *clip_json(const span_facts *facts)
{
    static const char *const kinds[] = {
        [ASSET_VIDEO] = "video", [ASSET_STILL] = "still", [ASSET_SEQUENCE] = "sequence", [ASSET_SOUND] = "sound"};
    json_t *stops = json_pack("[ff]", facts->from, facts->to);
    if (facts->end == CLIP_PINGPONG)
        json_array_append_new(stops, json_real(facts->from));
    return json_pack("{s:s, s:b, s:f, s:o, s:f, s:b}", "kind", kinds[facts->kind], "sound", (int)facts->sound, "aspect",
                     facts->aspect, "stops", stops, "leg", facts->frames, "repeats", facts->end != CLIP_HOLD);
}

static json_t *row_json(const span_row *row)
{
    return json_pack("{s:s, s:o*, s:o*, s:o*}", "id", row->id, "duration",
                     row->facts.duration ? json_integer(row->facts.duration) : NULL, "unread",
                     row->facts.unread ? json_true() : NULL, "clip", row->facts.played ? clip_json(&row->facts) : NULL);
}

static json_t *spans_json(const scrim_world *world, const char *known)
{
    ARRAY(span_row) rows = {0};
    uint64_t sums[BUCKETS] = {0};
    const rational fps = show_fps(world);
    scrim_query *layers = ecs_query_reading(world, (scrim_term[]){{"layer"}, {0}}, NULL);
    for (scrim_run run; scrim_query_next(layers, &run);) {
        for (size_t i = 0; i < run.count; i++) {
            scrim_entity entity = scrim_run_entity(&run, i);
            span_row row = {ecs_name_of(world, entity), .facts = facts_of(world, entity, fps)};
            if (!ecs_name_is_listed(world, entity) || !(row.facts.duration || row.facts.unread || row.facts.played))
                continue;
            const uint64_t parts[] = {text_hash(row.id), text_hash_bytes(&row.facts, sizeof row.facts)};
            row.bucket = parts[0] % BUCKETS;
            sums[row.bucket] += text_hash_bytes(parts, sizeof parts);
            ARRAY_PUSH(rows, row);
        }
    }
    scrim_query_destroy(layers);

    text_buffer digests = {0};
    json_t *buckets = json_array();
    const bool comparable = known && strlen(known) == (size_t)BUCKETS * DIGEST_LETTERS;
    for (size_t i = 0, at = 0; i < BUCKETS; i++, at += DIGEST_LETTERS) {
        text_add_format(&digests, "%016" PRIx64, sums[i]);
        const bool same = comparable && memcmp(known + at, digests.data + at, DIGEST_LETTERS) == 0;
        json_array_append_new(buckets, same ? json_null() : json_array());
    }
    ARRAY_EACH (row, rows)
        if (json_is_array(json_array_get(buckets, row->bucket)))
            json_array_append_new(json_array_get(buckets, row->bucket), row_json(row));
    json_t *reply = json_pack("{s:s, s:o}", "known", digests.data, "buckets", buckets);
    free(digests.data);
    ARRAY_FREE(rows);
    return reply;
}

void editor_route_spans(exchange *asked)
{
    const scrim_world *snapshot = engine_snapshot(asked->running);
    json_t *reply = spans_json(snapshot, exchange_parameter(asked, "known"));
    shared_release(snapshot);
    exchange_reply_json(asked, 200, reply, 0);
}
