#include "net/web/upgrade_policy.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} ListItem;

// Advances `item` through a list separated by commas or whitespace, and returns false at the end.
// Initialize `start` to the list, which may be null, and `length` to 0.
static bool advance_item(ListItem *item) {
    if (!item->start)
        return false;
    item->start += item->length;
    item->start += strspn(item->start, ", \t");
    item->length = strcspn(item->start, ", \t");
    return item->length > 0;
}

static bool item_equals(ListItem item, const char *text) {
    return item.length == strlen(text) && strncasecmp(item.start, text, item.length) == 0;
}

// Returns the text after "http://" or "https://", or null for any other scheme.
static const char *get_authority(const char *origin) {
    if (strncasecmp(origin, "http://", 7) == 0)
        return origin + 7;
    return strncasecmp(origin, "https://", 8) == 0 ? origin + 8 : nullptr;
}

bool upgrade_policy_validate_settings(const NetSettings *settings, Buffer *error) {
    Address address;
    for (ListItem item = {settings->trusted_proxies, 0}; advance_item(&item);) {
        if (!address_parse(item.start, item.length, &address)) {
            buffer_format(error, "--trusted-proxies entry '%.*s' is not an IP address",
                          (int)item.length, item.start);
            return false;
        }
    }
    for (ListItem item = {settings->web_origins, 0}; advance_item(&item);) {
        const char *authority = get_authority(item.start);
        if (!authority || memchr(authority, '/', (size_t)(item.start + item.length - authority))) {
            buffer_format(error,
                          "--web-origins entry '%.*s' is not of the form https://HOST[:PORT]",
                          (int)item.length, item.start);
            return false;
        }
    }
    return true;
}

bool upgrade_policy_is_trusted_proxy(const NetSettings *settings, const Address *address) {
    Address proxy;
    for (ListItem item = {settings->trusted_proxies, 0}; advance_item(&item);)
        if (address_parse(item.start, item.length, &proxy) && address_is_same_host(&proxy, address))
            return true;
    return false;
}

// Returns HOST from "HOST", "HOST:PORT", "[HOST]" or "[HOST]:PORT". An IPv6 address without
// brackets has no port.
static ListItem extract_host(ListItem endpoint) {
    size_t length = endpoint.length;
    while (length > 0 && isdigit((unsigned char)endpoint.start[length - 1]))
        length--;
    if (length > 1 && length < endpoint.length && endpoint.start[length - 1] == ':' &&
        (endpoint.start[length - 2] == ']' || !memchr(endpoint.start, ':', length - 1)))
        endpoint.length = length - 1;
    if (endpoint.length > 1 && endpoint.start[0] == '[' &&
        endpoint.start[endpoint.length - 1] == ']')
        return (ListItem){endpoint.start + 1, endpoint.length - 2};
    return endpoint;
}

static bool is_loopback_host(const char *host) {
    ListItem name = extract_host((ListItem){host, strlen(host)});
    Address address;
    return item_equals(name, "localhost") ||
           (address_parse(name.start, name.length, &address) && address_is_loopback(&address));
}

bool upgrade_policy_is_origin_allowed(const NetSettings *settings, const UpgradeRequest *upgrade) {
    // Browsers always send Origin, and any other client could forge it.
    if (!*upgrade->origin)
        return true;
    for (ListItem item = {settings->web_origins, 0}; advance_item(&item);)
        if (item_equals(item, upgrade->origin))
            return true;
    const char *authority = get_authority(upgrade->origin);
    if (!authority || strcasecmp(authority, upgrade->host) != 0)
        return false;
    // With DNS rebinding, any site can resolve its own name to loopback and so match Host. But a
    // web page cannot set the X-Forwarded-For header that a proxy adds.
    return !upgrade->is_loopback_only || is_loopback_host(upgrade->host) ||
           (*upgrade->forwarded_for &&
            upgrade_policy_is_trusted_proxy(settings, &upgrade->peer_address));
}

Peer upgrade_policy_get_peer(const NetSettings *settings, const UpgradeRequest *upgrade) {
    bool is_proxied = upgrade_policy_is_trusted_proxy(settings, &upgrade->peer_address);
    Address client_address = upgrade->peer_address;
    // Each proxy appends its client's address, so entries before the last untrusted one may be
    // forged.
    for (ListItem item = {upgrade->forwarded_for, 0}; is_proxied && advance_item(&item);) {
        ListItem host = extract_host(item);
        Address hop;
        if (!address_parse(host.start, host.length, &hop))
            client_address = upgrade->peer_address;
        else if (!upgrade_policy_is_trusted_proxy(settings, &hop))
            client_address = hop;
    }
    Peer peer = {.transport_type = TRANSPORT_WEB,
                 .is_secure_transport = settings->tls_certificate_path || is_proxied ||
                                        address_is_loopback(&upgrade->peer_address)};
    address_format(&client_address, peer.address);
    return peer;
}
