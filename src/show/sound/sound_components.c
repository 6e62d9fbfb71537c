/* The tables of what is heard. */
#include "show/sound.h"

#include "show/schedule.h"

#define GAIN .initial = "1", .max = 16
#define CHANNEL .min = 1, .max = SOUND_MAX_CHANNELS

static const scrim_field link_fields[] = {
    SCRIM_FIELD(sound_link, from, .initial = "1", CHANNEL, .help = "A channel of the file, counted from 1."),
    SCRIM_FIELD(sound_link, to, .initial = "1", CHANNEL, .help = "A channel of the output, counted from 1."),
    SCRIM_FIELD(sound_link, gain, GAIN, .help = "Multiplies what goes this way."),
};

static const scrim_field sound_fields[] = {
    SCRIM_FIELD(sound, gain, GAIN, .live = true, .help = "Multiplies the samples: 0.5 is -6 dB."),
    SCRIM_FIELD(sound, mute, .live = true, .help = "Silences it. It goes on playing."),
    SCRIM_FIELD(sound, solo, .live = true, .help = "While it is on, only clips with solo are heard."),
    SCRIM_FIELD(sound, map, SCRIM_ITEMS(sound_link, SCRIM_FIELDS(link_fields)),
                .help = "Where each channel goes. Left empty, to its own number; mono to 1 and 2; and surround is "
                        "folded down if the output is too narrow."),
};

const scrim_component_desc sound_desc =
    SCRIM_COMPONENT(sound, .name = "sound", SCRIM_FIELDS(sound_fields), .help = "How a clip is heard.");

static const scrim_field mixer_fields[] = {
    SCRIM_FIELD(mixer, gain, GAIN, .live = true, .help = "Multiplies its sound. The show's is the master, over all."),
    SCRIM_FIELD(mixer, mute, .live = true, .help = "Silences it. The show's silences all."),
    SCRIM_FIELD(mixer, channels, .optional = true, CHANNEL,
                .help =
                    "Of the output. Left out, the highest that a map names, and at least 2. Only the show's counts."),
    SCRIM_FIELD(mixer, rate, .initial = "48000", .min = 8000, .max = 192000, .unit = "samples a second",
                .help = "A device that cannot run at it uses its own. Only the show's counts."),
    SCRIM_FIELD(mixer, delay, .max = 1, .unit = "seconds",
                .help = "Holds live sound back, to match a slow display. Only the show's counts."),
    SCRIM_FIELD(mixer, buffer, .initial = "0.01", .min = 0.005, .max = 0.5, .unit = "seconds",
                .help = "How far ahead live sound is mixed. Raise it if sound drops out. Only the show's counts."),
};

const scrim_component_desc mixer_desc =
    SCRIM_COMPONENT(mixer, .name = "mixer", SCRIM_FIELDS(mixer_fields), .help = "The sound of a whole timeline.");

static void note_clip(sound_format *format, const scrim_world *world, scrim_entity entity)
{
    const clip_asset *known = GET(world, entity, clip_asset);
    const layer *placed = GET(world, entity, layer);
    format->heard |= known && known->facts->sound.channels > 0 && placed && placed->enabled;
    scrim_list map = GET(world, entity, sound)->map;
    for (size_t i = 0; i < map.count; i++)
        format->channels = MAX(format->channels, ((const sound_link *)map.items)[i].to);
}

sound_format sound_format_of(const scrim_world *world)
{
    const mixer *master = GET(world, show_root(world), mixer);
    sound_format format = {false, 2, master->rate, master->delay, master->buffer};
    scrim_query *clips = ecs_query_reading(world, (scrim_term[]){{"sound"}, {0}}, NULL);
    for (scrim_run run; scrim_query_next(clips, &run);)
        for (size_t i = 0; i < run.count; i++)
            note_clip(&format, world, scrim_run_entity(&run, i));
    scrim_query_destroy(clips);
    format.channels = master->channels ? master->channels : format.channels;
    return format;
}
