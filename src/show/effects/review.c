/* The mistakes that leave a chain usable. */
#include "base/text.h"
#include "ecs/names.h"
#include "effects/wiring.h"

typedef struct review {
    const scrim_world *world;
    const char *id;
    const chain *wiring;
    const logger *log;
} review;

/* One that does not exist is reported as any such reference is. */
static bool is_stranger(const review *work, scrim_entity entity)
{
    return chain_find(work->wiring, entity) == WIRE_NONE && ecs_name_is_listed(work->world, entity);
}

/* Which input of its node a connection goes to, or -1, which is reported. */
static int review_input(const review *work, size_t index)
{
    const connection *wire = (const connection *)work->wiring->connections.items + index;
    const scrim_component kind = effect_kind_of(work->world, wire->to);
    text_guess guess = {.wanted = wire->input};
    const char *name;
    for (size_t input = 0; (name = effect_input_name(work->world, kind, input)); input++) {
        if (connection_is_to(work->world, wire, input))
            return (int)input;
        text_guess_offer(&guess, name);
    }
    const char *to = ecs_name_of(work->world, wire->to);
    if (guess.best)
        log_say(work->log, LOG_WARNING, "%s/chain/connections[%zu]: \"%s\" has no input \"%s\"; the nearest is \"%s\"",
                work->id, index, to, wire->input, guess.best);
    else
        log_say(work->log, LOG_WARNING, "%s/chain/connections[%zu]: \"%s\" has no inputs", work->id, index, to);
    return -1;
}

static void review_connection(const review *work, size_t index)
{
    const connection *wires = work->wiring->connections.items, *wire = &wires[index];
    if (!wire->to.bits)
        log_say(work->log, LOG_WARNING, "%s/chain/connections[%zu]: it goes to no node", work->id, index);
    for (int end = 0; end < 2; end++)
        if (is_stranger(work, end ? wire->to : wire->from))
            log_say(work->log, LOG_WARNING, "%s/chain/connections[%zu]: \"%s\" is not among the chain's nodes",
                    work->id, index, ecs_name_of(work->world, end ? wire->to : wire->from));
    const int input = effect_kind_of(work->world, wire->to).id ? review_input(work, index) : -1;
    for (size_t i = 0; i < index && input >= 0; i++) {
        if (wires[i].to.bits == wire->to.bits && connection_is_to(work->world, &wires[i], (size_t)input)) {
            log_say(work->log, LOG_WARNING,
                    "%s/chain/connections[%zu]: that input has connections[%zu] already, and only the first counts",
                    work->id, index, i);
            return;
        }
    }
}

void chain_review(const scrim_world *world, scrim_entity owner, const logger *log)
{
    const review work = {world, ecs_name_of(world, owner), GET(world, owner, chain), log};
    if (!work.wiring)
        return;
    for (size_t i = 0; i < work.wiring->connections.count; i++)
        review_connection(&work, i);
    if (is_stranger(&work, work.wiring->output))
        log_say(log, LOG_WARNING, "%s/chain/output: \"%s\" is not among the chain's nodes", work.id,
                ecs_name_of(world, work.wiring->output));
}

void effect_review(const scrim_world *world, scrim_entity node, const logger *log)
{
    if (GET(world, node, effect) && ecs_name_is_listed(world, node) && !effect_layer(world, node).bits)
        log_say(log, LOG_WARNING, "%s/effect: it is an orphan: no layer has it in `chain/nodes`, so it does nothing",
                ecs_name_of(world, node));
}
