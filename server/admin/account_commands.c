#include "admin/account_commands.h"

#include <inttypes.h>
#include <time.h>

#include "accounts/account_store.h"
#include "game/api/account_deletion.h"
#include "persistence/game_loader.h"

// Each chain of steps starts at a public function, and continues upwards through the file.

static constexpr int INVITATION_DEFAULT_LIFETIME_SECONDS = 7 * 24 * 3600;

// The code is not logged.
static void on_invitation_stored(void *context) {
    AdminRequest *request = context;
    log_line(request->server->log, LOG_NOTICE, "gloamctl invite: created an invitation");
    admin_request_set_json(request, "code",
                           admin_protocol_make_json_string(buffer_get_text(&request->text_output)));
    admin_request_send_output(request);
}

void account_commands_invite(AdminRequest *request) {
    Token code = token_generate();
    TokenDigest digest = token_compute_digest(code.text);
    buffer_append_text(&request->text_output, code.text);
    int seconds =
        request->command.seconds ? request->command.seconds : INVITATION_DEFAULT_LIFETIME_SECONDS;
    account_store_queue_add_invitation(async_request_begin_transaction(&request->async),
                                       digest.text, time(nullptr) + seconds + 1);
    async_request_run_transaction(&request->async, on_invitation_stored);
}

// Fails the request and returns false if the account was not found.
[[nodiscard]] static bool read_account_id(AdminRequest *request) {
    request->account_id = admin_request_get_account_id(request);
    if (request->account_id)
        return true;
    admin_request_fail(request, "there is no hero called %s", request->name);
    return false;
}

// Includes logins in progress, which may have read the old password hash.
static int disconnect_account_clients(AdminRequest *request) {
    int count = 0;
    for (Client *client = request->server->clients.first; client; client = client->next)
        if (account_service_is_using_account(&client->account_client, request->account_id,
                                             request->folded_name))
            count += client_disconnect(client, LABEL_BYE_PASSWORD_RESET, "");
    return count;
}

static void on_reset_committed(void *context) {
    AdminRequest *request = context;
    AccountReset reset = account_store_get_reset(&request->async.transaction);
    int session_count = request->ended_session_count + disconnect_account_clients(request);
    int token_count =
        resume_token_revoke(&request->server->clients.resume_tokens, request->account_id);
    admin_request_set_json(request, "ended_sessions", json_integer(session_count));
    admin_request_set_json(request, "revoked_ssh_keys", json_integer(reset.ssh_key_count));
    admin_request_set_json(request, "revoked_tokens", json_integer(token_count));
    admin_request_set_json(request, "cleared_private_only",
                           json_boolean(reset.required_secure_transport));
    admin_request_succeed(request,
                          "changed the password of %s; sessions ended: %d; SSH keys revoked: %d; "
                          "reconnect tokens revoked: %d%s",
                          request->name, session_count, reset.ssh_key_count, token_count,
                          reset.required_secure_transport ? "; /privateonly is off" : "");
}

static void on_hashed(void *context) {
    AdminRequest *request = context;
    if (!request->hash_task.has_succeeded) {
        admin_request_fail(request, "cannot hash the password: out of memory");
        return;
    }
    // Before the reset is queued, so that no session can add an SSH key after it.
    request->ended_session_count = disconnect_account_clients(request);
    account_store_queue_reset(async_request_begin_transaction(&request->async), request->account_id,
                              request->hash_task.hash);
    async_request_run_transaction(&request->async, on_reset_committed);
}

static void hash_password(void *context) {
    AdminRequest *request = context;
    if (!read_account_id(request))
        return;
    request->hash_task = (PasswordTask){.on_finished = on_hashed, .context = request};
    password_hash(request->server->loop, &request->hash_task, request->command.text);
}

void account_commands_set_password(AdminRequest *request) {
    const char *password = request->command.text;
    bool is_valid = password_policy_check(password).id == MESSAGE_ID_NONE;
    for (const unsigned char *c = (const unsigned char *)password; *c; c++)
        is_valid &= *c >= ' ' && *c != 0x7f;
    if (is_valid)
        admin_request_find_account(request, request->folded_name, hash_password);
    else
        admin_request_fail(
            request,
            "a password has at least %d characters, at most %d bytes, and no control characters",
            PASSWORD_MIN_CHARACTERS, PASSWORD_MAX_BYTES);
}

static void on_deletion_error(void *context, AsyncError error) {
    AdminRequest *request = context;
    request->server->clients.account_service.deleting_account_id = 0;
    admin_request_fail(request, "cannot delete account '%s' (id %" PRId64 "): %s", request->name,
                       request->account_id,
                       error == ASYNC_COMMIT_FAILED
                           ? "its final save has not been committed"
                           : buffer_get_text(&request->async.transaction.error));
}

static void on_account_deleted(void *context) {
    AdminRequest *request = context;
    Game *game = request->server->game;
    const Transaction *transaction = &request->async.transaction;
    request->server->clients.account_service.deleting_account_id = 0;
    game_on_account_deleted(game, request->account_id);
    game_clear_leaderboard(game);
    game_loader_decode_leaderboard(transaction, transaction->statements.count - 1, game);
    game_rank_loaded_heroes(game);
    admin_request_succeed(request, "deleted %s", request->name);
}

// Once neither the game nor a batch holds the hero, no later commit can need its row.
static void on_eviction_committed(void *context) {
    AdminRequest *request = context;
    if (game_find_hero(request->server->game, request->account_id)) {
        on_deletion_error(request, ASYNC_COMMIT_FAILED);
        return;
    }
    Transaction *transaction = async_request_begin_transaction(&request->async);
    account_store_queue_delete(transaction, request->account_id);
    game_loader_queue_leaderboard_query(transaction);
    async_request_run_transaction(&request->async, on_account_deleted);
}

static void evict_hero(void *context) {
    AdminRequest *request = context;
    Server *server = request->server;
    if (!read_account_id(request))
        return;
    server->clients.account_service.deleting_account_id = request->account_id;
    resume_token_revoke(&server->clients.resume_tokens, request->account_id);
    for (Client *client = server->clients.first; client; client = client->next) {
        if (client->account_client.account_id != request->account_id)
            continue;
        client_disconnect(client, LABEL_BYE_DELETED, "");
        if (client->session)
            session_detach_hero(client->session, server_get_time(server));
    }
    Hero *hero = game_find_hero(server->game, request->account_id);
    if (hero)
        game_evict_hero(server->game, hero, server_get_time(server));
    request->async.on_error = on_deletion_error;
    async_request_await_commit(&request->async, on_eviction_committed);
}

void account_commands_delete(AdminRequest *request) {
    admin_request_find_account(request, request->folded_name, evict_hero);
}
