// Reloads the TLS certificate and key in a background task. If they are invalid, the old ones stay
// in use. Event-loop thread only.
#pragma once

#include "daemon/server_state.h"

// `error` is null on success, and is valid only during the call.
typedef void CertificateReloadCallback(void *context, const char *error);

// If `on_finished` is null, the result is logged instead.
void certificate_reload_start(Server *server, CertificateReloadCallback *on_finished,
                              void *context);
