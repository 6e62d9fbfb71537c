/* One thread reads every socket, and passes on what the show and the devices have for each other. */
#include "control/control.h"

#include <poll.h>

#include "base/shared.h"
#include "devices.h"
#include "dmx/receiver.h"
#include "doc/json.h"
#include "ltc/watch.h"
#include "mailbox.h"
#include "midi/msc.h"
#include "midi/patch.h"
#include "midi/port.h"
#include "net/outbox.h"
#include "osc/receiver.h"
#include "traffic/report.h"

enum { MOST_LEAVING = 4096, MOST_FROM_DEVICES = 4096, LARGEST_DATAGRAM = 65536 };

/* A socket is read this many times before the others have their turn. If that did not empty it, it is being flooded,
 * and the thread rests so as to leave the processor to the show. */
enum { DATAGRAMS_IN_TURN = 128 };
#define FLOOD_REST_NS NS_PER_MS

struct control {
    gate into;
    mailbox leaving, from_devices;
    outbox *out;
    midi_patch *midi;
    ltc_watch *ltc;
    thread *running;
    atomic_bool stopping;
    int osc_port; /* 0 if it is not open */

    /* The thread's own. */
    wants wanted;
    listeners sockets;
    osc_receiver osc;
    dmx_inlet dmx;
    ARRAY(struct pollfd) watched;
    message_list mail;
    uint8_t bytes[LARGEST_DATAGRAM];
};

static void take_datagram(control *self, const datagram *arrived)
{
    endpoint at = arrived->through->at;
    self->into.tallies[at.speaks].received++;
    self->into.seen.sender = arrived->sender;
    if (at.speaks == PROTOCOL_OSC) {
        osc_receive(&self->osc, &self->into, arrived->bytes, arrived->size, (osc_moment){clock_now_ns(), osc_now()});
    } else if (at.speaks == PROTOCOL_UDP) {
        message like = {MESSAGE_UDP, .bytes = arrived->bytes, .size = arrived->size, .port = at.port};
        gate_hear(&self->into, message_create(&like));
        gate_flush(&self->into, PROTOCOL_UDP);
    } else {
        dmx_receive(&self->dmx, &self->into, &self->wanted, &self->sockets.home, arrived);
    }
    self->into.seen.sender = (net_address){0};
}

/* Returns whether it was emptied. */
static bool read_socket(control *self, const listener *from)
{
    for (int i = 0; i < DATAGRAMS_IN_TURN; i++) {
        datagram arrived = {from, .bytes = self->bytes};
        ssize_t size = recvfrom(from->socket, self->bytes, sizeof self->bytes, 0, &arrived.sender.any,
                                &(socklen_t){sizeof arrived.sender});
        if (size < 0)
            return true;
        arrived.size = (size_t)size;
        take_datagram(self, &arrived);
    }
    return false;
}

static void take_midi(control *self, const message *heard)
{
    msc_command command;
    midi_reading reading = msc_read(heard->bytes, heard->size, &command);
    self->into.tallies[PROTOCOL_MIDI].malformed += reading == MIDI_MALFORMED;
    if (reading != MIDI_READ)
        return;
    wants_update(&self->wanted, &self->into.show);
    ARRAY_EACH (device, self->wanted.msc_devices)
        if (port_name_matches(heard->host, (*device)->port))
            msc_obey(self->wanted.snapshot, *device, &command, &self->into);
}

static void take_from_devices(control *self)
{
    mailbox_collect(&self->from_devices, &self->mail);
    ARRAY_EACH (each, self->mail) {
        if ((*each)->kind == MESSAGE_MIDI)
            take_midi(self, *each);
        gate_hear(&self->into, shared_retain(*each));
        gate_flush(&self->into, (*each)->port ? PROTOCOL_LTC : PROTOCOL_MIDI);
    }
}

static void send_off(control *self)
{
    mailbox_collect(&self->leaving, &self->mail);
    ARRAY_EACH (each, self->mail) {
        if ((*each)->kind == MESSAGE_MIDI)
            midi_patch_post(self->midi, *each);
        else
            outbox_post(self->out, *each);
    }
}

static void keep_house(control *self)
{
    wants_update(&self->wanted, &self->into.show);
    listeners_follow(&self->sockets, &self->wanted);
    dmx_merger_expire(&self->dmx.sources, &self->into, clock_now_ns());
    outbox_tidy(self->out);
    self->watched.count = 0;
    ARRAY_EACH (each, self->sockets.all)
        ARRAY_PUSH(self->watched, (struct pollfd){each->socket, POLLIN});
    ARRAY_PUSH(self->watched, (struct pollfd){self->from_devices.bell, POLLIN});
    ARRAY_PUSH(self->watched, (struct pollfd){self->leaving.bell, POLLIN});
}

static void serve_until(control *self, int64_t deadline_ns)
{
    int64_t wait_ns = MAX(deadline_ns - clock_now_ns(), 0);
    if (poll(self->watched.items, self->watched.count, (int)((wait_ns + NS_PER_MS - 1) / NS_PER_MS)) <= 0)
        return;
    const struct pollfd *ready = self->watched.items;
    bool flooded = false;
    ARRAY_EACH (each, self->sockets.all)
        if (ready++->revents)
            flooded |= !read_socket(self, each);
    if (ready[0].revents)
        take_from_devices(self);
    if (ready[1].revents)
        send_off(self);
    if (flooded)
        clock_sleep(FLOOD_REST_NS);
}

