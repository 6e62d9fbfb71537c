#include "net/listeners.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

enum { RECEIVE_BUFFER_BYTES = 1 << 20 };

#define SACN_GROUPS 0xEFFF0000U /* 239.255.0.0 */

void endpoints_list(const wants *wanted, const net_address *home, endpoints *list)
{
    bool on_network = home->any.sa_family == AF_INET && !net_address_is_loopback(home);
    list->count = 0;
    ARRAY_EACH (each, wanted->ports) {
        ARRAY_PUSH(*list, (endpoint){each->speaks, each->port});
        if (on_network && each->speaks == PROTOCOL_ARTNET && home->v4.sin_addr.s_addr != INADDR_ANY)
            ARRAY_PUSH(*list, (endpoint){each->speaks, each->port, REACH_BROADCAST});
        ARRAY_EACH (universe, wanted->universes)
            if (on_network && each->speaks == PROTOCOL_SACN && *universe > 0)
                ARRAY_PUSH(*list, (endpoint){each->speaks, each->port, REACH_GROUP, *universe});
    }
}

static struct in_addr broadcast_address_of(struct in_addr home)
{
    struct in_addr found = {INADDR_BROADCAST};
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0)
        return found;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        const struct sockaddr_in *own = (const void *)each->ifa_addr, *mask = (const void *)each->ifa_netmask;
        if (own && mask && own->sin_family == AF_INET && own->sin_addr.s_addr == home.s_addr)
            found.s_addr = home.s_addr | ~mask->sin_addr.s_addr;
    }
    freeifaddrs(all);
    return found;
}

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

static int open_socket(const net_address *home, endpoint at, scrim_status *status)
{
    net_address address = net_address_with_port(*home, at.port);
    if (at.reach == REACH_BROADCAST)
        address.v4.sin_addr = broadcast_address_of(home->v4.sin_addr);
    if (at.reach == REACH_GROUP)
        address.v4.sin_addr.s_addr = htonl(SACN_GROUPS | (uint32_t)at.universe);
    struct ip_mreq group = {address.v4.sin_addr, home->v4.sin_addr};

    int made = socket(address.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (made >= 0) {
        /* On a network, programs share the lighting protocols' ports, and so do the sockets of our own. */
        bool lighting = at.speaks == PROTOCOL_ARTNET || at.speaks == PROTOCOL_SACN;
        set_option(made, SOL_SOCKET, SO_REUSEADDR, lighting && !net_address_is_loopback(home));
        set_option(made, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES);
        set_option(made, IPPROTO_IP, IP_MULTICAST_ALL, 0);
        if (bind(made, &address.any, net_address_size(&address)) == 0 &&
            (at.reach != REACH_GROUP || setsockopt(made, IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group) == 0))
            return made;
    }
    if (at.reach == REACH_GROUP)
        status_set_errno(status, "sacn: cannot join the multicast group of universe %d", at.universe);
    else
        status_set_errno(status, "%s: cannot listen on UDP port %d", protocol_names[at.speaks], at.port);
    if (made >= 0)
        close(made);
    return -1;
}

bool listeners_open_osc(listeners *self, int port, scrim_status *status)
{
    listener made = {{PROTOCOL_OSC, port}};
    made.socket = open_socket(&self->home, made.at, status);
    if (made.socket >= 0)
        ARRAY_PUSH(self->all, made);
    return made.socket >= 0;
}

/* Takes it off the list, if it is there. */
static bool tick_off(endpoints *list, endpoint at)
{
    ARRAY_EACH (each, *list) {
        if (each->speaks == at.speaks && each->port == at.port && each->reach == at.reach &&
            each->universe == at.universe) {
            ARRAY_SWAP_REMOVE(*list, each - list->items);
            return true;
        }
    }
    return false;
}

void listeners_follow(listeners *self, const wants *wanted)
{
    endpoints_list(wanted, &self->home, &self->needed);
    size_t kept = 0;
    ARRAY_EACH (each, self->all) {
        if (each->at.speaks == PROTOCOL_OSC || tick_off(&self->needed, each->at))
            self->all.items[kept++] = *each;
        else if (each->socket >= 0)
            close(each->socket);
    }
    self->all.count = kept;
    ARRAY_EACH (each, self->all)
        if (each->socket < 0 && (each->socket = open_socket(&self->home, each->at, NULL)) >= 0)
            log_say(&self->log, LOG_INFO, "%s: now listening on UDP port %d", protocol_names[each->at.speaks],
                    each->at.port);
    ARRAY_EACH (each, self->needed) {
        scrim_status status;
        ARRAY_PUSH(self->all, (listener){*each, open_socket(&self->home, *each, &status)});
        if (ARRAY_LAST(self->all).socket < 0)
            log_say(&self->log, LOG_ERROR, "%s", status.message);
    }
}

void listeners_finish(listeners *self)
{
    ARRAY_EACH (each, self->all)
        if (each->socket >= 0)
            close(each->socket);
    ARRAY_FREE(self->all);
    ARRAY_FREE(self->needed);
}
