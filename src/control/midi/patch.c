#include "midi/patch.h"

#include "base/text.h"
#include "devices.h"
#include "midi/port.h"
#include "wants.h"

enum { MOST_WAITING = 1024, SCAN_PERIOD_MS = 500 };

/* The inputs, or the outputs. */
typedef struct side {
    const char *noun;
    mailbox *heard;
    midi_port *listers[MIDI_SYSTEM_COUNT];
    ARRAY(midi_port *) connected[MIDI_SYSTEM_COUNT];
    name_list missing; /* the parts of names that have been reported */
} side;

struct midi_patch {
    gate *into;
    outbox *totals;
    mailbox leaving;
    thread *running;
    atomic_bool stopping;

    /* The thread's own. */
    wants wanted;
    side inputs, outputs;
    name_list sent_to; /* parts that a plugin's action has sent to, which no snapshot tells */
};

static bool has_name(const name_list *names, const char *name)
{
    ARRAY_EACH (each, *names)
        if (text_equal(*each, name))
            return true;
    return false;
}

static bool is_wanted(const name_parts *parts, const char *name)
{
    ARRAY_EACH (part, *parts)
        if (port_name_matches(name, *part))
            return true;
    return false;
}

static midi_port *port_matching(const side *ports, const char *part)
{
    for (midi_system system = 0; system < MIDI_SYSTEM_COUNT; system++)
        ARRAY_EACH (each, ports->connected[system])
            if (port_name_matches(midi_port_name(*each), part))
                return *each;
    return NULL;
}

static void drop_ports(midi_patch *self, side *ports, midi_system system, const name_parts *parts,
                       const name_list *present)
{
    size_t kept = 0;
    ARRAY_EACH (each, ports->connected[system]) {
        const char *name = midi_port_name(*each);
        bool wanted = is_wanted(parts, name);
        if (wanted && has_name(present, name) && midi_port_is_sound(*each)) {
            ports->connected[system].items[kept++] = *each;
            continue;
        }
        if (wanted)
            log_say(&self->into->complaints.log, LOG_WARNING, "midi: the %s \"%s\" has gone", ports->noun, name);
        midi_port_destroy(*each);
    }
    ports->connected[system].count = kept;
}

/* Every input that a part picks is heard, but a part needs only one output. */
static bool needs_port(const side *ports, midi_system system, const name_parts *parts, const char *name)
{
    ARRAY_EACH (each, ports->connected[system])
        if (text_equal(midi_port_name(*each), name))
            return false;
    ARRAY_EACH (part, *parts)
        if (port_name_matches(name, *part) && (ports->heard || !port_matching(ports, *part)))
            return true;
    return false;
}

static void scan_system(midi_patch *self, side *ports, midi_system system, const name_parts *parts, name_list *all)
{
    midi_port **lister = &ports->listers[system];
    if (*lister && (!parts->count || !midi_port_is_sound(*lister))) {
        midi_port_destroy(*lister);
        *lister = NULL;
    } else if (!*lister && parts->count) {
        *lister = midi_port_create(system, ports->heard, NULL);
    }
    name_list present = {0};
    if (*lister)
        midi_port_list(*lister, &present);
    drop_ports(self, ports, system, parts, &present);
    ARRAY_EACH (name, present) {
        ARRAY_PUSH(*all, *name);
        if (!needs_port(ports, system, parts, *name))
            continue;
        midi_port *made = midi_port_create(system, ports->heard, &self->into->tallies[PROTOCOL_MIDI]);
        if (made && midi_port_connect(made, *name)) {
            ARRAY_PUSH(ports->connected[system], made);
            log_say(&self->into->complaints.log, LOG_INFO, "midi: using the %s \"%s\"", ports->noun, *name);
        } else {
            midi_port_destroy(made);
        }
    }
    ARRAY_FREE(present);
}

