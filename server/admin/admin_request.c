#include "admin/admin_request.h"

#include <stdarg.h>

#include "accounts/account_store.h"

static void on_async_error(void *context, AsyncError error) {
    AdminRequest *request = context;
    if (error == ASYNC_COMMIT_FAILED)
        admin_request_fail(request, "cannot save the game: the commit failed");
    else
        admin_request_fail(request, "database transaction failed: %s",
                           buffer_get_text(&request->async.transaction.error));
}

AdminRequest *admin_request_create(Server *server, RequestConnection *connection) {
    AdminRequest *request = NEW(AdminRequest);
    *request = (AdminRequest){
        .async = {.commit_scheduler = &server->commit_scheduler,
                  .on_error = on_async_error,
                  .context = request},
        .server = server,
        .connection = connection,
        .json_output = json_object(),
    };
    server->admin_request_count++;
    return request;
}

void admin_request_find_account(AdminRequest *request, const char *folded_name,
                                AsyncStep *next_step) {
    account_store_queue_find(async_request_begin_transaction(&request->async), folded_name,
                             nullptr);
    async_request_run_transaction(&request->async, next_step);
}

int64_t admin_request_get_account_id(const AdminRequest *request) {
    return account_store_get_found(&request->async.transaction).id;
}

void admin_request_set_json(AdminRequest *request, const char *key, json_t *value) {
    json_object_set_new(request->json_output, key, value);
}

static void respond_and_free(AdminRequest *request, Buffer *response) {
    Server *server = request->server;
    request_server_send_response(request->connection, response);
    server->admin_request_count--;
    if (request->is_exclusive)
        server->exclusive_command = nullptr;
    buffer_free(&request->sanitized_text);
    buffer_free(&request->text_output);
    json_decref(request->json_output);
    buffer_free(&request->error);
    async_request_free(&request->async);
    free(request);
}

static void send_response(AdminRequest *request, bool has_succeeded, const char *message) {
    Buffer response = {};
    admin_protocol_encode_response(&response, has_succeeded, request->command.wants_json, message,
                                   request->json_output);
    respond_and_free(request, &response);
}

void admin_request_discard(AdminRequest *request) {
    respond_and_free(request, &(Buffer){});
}

void admin_request_send_output(AdminRequest *request) {
    send_response(request, true,
                  request->command.wants_json ? nullptr : buffer_get_text(&request->text_output));
}

[[gnu::format(printf, 3, 0)]] static void log_and_respond(AdminRequest *request, bool has_succeeded,
                                                          const char *format, va_list arguments) {
    char *message = nullptr;
    if (vasprintf(&message, format, arguments) < 0)
        abort(); // out of memory
    for (const char *line = message; *line; line += strspn(line, "\n")) {
        int length = (int)strcspn(line, "\n");
        log_line(request->server->log, has_succeeded ? LOG_NOTICE : LOG_WARNING,
                 "gloamctl %s: %.*s", admin_command_usage[request->command.type].name, length,
                 line);
        line += length;
    }
    send_response(request, has_succeeded, message);
    free(message);
}

void admin_request_succeed(AdminRequest *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_and_respond(request, true, format, arguments);
    va_end(arguments);
}

void admin_request_fail(AdminRequest *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    log_and_respond(request, false, format, arguments);
    va_end(arguments);
}
