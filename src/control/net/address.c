#include "net/address.h"

#include <netdb.h>
#include <string.h>

#include "base/memory.h"

bool net_address_find(const char *host, int port, net_address *found, scrim_status *status)
{
    struct addrinfo *all = NULL;
    int error = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &all);
    if (error || !all)
        return status_fail(status, "cannot find \"%s\": %s", host, gai_strerror(error));
    const struct addrinfo *best = all;
    for (const struct addrinfo *each = all; each && best->ai_family != AF_INET; each = each->ai_next)
        best = each->ai_family == AF_INET ? each : best;
    net_address address = {0};
    memcpy(&address, best->ai_addr, MIN(best->ai_addrlen, sizeof address));
    freeaddrinfo(all);
    *found = net_address_with_port(address, port);
    return true;
}

net_address net_address_with_port(net_address address, int port)
{
    *(address.any.sa_family == AF_INET ? &address.v4.sin_port : &address.v6.sin6_port) = htons((uint16_t)port);
    return address;
}

socklen_t net_address_size(const net_address *address)
{
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

bool net_address_is_loopback(const net_address *address)
{
    if (address->any.sa_family == AF_INET)
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}
