// Decides which Origins may open a WebSocket, and when X-Forwarded-For is trusted.
#pragma once

#include "net/address.h"
#include "net/net.h"

// An absent header is an empty string.
typedef struct {
    Address peer_address;
    const char *origin, *host, *forwarded_for;
    bool is_loopback_only; // the web transport listens only on loopback
} UpgradeRequest;

// Returns false, and appends a message to `error`, if the proxy or origin list is malformed.
[[nodiscard]] bool upgrade_policy_validate_settings(const NetSettings *settings, Buffer *error);
bool upgrade_policy_is_trusted_proxy(const NetSettings *settings, const Address *address);
[[nodiscard]] bool upgrade_policy_is_origin_allowed(const NetSettings *settings,
                                                    const UpgradeRequest *upgrade);
// The result has the address of the nearest hop that is not a trusted proxy.
Peer upgrade_policy_get_peer(const NetSettings *settings, const UpgradeRequest *upgrade);
