#include <scrim/version.h>

int32_t scrim_api_level(void)
{
    return SCRIM_API_LEVEL;
}
