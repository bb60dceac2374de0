#include "daemon/client.h"

#include "daemon/client_handoff.h"

// Limits `pending_input`. If a client sends more while play is paused, all of it counts as lost.
static constexpr size_t PENDING_INPUT_MAX_BYTES = 4096;

static void *on_opened(void *context, Connection *connection, const Peer *peer) {
    ClientList *clients = context;
    Client *client = NEW(Client);
    *client = (Client){
        .list = clients,
        .next = clients->first,
        .previous_next = &clients->first,
        .connection = connection,
        .account_client = {.service = &clients->account_service, .context = client, .peer = *peer}};
    if (client->next)
        client->next->previous_next = &client->next;
    clients->first = client;
    return client;
}

static void on_authenticate(void *owner, const Credentials *credentials) {
    Client *client = owner;
    account_service_authenticate_ssh(&client->account_client, credentials);
}

// Does nothing until the session is open and play is not paused.
static void flush_pending_input(Client *client) {
    if (!client->session || client->list->is_paused)
        return;
    Time now_ms = loop_clock_get_time(client->list->clock);
    if (client->has_lost_input)
        session_report_lost_input(client->session, now_ms);
    else if (client->pending_input.length > 0)
        session_handle_input(client->session, client->pending_input.bytes,
                             client->pending_input.length, now_ms);
    client->has_lost_input = false;
    buffer_wipe(&client->pending_input);
    if (client->has_input_ended)
        session_end_input(client->session);
}

// The first call opens the session, from `saved_session` if the client comes from a restart.
static void on_terminal(void *owner, const TerminalCapabilities *terminal) {
    Client *client = owner;
    if (client->session) {
        session_set_terminal(client->session, terminal);
        return;
    }
    client_handoff_redeem_token(client);
    LoginContext login_context = account_service_get_login_context(&client->account_client);
    login_context.is_builder = client->list->are_clients_builders;
    login_context.saved_state = client->saved_session.length > 0 ? &client->saved_session : nullptr;
    client->session = session_open(client->list->session_manager, client, terminal, login_context,
                                   loop_clock_get_time(client->list->clock));
    buffer_wipe(&client->saved_session);
    flush_pending_input(client);
}

static void on_input(void *owner, const char *bytes, size_t length) {
    Client *client = owner;
    client->input_byte_count += length;
    if (!client->list->is_paused)
        session_handle_input(client->session, bytes, length,
                             loop_clock_get_time(client->list->clock));
    else if (client->pending_input.length + length <= PENDING_INPUT_MAX_BYTES)
        buffer_append(&client->pending_input, bytes, length);
    else
        client->has_lost_input = true;
}

static void on_input_ended(void *owner) {
    Client *client = owner;
    client->has_input_ended = true;
    flush_pending_input(client);
}

static void on_drained(void *owner) {
    Client *client = owner;
    if (client->session)
        session_handle_drain(client->session);
}

static void on_closed(void *owner) {
    Client *client = owner;
    if (client->session)
        session_close(client->session, loop_clock_get_time(client->list->clock));
    account_service_disconnect(&client->account_client);
    *client->previous_next = client->next;
    if (client->next)
        client->next->previous_next = client->previous_next;
    buffer_wipe(&client->pending_input);
    buffer_wipe(&client->saved_session);
    free(client);
}

static int count_players(void *context) {
    const ClientList *clients = context;
    return game_get_online_count(*clients->game);
}

static const char *find_rejection_reason(void *context, const char *address) {
    ClientList *clients = context;
    const Sanction *ban =
        account_service_find_sanction(&clients->account_service, SANCTION_BAN, "", address);
    if (!ban)
        return nullptr;
    clients->rejection_reason.length = 0;
    buffer_append_text(&clients->rejection_reason, "The host has banned your address ");
    sanction_store_format_expiry(ban, &clients->rejection_reason);
    buffer_format(&clients->rejection_reason, ". %s", ban->reason);
    return buffer_get_text(&clients->rejection_reason);
}

static void log_net_warning(void *context, const char *line) {
    ClientList *clients = context;
    log_line(clients->account_service.log, LOG_WARNING, "%s", line);
}

