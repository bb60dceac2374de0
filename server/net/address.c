#include "net/address.h"

#include <errno.h>
#include <netdb.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"

bool address_has_port(const char *endpoint) {
    const char *colon = strrchr(endpoint, ':');
    const char *port = colon ? colon + 1 : "";
    return *port && !port[strspn(port, "0123456789")] && strtol(port, nullptr, 10) <= UINT16_MAX;
}

int address_resolve(const char *endpoint, Address *addresses, int capacity,
                    const char **error_message) {
    const char *colon = strrchr(endpoint, ':');
    if (!colon || !address_has_port(endpoint)) {
        *error_message = "expected HOST:PORT, with a port from 0 to 65535";
        return 0;
    }
    char *host = alloc_string(endpoint);
    size_t length = (size_t)(colon - endpoint);
    size_t bracket_length = length >= 2 && host[0] == '[' && host[length - 1] == ']';
    host[length - bracket_length] = '\0';

    struct addrinfo hints = {.ai_flags = AI_PASSIVE | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *list = nullptr;
    int status = getaddrinfo(length ? host + bracket_length : nullptr, colon + 1, &hints, &list);
    free(host);
    if (status) {
        *error_message = gai_strerror(status);
        return 0;
    }
    int count = 0;
    for (struct addrinfo *entry = list; entry && count < capacity; entry = entry->ai_next) {
        addresses[count] = (Address){};
        memcpy(&addresses[count++], entry->ai_addr, entry->ai_addrlen);
    }
    freeaddrinfo(list);
    return count;
}

bool address_parse(const char *text, size_t length, Address *address) {
    char copy[INET6_ADDRSTRLEN] = {};
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);

    struct in6_addr v6;
    *address = (Address){.v4.sin_family = AF_INET};
    if (inet_pton(AF_INET6, copy, &v6) != 1)
        return inet_pton(AF_INET, copy, &address->v4.sin_addr) == 1;
    if (IN6_IS_ADDR_V4MAPPED(&v6))
        address->v4.sin_addr.s_addr = v6.s6_addr32[3];
    else
        address->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_addr = v6};
    return true;
}

void address_format(const Address *address, char text[INET6_ADDRSTRLEN]) {
    if (address->any.sa_family == AF_INET6)
        inet_ntop(AF_INET6, &address->v6.sin6_addr, text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET, &address->v4.sin_addr, text, INET6_ADDRSTRLEN);
}

void address_format_with_port(Address *address, Buffer *out) {
    char host[INET6_ADDRSTRLEN];
    address_format(address, host);
    buffer_format(out, address->any.sa_family == AF_INET6 ? "[%s]:%d" : "%s:%d", host,
                  ntohs(*address_get_port_field(address)));
}

int address_listen(Address *address) {
    int fd = socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->any.sa_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){1}, sizeof(int));
    socklen_t size = sizeof *address;
    if (bind(fd, &address->any, size) == 0 && listen(fd, SOMAXCONN) == 0 &&
        getsockname(fd, &address->any, &size) == 0)
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

in_port_t *address_get_port_field(Address *address) {
    return address->any.sa_family == AF_INET6 ? &address->v6.sin6_port : &address->v4.sin_port;
}

bool address_is_same_host(const Address *a, const Address *b) {
    if (a->any.sa_family != b->any.sa_family)
        return false;
    if (a->any.sa_family == AF_INET6)
        return IN6_ARE_ADDR_EQUAL(&a->v6.sin6_addr, &b->v6.sin6_addr);
    return a->v4.sin_addr.s_addr == b->v4.sin_addr.s_addr;
}

bool address_is_loopback(const Address *address) {
    if (address->any.sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
    return ntohl(address->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

bool address_get_group(const char *text, AddressGroup *group) {
    static const char prefix[] = "/64";
    size_t length = strcspn(text, "/");
    Address address;
    if (!address_parse(text, length, &address))
        return false;
    bool is_ipv6 = address.any.sa_family == AF_INET6;
    if (text[length] && (!is_ipv6 || strcmp(text + length, prefix) != 0))
        return false;
    if (is_ipv6)
        address.v6.sin6_addr.s6_addr32[2] = address.v6.sin6_addr.s6_addr32[3] = 0;
    address_format(&address, group->text);
    if (is_ipv6)
        memcpy(group->text + strlen(group->text), prefix, sizeof prefix);
    return true;
}

bool address_text_is_loopback(const char *text) {
    Address address;
    return address_parse(text, strlen(text), &address) && address_is_loopback(&address);
}
