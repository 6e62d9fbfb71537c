/* Which additions to the API are there. */
#ifndef SCRIM_VERSION_H
#define SCRIM_VERSION_H

#include <scrim/status.h>

/* Of these headers. It grows by one with each release that adds a function, a member or a name. */
#define SCRIM_API_LEVEL 1

/* Of the library or the command that is running. */
SCRIM_API int32_t scrim_api_level(void);

#endif
