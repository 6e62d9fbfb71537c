#include "fields/model_files.h"

#include "media/model_file.h"
#include "show/stage.h"

/* The options are a digit for the unit, one for the axis, and the part. */
static void wish(const scrim_world *world, scrim_entity user, const char **name, text_buffer *options)
{
    (void)name;
    const model *given = GET(world, user, model);
    text_add_format(options, "%d%d%s", (int)given->unit, (int)given->up, given->part);
}

static const void *read_model(const char *path, const char *options, scrim_status *status)
{
    static const double metres[] = {
        [UNIT_M] = 1, [UNIT_CM] = 0.01, [UNIT_MM] = 0.001, [UNIT_IN] = 0.0254, [UNIT_FT] = 0.3048};
    static const char axes[] = {[UP_Y] = 'y', [UP_Z] = 'z'};
    const model_choices choices = {metres[options[0] - '0'], axes[options[1] - '0'], options + 2};
    return model_file_read(path, &choices, status);
}

static const file_reader model_reader = {read_model, model_file_stamp};

const file_field model_file_field = {.address = "model/file",
                                     .reader = &model_reader,
                                     .result = {COMPONENT_model_asset},
                                     .seamless = true,
                                     .wish = wish};
