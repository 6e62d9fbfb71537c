/* How Scrim's functions say what went wrong. */
#ifndef SCRIM_STATUS_H
#define SCRIM_STATUS_H

#include <stdint.h>

#if defined(__GNUC__) && defined(__cplusplus)
#define SCRIM_API extern "C" __attribute__((visibility("default")))
#elif defined(__GNUC__)
#define SCRIM_API __attribute__((visibility("default")))
#elif defined(__cplusplus)
#define SCRIM_API extern "C"
#else
#define SCRIM_API
#endif

enum {
    SCRIM_BAD_INPUT = 1,    /* what was asked for is wrong, and asking again will not help */
    SCRIM_SYSTEM_ERROR = 2, /* the machine failed: a full disk, a missing file, a port in use */
    SCRIM_PENDING = 3,      /* a link has asked, and has no answer yet: update it, and ask again */
};

/* A function that can fail returns false, null or zero, changes nothing, and fills the status that it was given, which
 * may be null. On success the status is left alone. */
typedef struct scrim_status {
    int32_t code;
    char message[2044]; /* UTF-8, for people */
} scrim_status;

#endif
