/* Who may use the API. A browser lets any web page send requests to loopback, and lets a page's own name be pointed at
 * it, so being local is not enough: the request must also be meant for this server, and come from no other's page. */
#pragma once

#include <stdbool.h>

typedef struct access_rules {
    bool loopback;         /* the server listens only there */
    const char *host_name; /* this machine's */
    const char *token;     /* may be null */
} access_rules;

/* Each is null if the request has none. */
typedef struct access_claim {
    const char *host, *origin, *token;
} access_claim;

/* 200, or the HTTP status to refuse with and the reason. */
int access_check(const access_rules *rules, const access_claim *claim, const char **reason);

bool access_is_address(const char *text);
bool access_is_loopback(const char *address);
