/* Where a socket is, or sends to. */
#pragma once

#include <netinet/in.h>

#include "base/status.h"

typedef union net_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} net_address;

/* Looks up a name, which can take many seconds, or reads an address. IPv4 is preferred, as show equipment speaks it. */
bool net_address_find(const char *host, int port, net_address *found, scrim_status *status);
net_address net_address_with_port(net_address address, int port);
socklen_t net_address_size(const net_address *address);
bool net_address_is_loopback(const net_address *address);
