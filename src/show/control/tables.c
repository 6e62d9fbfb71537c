/* The list of the rules, and the tables of the components that only ask for a port. */
#include "control/rules.h"

#include <assert.h>
#include <string.h>

bool port_name_matches(const char *name, const char *part)
{
    return strcasestr(name, part) != NULL;
}

void control_rules_install(scrim_world *world)
{
    const scrim_system_desc *const systems[] = {&dmx_field_system, &dmx_cue_system, &chase_system, &osc_status_system};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        bool registered = scrim_system_register(world, systems[i], NULL);
        assert(registered);
    }
}

static const scrim_field msc_fields[] = {
    SCRIM_FIELD(msc, port, .help = "A part of the MIDI input's name. Empty is every input."),
    SCRIM_FIELD(msc, device, .optional = true, .max = 111, .help = "Its device id. Left out, it answers to any."),
    SCRIM_FIELD(msc, group, .optional = true, .min = 1, .max = 15, .help = "A group id that it also answers to."),
    SCRIM_FIELD(msc, format, .choices = SCRIM_NAMES("any", "video", "projection", "lighting", "sound"),
                .help = "The family of command formats that it obeys, besides all-types."),
    SCRIM_FIELD(msc, list, .help = "Commands that name another cue list are ignored. Empty is every list."),
    SCRIM_FIELD(msc, timeline, .target = "timeline", .help = "What it commands; null is the show's own."),
};

const scrim_component_desc msc_desc =
    SCRIM_COMPONENT(msc, .name = "msc", SCRIM_FIELDS(msc_fields), .help = "Obeys MIDI Show Control.");

#define UDP_PORT(number) \
    SCRIM_FIELD(dmx_receiver, port, .initial = #number, .min = 1, .max = 65535, .help = "The UDP port to listen on.")

static const scrim_field artnet_fields[] = {UDP_PORT(6454)};
static const scrim_field sacn_fields[] = {UDP_PORT(5568)};

const scrim_component_desc artnet_desc =
    SCRIM_COMPONENT(artnet, .name = "artnet", SCRIM_FIELDS(artnet_fields), .help = "Receives DMX levels by Art-Net.");
const scrim_component_desc sacn_desc =
    SCRIM_COMPONENT(sacn, .name = "sacn", SCRIM_FIELDS(sacn_fields), .help = "Receives DMX levels by sACN (E1.31).");
