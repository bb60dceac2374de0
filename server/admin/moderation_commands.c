#include "admin/moderation_commands.h"

#include <time.h>

#include "admin/target_validation.h"
#include "base/int_math.h"
#include "net/address.h"
#include "text/utf8.h"

static constexpr int NAME_COLUMN_WIDTH = 16;

static const char *const kind_names[] = {[SANCTION_BAN] = "ban", [SANCTION_MUTE] = "mute"};

static void append_player(AdminRequest *request, json_t *players, const Hero *hero,
                          const Peer *peer) {
    HeroSummary summary = game_get_hero_summary(hero);
    int idle_seconds =
        (int)((server_get_time(request->server) - summary.last_input_time_ms) / 1000);
    const char *transport = net_get_transport_name(peer->transport_type);
    buffer_format(&request->text_output, "\n%s%*s %-10s %5d %5d %5ds %-6s %s", summary.name,
                  max_int(NAME_COLUMN_WIDTH - utf8_get_width(summary.name), 0), "",
                  summary.class->id, summary.rank, summary.depth, idle_seconds, transport,
                  peer->address);
    json_array_append_new(players, json_pack("{s:o, s:s, s:i, s:i, s:i, s:s, s:s}", "name",
                                             admin_protocol_make_json_string(summary.name), "class",
                                             summary.class->id, "level", summary.rank, "depth",
                                             summary.depth, "idle_seconds", idle_seconds, "way",
                                             transport, "address", peer->address));
}

void moderation_list_players(AdminRequest *request) {
    buffer_format(&request->text_output, "%-*s CLASS      LEVEL DEPTH   IDLE WAY    ADDRESS",
                  NAME_COLUMN_WIDTH, "NAME");
    json_t *players = json_array();
    admin_request_set_json(request, "players", players);
    for (const Client *client = request->server->clients.first; client; client = client->next)
        if (session_get_hero(client->session))
            append_player(request, players, session_get_hero(client->session),
                          &client->account_client.peer);
    admin_request_send_output(request);
}

void moderation_say(AdminRequest *request) {
    const char *text = buffer_get_text(&request->sanitized_text);
    session_manager_broadcast(request->server->clients.session_manager,
                              &(Message){.id = LABEL_HOST_SAYS, .text = text},
                              server_get_time(request->server));
    admin_request_succeed(request, "sent to all players: %s", text);
}

static bool is_target(const AdminRequest *request, const Client *client) {
    AddressGroup origin;
    if (request->is_address)
        return address_get_group(client->account_client.peer.address, &origin) &&
               strcmp(origin.text, request->folded_name) == 0;
    return strcmp(client->account_client.folded_name, request->folded_name) == 0;
}

static int disconnect_targets(AdminRequest *request, MessageId disconnect_reason) {
    int count = 0;
    for (Client *client = request->server->clients.first; client; client = client->next)
        if (is_target(request, client))
            count += client_disconnect(client, disconnect_reason,
                                       buffer_get_text(&request->sanitized_text));
    admin_request_set_json(request, "disconnected", json_integer(count));
    return count;
}

static void kick_target(void *context) {
    AdminRequest *request = context;
    int count = disconnect_targets(request, LABEL_BYE_KICKED);
    if (count)
        admin_request_succeed(request, "kicked %s; connections closed: %d", request->name, count);
    else
        admin_request_fail(request, "%s is not connected", request->name);
}

void moderation_kick(AdminRequest *request) {
    target_validation_start(request, false, kick_target);
}

static SanctionKind get_sanction_kind(const AdminRequest *request) {
    AdminCommandType type = request->command.type;
    return type == ADMIN_BAN || type == ADMIN_UNBAN ? SANCTION_BAN : SANCTION_MUTE;
}

static const Sanction *find_sanction(const AdminRequest *request) {
    return sanction_store_find(&request->server->clients.account_service.sanctions,
                               get_sanction_kind(request), request->folded_name, time(nullptr));
}

static void apply_sanctions(AdminRequest *request) {
    ClientList *clients = &request->server->clients;
    sanction_store_update_cache(&clients->account_service.sanctions, &request->async.transaction);
    for (Client *client = clients->first; client && get_sanction_kind(request) == SANCTION_MUTE;
         client = client->next)
        if (is_target(request, client))
            client_apply_mute(client);
}

