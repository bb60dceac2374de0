#include "net/ssh/auth.h"

#include <assert.h>
#include <libssh/server.h>

#include "net/connection.h"

// libssh's newer callbacks must return the result immediately, but password hashing is
// asynchronous.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// A client sends a request for each key in its agent.
static constexpr int MAX_AUTH_REQUESTS = 24;

static bool is_key_offer(ssh_message message) {
    return ssh_message_subtype(message) == SSH_AUTH_METHOD_PUBLICKEY &&
           ssh_message_auth_publickey_state(message) != SSH_PUBLICKEY_STATE_VALID;
}

static void format_public_key(ssh_key key, Buffer *text) {
    char *base64 = nullptr;
    ssh_pki_export_pubkey_base64(key, &base64);
    buffer_format(text, "%s %s", ssh_key_type_to_char(ssh_key_type(key)), base64 ? base64 : "");
    ssh_string_free_char(base64);
}

static void forward_request(ssh_message message, Connection *connection) {
    Credentials credentials = {.name = ssh_message_auth_user(message)};
    Buffer key = {};
    if (ssh_message_subtype(message) == SSH_AUTH_METHOD_PASSWORD) {
        credentials.password = ssh_message_auth_password(message);
    } else if (ssh_message_subtype(message) == SSH_AUTH_METHOD_PUBLICKEY) {
        format_public_key(ssh_message_auth_pubkey(message), &key);
        credentials.public_key = buffer_get_text(&key);
        credentials.is_key_verified = !is_key_offer(message);
    }
    connection->net->handler.on_authenticate(connection->owner, &credentials);
    buffer_free(&key);
}

// Clients try "none", their keys, "keyboard-interactive" and a password, in that order. Accepting a
// new player at "none" would skip their keys, so "keyboard-interactive" represents no credentials.
static constexpr int AUTH_METHODS =
    SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE | SSH_AUTH_METHOD_PASSWORD;

void auth_process_requests(SshAuth *auth, ssh_session session, Connection *connection) {
    ssh_set_auth_methods(session, AUTH_METHODS);
    while (!auth->is_authenticated && connection_is_live(connection)) {
        ssh_message message = ssh_message_get(session);
        if (!message)
            return;
        if (auth->is_waiting || ++auth->request_count > MAX_AUTH_REQUESTS) {
            connection_drop(connection, "too many SSH authentication requests");
        } else if (ssh_message_type(message) == SSH_REQUEST_AUTH &&
                   (ssh_message_subtype(message) & AUTH_METHODS)) {
            ssh_message_free(auth->request);
            auth->request = message;
            auth->is_waiting = true;
            forward_request(message, connection);
            continue;
        } else {
            ssh_message_reply_default(message);
        }
        ssh_message_free(message);
    }
}

void auth_send_result(SshAuth *auth, AuthResult result) {
    assert(auth->is_waiting);
    if (result == AUTH_REJECTED) {
        ssh_message_reply_default(auth->request);
    } else if (is_key_offer(auth->request)) {
        ssh_message_auth_reply_pk_ok_simple(auth->request);
    } else {
        ssh_message_auth_reply_success(auth->request, 0);
        auth->is_authenticated = true;
    }
    auth->is_waiting = false;
}

void auth_free(SshAuth *auth) {
    ssh_message_free(auth->request);
    auth->request = nullptr;
}
