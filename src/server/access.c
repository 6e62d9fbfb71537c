#include "access.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool access_is_address(const char *text)
{
    struct in6_addr bytes;
    return inet_pton(AF_INET, text, &bytes) == 1 || inet_pton(AF_INET6, text, &bytes) == 1;
}

bool access_is_loopback(const char *address)
{
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, address, &four) == 1)
        return ntohl(four.s_addr) >> 24 == 127;
    return inet_pton(AF_INET6, address, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six);
}

typedef struct authority {
    char name[256];
    const char *port; /* with its colon, or "" */
} authority;

static bool parse_authority(const char *text, authority *parts)
{
    bool bracketed = *text == '[';
    size_t length = strcspn(text + bracketed, bracketed ? "]" : ":");
    if (length >= sizeof parts->name || (bracketed && text[length + 1] != ']'))
        return false;
    snprintf(parts->name, sizeof parts->name, "%.*s", (int)length, text + bracketed);
    parts->port = text + length + 2 * bracketed;
    return !*parts->port || (*parts->port == ':' && !parts->port[1 + strspn(parts->port + 1, "0123456789")]);
}

static bool is_local_name(const char *name)
{
    return strcasecmp(name, "localhost") == 0 || access_is_loopback(name);
}

/* Off loopback that is any address, or this machine's name in any domain: the token does the guarding there. */
static bool is_own_name(const access_rules *rules, const char *name)
{
    size_t length = strcspn(rules->host_name, ".");
    bool machine = length && strcspn(name, ".") == length && strncasecmp(name, rules->host_name, length) == 0;
    return is_local_name(name) || (!rules->loopback && (machine || access_is_address(name)));
}

static bool is_own_origin(const char *text, const authority *host)
{
    static const char scheme[] = "http://";
    authority origin;
    if (strncasecmp(text, scheme, strlen(scheme)) != 0 || !parse_authority(text + strlen(scheme), &origin))
        return false;
    bool same_name =
        strcasecmp(origin.name, host->name) == 0 || (is_local_name(origin.name) && is_local_name(host->name));
    return same_name && strcmp(origin.port, host->port) == 0;
}

/* In a time that does not tell how much of it was right. */
static bool is_token(const char *given, const char *token)
{
    size_t length = strlen(given);
    unsigned difference = length != strlen(token);
    for (size_t i = 0; token[i]; i++)
        difference |= (unsigned char)(token[i] ^ given[i < length ? i : length]);
    return !difference;
}

int access_check(const access_rules *rules, const access_claim *claim, const char **reason)
{
    authority host;
    if (!claim->host || !parse_authority(claim->host, &host) || !is_own_name(rules, host.name)) {
        *reason = "the Host header does not name this server";
        return 403;
    }
    if (claim->origin && !is_own_origin(claim->origin, &host)) {
        *reason = "pages from other servers may not use this API";
        return 403;
    }
    if (rules->token && !is_token(claim->token ? claim->token : "", rules->token)) {
        *reason = "this server needs its token, as \"Authorization: Bearer TOKEN\" or ?token=TOKEN";
        return 401;
    }
    return 200;
}
