#include "show/receipt.h"

#include "base/shared.h"
#include "behaviours/flow.h"

const message *receipt_attach(const message *heard)
{
    message *copy = (message *)message_create(heard);
    copy->receipt = shared_attach(copy, sizeof *copy->receipt);
    return copy;
}

static void note(const message *heard, receipt_taker taker)
{
    receipt *own = heard->receipt;
    if (own && own->count++ < RECEIPT_MOST_TAKERS)
        own->takers[own->count - 1] = taker;
}

void receipt_note_trigger(const message *heard, scrim_entity triggered)
{
    note(heard, (receipt_taker){triggered});
}

void receipt_note_taken(const message *heard, scrim_entity taker)
{
    note(heard, (receipt_taker){taker, RECEIPT_TAKEN});
}

static receipt_effect effect_on(const scrim_world *run, scrim_entity entity)
{
    return scrim_get(run, entity, COMPONENT(pulse))   ? RECEIPT_FIRED
           : !behaviour_is_enabled(run, entity)       ? RECEIPT_DISABLED
           : scrim_get(run, entity, COMPONENT(timer)) ? RECEIPT_WAITING
                                                      : RECEIPT_HELD_BACK;
}

void receipt_settle(const message *heard, const show_run *run)
{
    receipt *own = heard->receipt;
    if (!own)
        return;
    for (size_t i = 0; i < MIN(own->count, RECEIPT_MOST_TAKERS); i++)
        if (!own->takers[i].effect)
            own->takers[i].effect = effect_on(show_run_world(run), own->takers[i].entity);
    own->settled = true;
}
