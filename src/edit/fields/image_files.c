#include "fields/image_files.h"

#include "media/still.h"
#include "show/pushed.h"

static const void *read_still(const char *path, const char *options, scrim_status *status)
{
    (void)options;
    return still_read_png(path, status);
}

static const file_reader still_reader = {read_still};

const file_field image_file_field = {
    .address = "image/file", .reader = &still_reader, .result = {COMPONENT_image_still}, .seamless = true};