static void report_missing(const midi_patch *self, side *ports, const name_parts *parts, const name_list *present)
{
    name_list missing = {0};
    ARRAY_EACH (part, *parts) {
        if (port_matching(ports, *part))
            continue;
        ARRAY_PUSH(missing, text_copy(*part));
        if (has_name(&ports->missing, *part))
            continue;
        text_buffer names = {0};
        ARRAY_EACH (name, *present)
            text_add_format(&names, "%s\"%s\"", names.size ? ", " : "", *name);
        log_say(&self->into->complaints.log, LOG_WARNING,
                "midi: waiting for an %s with \"%s\" in its name; there is %s", ports->noun, *part,
                names.size ? names.data : "none");
        free(names.data);
    }
    name_list_finish(&ports->missing);
    ports->missing = missing;
}

static void scan_side(midi_patch *self, side *ports, const name_parts *parts)
{
    const char *any = "";
    const bool learning = ports->heard && !self->stopping && traffic_is_learning(&self->into->seen);
    const name_parts *opened = learning ? &(name_parts){&any, 1} : parts;
    if (!opened->count && !ports->listers[MIDI_ALSA] && !ports->listers[MIDI_JACK])
        return;
    name_list present = {0};
    devices_lock();
    for (midi_system system = 0; system < MIDI_SYSTEM_COUNT; system++)
        scan_system(self, ports, system, opened, &present);
    devices_unlock();
    report_missing(self, ports, parts, &present);
    name_list_finish(&present);
}

static void scan(midi_patch *self)
{
    wants_update(&self->wanted, &self->into->show);
    ARRAY_EACH (part, self->sent_to)
        name_parts_add(&self->wanted.midi_outputs, *part);
    scan_side(self, &self->inputs, &self->wanted.midi_inputs);
    scan_side(self, &self->outputs, &self->wanted.midi_outputs);
}

static bool send_one(midi_patch *self, const message *sent)
{
    if (!port_matching(&self->outputs, sent->host) && !has_name(&self->outputs.missing, sent->host)) {
        if (!has_name(&self->sent_to, sent->host))
            ARRAY_PUSH(self->sent_to, text_copy(sent->host));
        scan(self);
    }
    midi_port *port = port_matching(&self->outputs, sent->host);
    return port && midi_port_send(port, sent->bytes, sent->size);
}

static void close_side(midi_patch *self, side *ports)
{
    scan_side(self, ports, &(name_parts){0});
    for (midi_system system = 0; system < MIDI_SYSTEM_COUNT; system++)
        ARRAY_FREE(ports->connected[system]);
    name_list_finish(&ports->missing);
}

static void work(void *context)
{
    midi_patch *self = context;
    message_list batch = {0};
    int64_t scan_ns = 0;
    for (bool last = false; !last;) {
        last = self->stopping;
        mailbox_collect(&self->leaving, &batch);
        ARRAY_EACH (each, batch)
            outbox_count(self->totals, send_one(self, *each));
        if (self->stopping)
            continue;
        if (clock_now_ns() >= scan_ns) {
            scan(self);
            scan_ns = clock_now_ns() + SCAN_PERIOD_MS * NS_PER_MS;
        }
        mailbox_wait(&self->leaving, SCAN_PERIOD_MS);
    }
    message_list_finish(&batch);
    close_side(self, &self->inputs);
    close_side(self, &self->outputs);
    wants_finish(&self->wanted);
    name_list_finish(&self->sent_to);
}

midi_patch *midi_patch_start(gate *into, mailbox *heard, outbox *totals)
{
    midi_patch *self = NEW(midi_patch);
    *self = (midi_patch){into, totals, .inputs = {"input", heard}, .outputs = {"output"}};
    if (!mailbox_init(&self->leaving, MOST_WAITING)) {
        free(self);
        return NULL;
    }
    self->running = thread_start("scrim-midi", THREAD_NORMAL, work, self);
    return self;
}

void midi_patch_stop(midi_patch *self)
{
    if (!self)
        return;
    self->stopping = true;
    mailbox_ring(&self->leaving);
    thread_join(self->running);
    mailbox_finish(&self->leaving);
    free(self);
}

void midi_patch_post(midi_patch *self, const message *sent)
{
    if (!mailbox_post(&self->leaving, sent))
        outbox_count(self->totals, false);
}
