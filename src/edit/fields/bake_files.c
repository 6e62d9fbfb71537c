#include "fields/bake_files.h"

#include "ecs/names.h"
#include "kept/bake_file.h"
#include "show/physics/bake.h"

static const void *read_bake(const char *path, const char *options, scrim_status *status)
{
    (void)options;
    return bake_file_read(path, status);
}

static void check_lists(const file_field_check *what)
{
    const bake *given = GET(what->world, what->user, bake);
    const bake_data *data = what->block;
    if (given && !bake_data_of(what->world, what->user))
        problems_add(what->found, what->failure_level,
                     "%s/bake/bodies: it lists %zu bodies and %zu joints, but %s has %u and %u",
                     ecs_name_of(what->world, what->user), given->bodies.count, given->joints.count, what->name,
                     data->body_count, data->joint_count);
}

static const file_reader bake_reader = {read_bake};

const file_field bake_file_field = {.address = "bake/file",
                                    .reader = &bake_reader,
                                    .result = {COMPONENT_bake_asset},
                                    .required = true,
                                    .check = check_lists};
