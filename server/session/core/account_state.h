// The part of a session that identifies its account, and tracks a login or a change of credentials.
#pragma once

#include "session/types/session_request.h"

typedef struct {
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    bool is_secure_transport;
    bool is_builder;
    bool is_named_by_transport; // the transport has supplied the name
    bool is_awaiting_response;
    bool is_resumed;       // the session continues one that was playing before a restart
    bool has_lost_request; // that restart abandoned a change of credentials
    RequestType last_request_type;
    RequestType credential_change; // the request that the open prompt collects input for
    int rejected_input_count, wrong_password_count;
    Time login_deadline_ms;                          // TIME_NEVER after the login
    char *old_password, *new_password, *new_ssh_key; // owned; each may be null
} SessionAccount;

// Wipes and frees the passwords and the SSH key.
void account_state_wipe_secrets(SessionAccount *account);
