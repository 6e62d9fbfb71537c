/* PJLink class 1: one command to a projector, over a connection of its own. */
#pragma once

#include "base/text.h"
#include "net/address.h"

typedef enum pjlink_result {
    PJLINK_DONE,
    PJLINK_TRY_AGAIN, /* it did not answer, or is busy warming up or cooling down */
    PJLINK_REFUSED,
} pjlink_result;

/* Adds to `request` what to send after that greeting. A `command` is such as "POWR 1". Lines lack their ends. */
pjlink_result pjlink_request(const char *greeting, const char *command, const char *password, text_buffer *request,
                             scrim_status *status);
pjlink_result pjlink_read_reply(const char *reply, const char *command, scrim_status *status);

/* One try, which ends within `timeout_ms`. */
pjlink_result pjlink_send(const net_address *to, const char *command, const char *password, int timeout_ms,
                          scrim_status *status);
