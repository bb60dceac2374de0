// SSH authentication. Passes one request at a time to the NetHandler, which may respond later.
#pragma once

#include <libssh/libssh.h>

#include "net/net.h"

// Zero-initialize before use.
typedef struct {
    ssh_message
        request; // kept after the result is sent, because the NetHandler may still be reading it
    int request_count;
    bool is_waiting, is_authenticated;
} SshAuth;

// Reads the socket and processes the client's requests. May call the NetHandler.
void auth_process_requests(SshAuth *auth, ssh_session session, Connection *connection);
void auth_send_result(SshAuth *auth, AuthResult result);
void auth_free(SshAuth *auth);
