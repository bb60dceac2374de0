// Carries clients across a restart. A plain telnet connection stays open and is passed on. A client
// of another transport reconnects, with a resume token if it supports them. Event-loop thread only.
#pragma once

#include "daemon/client.h"

// Ends every session, and appends the kept connections and the resume tokens to `encoded`, which
// may then contain passwords.
void client_handoff_export_all(ClientList *clients, Buffer *encoded);
// Returns the number of connections adopted.
int client_handoff_import_all(ClientList *clients, Net *net, Buffer *encoded);
// Restores the client's state if its connection presented a valid resume token.
void client_handoff_redeem_token(Client *client);
