// The server's certificate chain and private key, shared by the TLS and web transports.
#pragma once

#include "net/net.h"

typedef struct Certificate Certificate;
struct ssl_ctx_st;

// Loads two PEM files. On failure, returns null and appends a message to `error`.
[[nodiscard]] Certificate *certificate_load(const char *chain_path, const char *key_path,
                                            Buffer *error);
// `certificate` may be null. Connections that use it hold their own references.
void certificate_free(Certificate *certificate);
// Configures `context` to present the certificate that `net` has at the time of each handshake.
void certificate_configure_context(Net *net, struct ssl_ctx_st *context);
