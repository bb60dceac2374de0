// Parsing, formatting and classification of IPv4 and IPv6 socket addresses.
#pragma once

#include <arpa/inet.h>

#include "base/buffer.h"

typedef union {
    struct sockaddr_in6 v6;
    struct sockaddr_in v4;
    struct sockaddr any;
} Address;

// The unit to which per-address limits and bans apply: an IPv4 address, or an IPv6 /64 prefix.
typedef struct {
    char text[INET6_ADDRSTRLEN];
} AddressGroup;

// Returns true if `endpoint` ends in ":PORT", with a port from 0 to 65535.
[[nodiscard]] bool address_has_port(const char *endpoint);
// Resolves "HOST:PORT" for listening, which may block. An empty HOST means every interface. Returns
// the number of addresses written; if that is 0, sets `*error_message` to a static string.
[[nodiscard]] int address_resolve(const char *endpoint, Address *addresses, int capacity,
                                  const char **error_message);
// Parses a numeric address without a port. An IPv4-mapped IPv6 address is converted to IPv4.
[[nodiscard]] bool address_parse(const char *text, size_t length, Address *address);
void address_format(const Address *address, char text[INET6_ADDRSTRLEN]);
void address_format_with_port(Address *address, Buffer *out);
// Returns a non-blocking listening socket, or -1 with errno set. If the port of `address` is 0,
// replaces it with the one that the kernel assigned.
[[nodiscard]] int address_listen(Address *address);
// Returns a pointer to the port field, which is in network byte order.
in_port_t *address_get_port_field(Address *address);
bool address_is_same_host(const Address *a, const Address *b);
bool address_is_loopback(const Address *address);
// `text` is a numeric address or the text of an AddressGroup. Returns false for anything else.
bool address_get_group(const char *text, AddressGroup *group);
// Returns false if `text` is not a numeric address.
bool address_text_is_loopback(const char *text);