static int count_targets(const AdminRequest *request) {
    int count = 0;
    for (const Client *client = request->server->clients.first; client; client = client->next)
        count += is_target(request, client);
    return count;
}

static void on_sanction_stored(void *context) {
    AdminRequest *request = context;
    int connection_count = count_targets(request);
    apply_sanctions(request);
    if (get_sanction_kind(request) == SANCTION_BAN)
        disconnect_targets(request, LABEL_BYE_BANNED);
    const Sanction *sanction = find_sanction(request);
    if (sanction)
        sanction_store_format_expiry(sanction, &request->text_output);
    if (request->is_address && connection_count == 0)
        buffer_append_text(&request->text_output, "; nobody is connected from that address");
    admin_request_succeed(request, "%s %s %s",
                          get_sanction_kind(request) == SANCTION_BAN ? "banned" : "muted",
                          request->name, buffer_get_text(&request->text_output));
}

static void store_sanction(void *context) {
    AdminRequest *request = context;
    if (request->server->clients.account_service.sanctions.entries.count >= SANCTION_MAX_COUNT &&
        !find_sanction(request)) {
        admin_request_fail(request,
                           "the limit of %d bans and mutes is reached; use unban or unmute first",
                           SANCTION_MAX_COUNT);
        return;
    }
    int seconds = request->command.seconds;
    // Rounded up, since part of the current second has elapsed.
    sanction_store_queue_replace(
        async_request_begin_transaction(&request->async),
        (Sanction){get_sanction_kind(request), request->folded_name,
                   buffer_get_text(&request->sanitized_text),
                   seconds ? time(nullptr) + seconds + 1 : SANCTION_PERMANENT});
    async_request_run_transaction(&request->async, on_sanction_stored);
}

void moderation_add_sanction(AdminRequest *request) {
    // A sanction outlives its account, and its expiry can still be changed then.
    bool requires_account =
        !request->is_address && !request->command.is_forced && !find_sanction(request);
    target_validation_start(request, requires_account, store_sanction);
}

static void on_sanction_removed(void *context) {
    AdminRequest *request = context;
    apply_sanctions(request);
    admin_request_succeed(request, "lifted the %s on %s", kind_names[get_sanction_kind(request)],
                          request->name);
}

void moderation_remove_sanction(AdminRequest *request) {
    if (!find_sanction(request)) {
        admin_request_fail(request, "there is no %s on %s", kind_names[get_sanction_kind(request)],
                           request->name);
        return;
    }
    sanction_store_queue_replace(
        async_request_begin_transaction(&request->async),
        (Sanction){get_sanction_kind(request), request->folded_name, "", 0});
    async_request_run_transaction(&request->async, on_sanction_removed);
}

static void append_sanction(AdminRequest *request, json_t *sanctions, const Sanction *sanction) {
    Buffer *lines = &request->text_output;
    buffer_format(lines, "%s%s %s ", lines->length ? "\n" : "", kind_names[sanction->kind],
                  sanction->subject);
    sanction_store_format_expiry(sanction, lines);
    buffer_format(lines, "%s%s", *sanction->reason ? ": " : "", sanction->reason);

    bool is_permanent = sanction->expiry_unix_time == SANCTION_PERMANENT;
    json_t *entry = json_pack("{s:s}", "kind", kind_names[sanction->kind]);
    json_object_set_new(entry, "subject", admin_protocol_make_json_string(sanction->subject));
    json_object_set_new(entry, "reason", admin_protocol_make_json_string(sanction->reason));
    json_object_set_new(entry, "until",
                        is_permanent ? json_null() : json_integer(sanction->expiry_unix_time));
    json_array_append_new(sanctions, entry);
}

void moderation_list_sanctions(AdminRequest *request) {
    json_t *sanctions = json_array();
    admin_request_set_json(request, "sanctions", sanctions);
    VEC_EACH (sanction, request->server->clients.account_service.sanctions.entries)
        if (sanction->expiry_unix_time > time(nullptr))
            append_sanction(request, sanctions, sanction);
    if (request->text_output.length == 0)
        buffer_append_text(&request->text_output, "nobody is banned or muted");
    admin_request_send_output(request);
}
