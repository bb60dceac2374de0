// The commands that change credentials, and the account requests that they share with the login.
#pragma once

#include "session/core/session_state.h"

// Sends `request`, wipes the session's secrets, and queues all keys until the response arrives.
void account_commands_send_request(Session *session, SessionRequest request);
// Handles the response to REQUEST_LIST_KEYS or to a change of credentials.
void account_commands_handle_response(Session *session, SessionResponse response);
// Tells the player why a request failed. `status` is not RESPONSE_OK.
void account_commands_report_failure(Session *session, ResponseStatus status);
// Keeps a copy of `password` to compare with its repetition, or tells the player why it is
// rejected.
[[nodiscard]] bool account_commands_store_new_password(Session *session, const char *password);

// A command handler. `request_type` is REQUEST_LIST_KEYS or a later one.
void account_commands_run(Session *session, int request_type, const char *argument);
// Handles a line entered at one of the prompts that those commands open.
void account_commands_submit_line(Session *session, Prompt prompt, const char *text);