static void work(void *context)
{
    control *self = context;
    for (int64_t housework_ns = 0; !self->stopping;) {
        if (clock_now_ns() >= housework_ns) {
            keep_house(self);
            housework_ns = clock_now_ns() + WANTS_PERIOD_MS * NS_PER_MS;
        }
        int64_t bundle_ns = osc_receiver_catch_up(&self->osc, &self->into, clock_now_ns());
        serve_until(self, MIN(housework_ns, bundle_ns));
    }
    send_off(self);
}

static bool open_ports(control *self, const control_desc *desc, scrim_status *status)
{
    if (!mailbox_init(&self->leaving, MOST_LEAVING) || !mailbox_init(&self->from_devices, MOST_FROM_DEVICES))
        return status_errno(status, "cannot start show control");
    if (!net_address_find(desc->listen ? desc->listen : "127.0.0.1", 0, &self->sockets.home, status))
        return false;
    scrim_status taken;
    if (desc->osc_port &&
        !listeners_open_osc(&self->sockets, desc->osc_port, desc->osc_port_needed ? status : &taken)) {
        if (desc->osc_port_needed)
            return false;
        log_say(&desc->log, LOG_WARNING, "%s; playing on without OSC, for which --osc-port chooses another port",
                taken.message);
    }
    self->osc_port = self->sockets.all.count ? desc->osc_port : 0;
    keep_house(self);
    wants_review(&self->wanted, &desc->log);
    self->ltc = ltc_watch_start(&self->into, &self->from_devices);
    self->midi = midi_patch_start(&self->into, &self->from_devices, self->out);
    return self->midi || status_errno(status, "cannot start MIDI");
}

control *control_create(const control_desc *desc, scrim_status *status)
{
    control *self = NEW(control);
    self->into.show = desc->show;
    self->into.complaints.log = self->sockets.log = desc->log;
    traffic_init(&self->into.seen);
    self->out = outbox_create(desc->log);
    if (!open_ports(self, desc, status)) {
        control_destroy(self);
        return NULL;
    }
    self->running = thread_start("scrim-control", THREAD_NORMAL, work, self);
    return self;
}

void control_destroy(control *self)
{
    if (!self)
        return;
    self->stopping = true;
    if (self->running)
        mailbox_ring(&self->leaving);
    thread_join(self->running);
    midi_patch_stop(self->midi);
    ltc_watch_stop(self->ltc);
    outbox_destroy(self->out);
    listeners_finish(&self->sockets);
    osc_receiver_finish(&self->osc);
    wants_finish(&self->wanted);
    ARRAY_FREE(self->dmx.sources);
    ARRAY_FREE(self->watched);
    message_list_finish(&self->mail);
    mailbox_finish(&self->leaving);
    mailbox_finish(&self->from_devices);
    gate_finish(&self->into);
    free(self);
}

void control_ticked(control *self, const message_list *sent)
{
    gate_renew(&self->into);
    ARRAY_EACH (each, *sent)
        if (!mailbox_post(&self->leaving, *each))
            outbox_count(self->out, false);
}

json_t *control_status(const control *self)
{
    json_t *status = json_pack("{s:{s:I, s:I}}", "out", "sent", (json_int_t)outbox_total(self->out, true), "failed",
                               (json_int_t)outbox_total(self->out, false));
    for (protocol each = 0; each < PROTOCOL_COUNT; each++) {
        const tally *counts = &self->into.tallies[each];
        json_object_set_new(status, protocol_names[each],
                            json_pack("{s:I, s:I, s:I}", "received", (json_int_t)counts->received, "malformed",
                                      (json_int_t)counts->malformed, "dropped", (json_int_t)counts->dropped));
    }
    return status;
}

json_t *control_traffic(control *self, int64_t after, bool learning)
{
    traffic_watch(&self->into.seen, learning);
    const scrim_world *world = self->into.show.snapshot(self->into.show.context);
    json_t *report = traffic_report(&self->into.seen, world, after);
    shared_release(world);
    return report;
}

/* Of the inputs, or with no mailbox, of the outputs. */
static json_t *midi_port_names(mailbox *heard)
{
    name_list present = {0};
    devices_lock();
    for (midi_system system = 0; system < MIDI_SYSTEM_COUNT; system++) {
        midi_port *lister = midi_port_create(system, heard, NULL);
        if (lister)
            midi_port_list(lister, &present);
        midi_port_destroy(lister);
    }
    devices_unlock();
    json_t *names = json_array();
    ARRAY_EACH (each, present)
        json_array_append_new(names, doc_json_message(*each));
    name_list_finish(&present);
    return names;
}

json_t *control_ports(control *self)
{
    return json_pack("{s:i, s:o, s:o}", "osc_port", self->osc_port, "midi_inputs", midi_port_names(&self->from_devices),
                     "midi_outputs", midi_port_names(NULL));
}