NetHandler client_list_get_net_handler(ClientList *clients) {
    return (NetHandler){.on_open = on_opened,
                        .on_authenticate = on_authenticate,
                        .on_terminal = on_terminal,
                        .on_input = on_input,
                        .on_input_end = on_input_ended,
                        .on_drain = on_drained,
                        .on_close = on_closed,
                        .count_players = count_players,
                        .on_log = log_net_warning,
                        .get_rejection_reason = find_rejection_reason,
                        .context = clients};
}

static Connection *get_connection(void *client) {
    return ((Client *)client)->connection;
}

static void send_output(void *client, const char *bytes, size_t length, bool is_prompt) {
    ((Client *)client)->list->frame_count++;
    net_send(get_connection(client), bytes, length, is_prompt);
}

static bool is_congested(void *client) {
    return net_is_congested(get_connection(client));
}

static void hide_input(void *client, bool is_hidden) {
    net_set_input_hidden(get_connection(client), is_hidden);
}

static bool is_gmcp_enabled(void *client) {
    return net_supports_gmcp(get_connection(client));
}

static void send_gmcp(void *client, const char *package, const char *json) {
    net_queue_gmcp(get_connection(client), package, json);
}

static void submit_account_request(void *client, const SessionRequest *request) {
    account_service_submit(&((Client *)client)->account_client, request);
}

// The last output may take a second to flush. Requests are cancelled now, so that no late response
// puts a hero in play meanwhile.
static void close_client(void *owner, bool should_reconnect) {
    Client *client = owner;
    client->is_closed = true;
    account_service_disconnect(&client->account_client);
    if (!client->is_handed_off)
        net_close(client->connection, should_reconnect);
}

const SessionCallbacks client_session_callbacks = {.send_output = send_output,
                                                   .is_congested = is_congested,
                                                   .set_input_hidden = hide_input,
                                                   .is_gmcp_enabled = is_gmcp_enabled,
                                                   .send_gmcp = send_gmcp,
                                                   .send_request = submit_account_request,
                                                   .close_connection = close_client};

static void on_account_response(void *owner, SessionResponse response) {
    Client *client = owner;
    if (response.hero)
        client_apply_mute(client);
    session_handle_response(client->session, response, loop_clock_get_time(client->list->clock));
}

static void on_auth_result(void *client, AuthResult result) {
    net_send_auth_result(get_connection(client), result);
}

void client_list_init(ClientList *clients, uv_loop_t *loop, const LoopClock *clock, Log *log,
                      CommitScheduler *scheduler) {
    *clients = (ClientList){
        .game = scheduler->game,
        .clock = clock,
        .account_service = {.loop = loop,
                            .log = log,
                            .commit_scheduler = scheduler,
                            .on_response = on_account_response,
                            .on_auth_result = on_auth_result},
    };
}

void client_list_free(ClientList *clients) {
    account_service_free(&clients->account_service);
    resume_token_expire_all(&clients->resume_tokens, TIME_NEVER);
    buffer_free(&clients->rejection_reason);
}

void client_list_resume(ClientList *clients) {
    clients->is_paused = false;
    for (Client *client = clients->first; client; client = client->next)
        flush_pending_input(client);
}

void client_list_cancel_requests(ClientList *clients) {
    for (Client *client = clients->first; client; client = client->next)
        account_service_disconnect(&client->account_client);
}

bool client_disconnect(Client *client, MessageId disconnect_reason, const char *reason) {
    if (client->is_closed)
        return false;
    if (client->session)
        session_kick(client->session, disconnect_reason, reason,
                     loop_clock_get_time(client->list->clock));
    else
        close_client(client, false);
    return true;
}

void client_apply_mute(Client *client) {
    const AccountClient *account_client = &client->account_client;
    const Sanction *mute =
        account_service_find_sanction(account_client->service, SANCTION_MUTE,
                                      account_client->folded_name, account_client->peer.address);
    Time expiry_time_ms = 0;
    if (mute)
        expiry_time_ms =
            mute->expiry_unix_time > TIME_NEVER / 1000 ? TIME_NEVER : mute->expiry_unix_time * 1000;
    if (client->session)
        session_mute(client->session, expiry_time_ms, loop_clock_get_time(client->list->clock));
}
