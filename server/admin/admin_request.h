// One command from gloamctl. Its steps are AsyncSteps that receive the AdminRequest. The last step
// calls one of the four functions at the end, which free it. It is never cancelled, so it completes
// even if gloamctl has disconnected. Event-loop thread only.
#pragma once

#include "accounts/password_hash.h"
#include "admin_protocol/protocol.h"
#include "daemon/server_state.h"
#include "persistence/async_request.h"

typedef struct {
    AsyncRequest async; // by default, an error fails the request
    Server *server;
    RequestConnection *connection;
    AdminCommand command;  // borrows from `connection`
    bool is_exclusive;     // it has set the server's `exclusive_command`
    Buffer sanitized_text; // the command's text, safe to display; empty for a password

    // The subject: a hero's name and folded name, or the origin of an address in both.
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    bool is_address;

    Buffer text_output;  // for admin_request_send_output(), or a part of a message
    json_t *json_output; // owned; the members that a JSON response has after the standard ones

    // State that particular commands keep between steps.
    int64_t account_id;
    int ended_session_count;
    Buffer error;
    AsyncStep *on_target_verified;
    PasswordTask hash_task;
} AdminRequest;

AdminRequest *admin_request_create(Server *server, RequestConnection *connection);
// Queries an account, whose id `next_step` reads with admin_request_get_account_id().
void admin_request_find_account(AdminRequest *request, const char *folded_name,
                                AsyncStep *next_step);
// Returns 0 if there is no such account.
int64_t admin_request_get_account_id(const AdminRequest *request);
// Adds a member to `json_output`, and takes ownership of `value`.
void admin_request_set_json(AdminRequest *request, const char *key, json_t *value);

// Responds with `text_output` or `json_output`, and logs nothing.
void admin_request_send_output(AdminRequest *request);
// These two log the message and respond with it.
[[gnu::format(printf, 2, 3)]] void admin_request_succeed(AdminRequest *request, const char *format,
                                                         ...);
[[gnu::format(printf, 2, 3)]] void admin_request_fail(AdminRequest *request, const char *format,
                                                      ...);
// Closes the connection without a response.
void admin_request_discard(AdminRequest *request);
