#include "fields/color_files.h"

#include <string.h>

#include "ecs/names.h"
#include "media/color.h"
#include "media/cube.h"
#include "show/color.h"

/* Two names go to a reader as one text, a line each. */
static void add_names(text_buffer *options, const char *first, const char *second)
{
    text_add_format(options, "%s\n%s", first, second);
}

/* Returns the first, to free(). */
static char *split_names(const char *options, const char **second)
{
    *second = strchr(options, '\n') + 1;
    return text_format("%.*s", (int)(*second - 1 - options), options);
}

static const void *refuse(const file_field_check *what, const char *address, const scrim_status *status)
{
    problems_add(what->found, what->failure_level, "%s/%s: %s", ecs_name_of(what->world, what->user), address,
                 status->message);
    return NULL;
}

static const void *read_config(const char *path, const char *options, scrim_status *status)
{
    (void)options;
    return color_config_read(path, status);
}

static void wish_config(const scrim_world *world, scrim_entity user, const char **name, text_buffer *options)
{
    (void)options;
    if (!*name && (GET(world, user, color_settings) || scrim_component_count(world, COMPONENT(color_input)) ||
                   scrim_component_count(world, COMPONENT(color_output))))
        *name = "";
}

const file_field color_config_field = {.address = "color/config",
                                       .reader = &(const file_reader){read_config},
                                       .result = {COMPONENT_color_config_held},
                                       .on_show = true,
                                       .seamless = true,
                                       .wish = wish_config,
                                       .depends_on = {COMPONENT_color_input, COMPONENT_color_output}};

static const void *derive_palette(const void *config, const char *options, scrim_status *status)
{
    const char *working_space;
    char *space = split_names(options, &working_space);
    const palette *made = color_palette_create(config, space, working_space, status);
    free(space);
    return made;
}

static const void *palette_origin(const file_field_check *what, text_buffer *options)
{
    const color_config_held *held = GET(what->world, what->user, color_config_held);
    const color_settings *given = GET(what->world, what->user, color_settings);
    if (!held)
        return NULL;
    scrim_status status;
    const char *space = color_config_space(held->config, given ? given->space : "", &status), *working_space = "";
    if (!space)
        refuse(what, "color/space", &status);
    if (given && *given->working_space &&
        !(working_space = color_config_space(held->config, given->working_space, &status)))
        refuse(what, "color/working_space", &status);
    if (!space || !working_space)
        return NULL;
    add_names(options, space, working_space);
    return held->config;
}

const file_field color_palette_field = {.address = "color/working_space",
                                        .reader = &(const file_reader){.derive = derive_palette},
                                        .result = {COMPONENT_color_palette},
                                        .on_show = true,
                                        .seamless = true,
                                        .origin = palette_origin,
                                        .depends_on = {COMPONENT_color_config_held}};

static const void *derive_input(const void *show, const char *space, scrim_status *status)
{
    return color_input_create(show, space, status);
}

static const void *input_origin(const file_field_check *what, text_buffer *options)
{
    const palette *show = color_palette_of(what->world);
    const char *space = GET(what->world, what->user, color_input)->space;
    scrim_status status;
    if (!show || !*space)
        return NULL;
    if (!(space = color_config_space(color_palette_config(show), space, &status)))
        return refuse(what, "color.input/space", &status);
    text_add(options, space);
    return show;
}

const file_field color_input_field = {.address = "color.input/space",
                                      .reader = &(const file_reader){.derive = derive_input},
                                      .result = {COMPONENT_color_converter},
                                      .seamless = true,
                                      .origin = input_origin,
                                      .depends_on = {COMPONENT_color_palette}};

static const void *derive_display(const void *show, const char *options, scrim_status *status)
{
    const char *view;
    char *display = split_names(options, &view);
    const color_conversion *made = color_display_create(show, display, view, status);
    free(display);
    return made;
}

static const void *display_origin(const file_field_check *what, text_buffer *options)
{
    const palette *show = color_palette_of(what->world);
    const color_output *given = GET(what->world, what->user, color_output);
    if (!show || !(*given->display || *given->view))
        return NULL;
    scrim_status status;
    const char *display = color_config_display(color_palette_config(show), given->display, &status);
    if (!display)
        return refuse(what, "color.output/display", &status);
    const char *view = color_config_view(color_palette_config(show), display, given->view, &status);
    if (!view)
        return refuse(what, "color.output/view", &status);
    add_names(options, display, view);
    return show;
}

const file_field color_display_field = {.address = "color.output/view",
                                        .reader = &(const file_reader){.derive = derive_display},
                                        .result = {COMPONENT_color_converter},
                                        .seamless = true,
                                        .origin = display_origin,
                                        .depends_on = {COMPONENT_color_palette}};

static const void *read_cube(const char *path, const char *options, scrim_status *status)
{
    (void)options;
    return cube_read(path, status);
}

static const file_reader cube_reader = {read_cube};

const file_field color_calibration_field = {
    .address = "color.output/lut", .reader = &cube_reader, .result = {COMPONENT_color_cube}, .seamless = true};

const file_field color_effect_field = {
    .address = "fx.lut/file", .reader = &cube_reader, .result = {COMPONENT_color_cube}, .seamless = true};
