#include "net/pjlink.h"

#include <errno.h>
#include <libavutil/md5.h>
#include <poll.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"

enum { LONGEST_LINE = 160, SALT_LENGTH = 8, NAME_LENGTH = 4 };

static pjlink_result fail(pjlink_result result, scrim_status *status, const char *reason)
{
    status_set(status, "%s", reason);
    return result;
}

pjlink_result pjlink_request(const char *greeting, const char *command, const char *password, text_buffer *request,
                             scrim_status *status)
{
    static const char locked[] = "PJLINK 1 ";
    if (strncasecmp(greeting, locked, strlen(locked)) == 0 && strlen(greeting) == strlen(locked) + SALT_LENGTH) {
        if (!password || !*password)
            return fail(PJLINK_REFUSED, status, "it needs a password");
        char *salted = text_format("%s%s", greeting + strlen(locked), password);
        uint8_t digest[16];
        av_md5_sum(digest, (const uint8_t *)salted, strlen(salted));
        free(salted);
        for (size_t i = 0; i < sizeof digest; i++)
            text_add_format(request, "%02x", digest[i]);
    } else if (strcasecmp(greeting, "PJLINK 0") != 0) {
        return fail(PJLINK_REFUSED, status, "it does not speak PJLink");
    }
    text_add_format(request, "%%1%s\r", command);
    return PJLINK_DONE;
}

pjlink_result pjlink_read_reply(const char *reply, const char *command, scrim_status *status)
{
    static const struct {
        const char *answer;
        pjlink_result result;
        const char *reason;
    } errors[] = {
        {"=ERR1", PJLINK_REFUSED, "it has no such command"},
        {"=ERR2", PJLINK_REFUSED, "it has no such setting"},
        {"=ERR3", PJLINK_TRY_AGAIN, "it cannot do that now, as when it is off, warming up or cooling down"},
        {"=ERR4", PJLINK_REFUSED, "it reports a failure of its own"},
    };
    if (strcasecmp(reply, "PJLINK ERRA") == 0)
        return fail(PJLINK_REFUSED, status, "the password is wrong");
    bool fits = text_starts_with(reply, "%1") && strlen(reply) > 2 + NAME_LENGTH &&
                strncasecmp(reply + 2, command, NAME_LENGTH) == 0;
    const char *answer = fits ? reply + 2 + NAME_LENGTH : "";
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (strcasecmp(answer, errors[i].answer) == 0)
            return fail(errors[i].result, status, errors[i].reason);
    return strcasecmp(answer, "=OK") == 0 ? PJLINK_DONE : fail(PJLINK_REFUSED, status, "its reply is not PJLink");
}

/* A connection that could not be made shows its reason here too. */
static bool read_line(int link, int64_t deadline_ns, char line[LONGEST_LINE], scrim_status *status)
{
    for (size_t size = 0; size < LONGEST_LINE;) {
        int64_t left_ms = (deadline_ns - clock_now_ns()) / NS_PER_MS;
        if (left_ms <= 0 || poll(&(struct pollfd){link, POLLIN}, 1, (int)left_ms) == 0)
            return status_fail(status, "it does not answer");
        ssize_t got = recv(link, &line[size], 1, 0);
        if (got == 0)
            return status_fail(status, "it hung up");
        if (got < 0 && errno != EAGAIN && errno != EINTR)
            return status_errno(status, "cannot reach it");
        if (got > 0 && line[size] == '\r') {
            line[size] = 0;
            return true;
        }
        size += got > 0 && line[size] != '\n' && line[size];
    }
    line[0] = 0;
    return true;
}

static pjlink_result converse(int link, const char *command, const char *password, int64_t deadline_ns,
                              scrim_status *status)
{
    char line[LONGEST_LINE];
    if (!read_line(link, deadline_ns, line, status))
        return PJLINK_TRY_AGAIN;
    text_buffer request = {0};
    pjlink_result result = pjlink_request(line, command, password, &request, status);
    if (result == PJLINK_DONE) {
        send(link, request.data, request.size, MSG_NOSIGNAL); /* if that fails, so does reading the reply */
        result =
            read_line(link, deadline_ns, line, status) ? pjlink_read_reply(line, command, status) : PJLINK_TRY_AGAIN;
    }
    free(request.data);
    return result;
}

pjlink_result pjlink_send(const net_address *to, const char *command, const char *password, int timeout_ms,
                          scrim_status *status)
{
    pjlink_result result = PJLINK_TRY_AGAIN;
    int link = socket(to->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (link >= 0 && (connect(link, &to->any, net_address_size(to)) == 0 || errno == EINPROGRESS))
        result = converse(link, command, password, clock_now_ns() + timeout_ms * NS_PER_MS, status);
    else
        status_set_errno(status, "cannot reach it");
    if (link >= 0)
        close(link);
    return result;
}
