#include "traffic/report.h"

#include "base/shared.h"
#include "base/thread.h"
#include "doc/json.h"
#include "ecs/names.h"
#include "show/receipt.h"
#include "traffic/wording.h"

static bool reached_show(const sighting *seen)
{
    return !seen->dropped && seen->fate != FATE_MALFORMED;
}

/* Returns whether any of them did something. */
static bool add_takers(const scrim_world *world, const receipt *got, text_buffer *why)
{
    static const char *const words[] = {
        [RECEIPT_DISABLED] = "is disabled", [RECEIPT_HELD_BACK] = "is held back by its condition or cooldown",
        [RECEIPT_WAITING] = "is waiting",   [RECEIPT_FIRED] = "fired",
        [RECEIPT_TAKEN] = "followed it",
    };
    bool acted = got->count > RECEIPT_MOST_TAKERS;
    for (size_t i = 0; i < MIN(got->count, RECEIPT_MOST_TAKERS); i++) {
        const receipt_taker *each = &got->takers[i];
        text_add_format(why, "%s\"%s\" %s", i ? "; " : "", ecs_name_of(world, each->entity), words[each->effect]);
        acted |= each->effect != RECEIPT_DISABLED && each->effect != RECEIPT_HELD_BACK;
    }
    if (got->count > RECEIPT_MOST_TAKERS)
        text_add_format(why, "; and %zu more", got->count - RECEIPT_MOST_TAKERS);
    return acted;
}

static const char *outcome_of(const scrim_world *world, const sighting *seen, text_buffer *why)
{
    if (!reached_show(seen)) {
        text_add(why, seen->dropped ? "more arrived than a frame can take" : "it is not a packet of this protocol");
        return seen->dropped ? "dropped" : "malformed";
    }
    const receipt *got = seen->heard->receipt;
    if (got->disarmed)
        return "disarmed";
    if (add_takers(world, got, why) || seen->fate == FATE_COMMAND)
        return "obeyed";
    if (!got->count)
        text_add(why, seen->reason ? seen->reason : "nothing in the show acts on it");
    return "ignored";
}

static json_t *take_text(text_buffer *text)
{
    json_t *taken = doc_json_message(text->size ? text->data : "");
    free(text->data);
    return taken;
}

static json_t *sighting_json(const scrim_world *world, const recent_item *item)
{
    const sighting *seen = item->block;
    text_buffer sender = {0}, text = {0}, why = {0};
    sighting_describe_sender(seen, &sender);
    sighting_describe(seen, &text);
    const char *outcome = outcome_of(world, seen, &why);
    const bool is_mtc = seen->heard->kind == MESSAGE_TIMECODE && !seen->heard->port;
    return json_pack("{s:I, s:f, s:s, s:o, s:o, s:s, s:o, s:o*}", "number", (json_int_t)item->number, "age",
                     (double)(clock_now_ns() - item->at_ns) / NS_PER_SECOND, "protocol",
                     is_mtc ? "mtc" : seen->protocol, "sender", take_text(&sender), "text", take_text(&text), "outcome",
                     outcome, "why", take_text(&why), "trigger", sighting_trigger(seen));
}

json_t *traffic_report(traffic *self, const scrim_world *world, int64_t after)
{
    const int64_t newest = recent_count(self->kept);
    int64_t cursor = after < 0 || after > newest ? newest : after, missed = 0;
    json_t *messages = json_array();
    recent_item item = {cursor};
    for (bool ready = true; ready && cursor < newest && recent_next(self->kept, &item); shared_release(item.block)) {
        const sighting *seen = item.block;
        if (!(ready = !reached_show(seen) || seen->heard->receipt->settled))
            continue;
        json_array_append_new(messages, sighting_json(world, &item));
        missed += item.number - cursor - 1;
        cursor = item.number;
    }
    return json_pack("{s:I, s:I, s:o}", "cursor", (json_int_t)cursor, "missed", (json_int_t)missed, "messages",
                     messages);
}
