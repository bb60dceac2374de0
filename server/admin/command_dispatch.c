#include "admin/command_dispatch.h"

#include <errno.h>

#include "admin/account_commands.h"
#include "admin/maintenance_commands.h"
#include "admin/moderation_commands.h"
#include "admin_protocol/unix_socket.h"
#include "net/address.h"
#include "text/utf8.h"

static const struct {
    void (*start)(AdminRequest *request);
    bool is_exclusive; // at most one such command is in progress
} handlers[ADMIN_COMMAND_COUNT] = {
    [ADMIN_STATUS] = {maintenance_report_status, false},
    [ADMIN_WHO] = {moderation_list_players, false},
    [ADMIN_SAY] = {moderation_say, false},
    [ADMIN_KICK] = {moderation_kick, false},
    [ADMIN_MUTE] = {moderation_add_sanction, false},
    [ADMIN_UNMUTE] = {moderation_remove_sanction, false},
    [ADMIN_BAN] = {moderation_add_sanction, false},
    [ADMIN_UNBAN] = {moderation_remove_sanction, false},
    [ADMIN_BANS] = {moderation_list_sanctions, false},
    [ADMIN_INVITE] = {account_commands_invite, false},
    [ADMIN_PASSWD] = {account_commands_set_password, false},
    [ADMIN_DELETE] = {account_commands_delete, true},
    [ADMIN_BACKUP] = {maintenance_back_up, true},
    [ADMIN_RELOAD] = {maintenance_reload, true},
    [ADMIN_RESTART] = {maintenance_restart, true},
    [ADMIN_SHUTDOWN] = {maintenance_shut_down, false},
    [ADMIN_CANCEL_SHUTDOWN] = {maintenance_cancel_shutdown, false},
};

static bool parse_subject(AdminRequest *request) {
    const AdminCommand *command = &request->command;
    if (!admin_command_usage[command->type].subject || command->type == ADMIN_BACKUP)
        return true;
    AddressGroup origin;
    request->is_address = address_get_group(command->subject, &origin);
    if (!request->is_address)
        return account_name_validate(command->subject, request->name, request->folded_name);
    memcpy(request->name, origin.text, sizeof origin.text);
    memcpy(request->folded_name, origin.text, sizeof origin.text);
    return true;
}

static void dispatch_command(AdminRequest *request) {
    Server *server = request->server;
    AdminCommandType type = request->command.type;
    if (type != ADMIN_PASSWD)
        utf8_sanitize(&request->sanitized_text, request->command.text);
    if (server->exclusive_command && handlers[type].is_exclusive) {
        admin_request_fail(request, "a %s is in progress; try again when it has finished",
                           server->exclusive_command);
    } else if (server->is_stop_requested) {
        admin_request_fail(request, "the server is stopping");
    } else if (!parse_subject(request)) {
        admin_request_fail(request, "'%s' is neither a name nor an address",
                           request->command.subject);
    } else {
        request->is_exclusive = handlers[type].is_exclusive;
        if (request->is_exclusive)
            server->exclusive_command = admin_command_usage[type].name;
        handlers[type].start(request);
    }
}

static void on_request_received(void *server, RequestConnection *connection, Buffer *bytes) {
    AdminCommand command = {};
    if (admin_protocol_decode_command(bytes, &command)) {
        AdminRequest *request = admin_request_create(server, connection);
        request->command = command;
        dispatch_command(request);
        return;
    }
    Buffer response = {};
    admin_protocol_encode_response(&response, false, command.wants_json,
                                   "unknown or malformed command; is gloamd older than gloamctl?",
                                   nullptr);
    request_server_send_response(connection, &response);
}

bool command_dispatch_listen(Server *server, Buffer *error) {
    const char *path = server->settings->control_path;
    int socket = unix_socket_bind(path);
    if (socket >= 0)
        server->admin_server = request_server_open(
            server->loop, socket, (RequestHandler){nullptr, on_request_received, server});
    if (server->admin_server)
        log_line(server->log, LOG_INFO, "gloamctl connects at %s", path);
    else
        buffer_append_text(error, strerror(errno));
    return server->admin_server != nullptr;
}
