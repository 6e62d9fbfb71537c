/* A HAP frame, after a byte each for its format, its width and its height. */
#include "kit.h"

#include "base/shared.h"
#include "video/hap.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const picture_format formats[] = {PICTURE_BC1, PICTURE_BC3, PICTURE_BC3_YCOCG};
    if (size < 3)
        return 0;
    picture *into = picture_create(formats[data[0] % COUNT_OF(formats)], data[1] + 1, data[2] + 1);
    scrim_status status;
    hap_unpack(data + 3, size - 3, into, &status);
    shared_release(into);
    return 0;
}
