#include "daemon/hot_restart.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "admin_protocol/protocol.h"
#include "daemon/client_handoff.h"
#include "daemon/event_loop.h"
#include "daemon/restart_preflight_process.h"

// The steps run from hot_restart_start() upwards.

typedef struct {
    Server *server;
    RestartRequester requester;
    Buffer preflight_output;
} HotRestart;

static void free_restart(HotRestart *restart) {
    buffer_free(&restart->preflight_output);
    free(restart);
}

static void abandon_restart(HotRestart *restart, const char *cause, const char *detail) {
    Buffer message = {};
    buffer_format(&message, "restart abandoned: %s%s", cause, detail);
    restart->requester.on_failed(restart->requester.context, false, buffer_get_text(&message));
    buffer_free(&message);
    free_restart(restart);
}

// Ends every session, so the server cannot resume afterwards, even if the write fails.
static void write_handoff(Server *server, RestartRequester requester, int fd) {
    log_line(server->log, LOG_NOTICE, "gloamctl restart: everything is saved; running %s",
             server->settings->arguments[0]);
    Handoff handoff = {.admin_socket = requester.detach_socket(requester.context),
                       .is_admin_json = requester.wants_json};
    net_hand_off_listeners(server->net, &handoff.listeners);
    client_handoff_export_all(&server->clients, &handoff.clients);
    server->is_saved = handoff_write(&handoff, fd);
    if (server->is_saved)
        server->handoff_fd = fd;
    else
        log_line(server->log, LOG_ERROR,
                 "restart failed: cannot write the handoff to fd %d: %s; shutting down", fd,
                 strerror(errno));
    handoff_free(&handoff);
}

static void on_commit_finished(void *context, bool is_saved) {
    HotRestart *restart = context;
    Server *server = restart->server;
    int fd = is_saved ? memfd_create("handoff", 0) : -1; // no MFD_CLOEXEC: exec() inherits it
    if (fd >= 0) {
        write_handoff(server, restart->requester, fd);
        free_restart(restart);
        event_loop_close(server);
        return;
    }
    if (is_saved)
        abandon_restart(restart, "cannot create the handoff file: ", strerror(errno));
    else
        abandon_restart(restart, "cannot save the game: the commit failed", "");
    event_loop_resume(server);
}

static void on_preflight_finished(void *context, bool has_passed) {
    HotRestart *restart = context;
    Server *server = restart->server;
    if (!has_passed)
        abandon_restart(restart, "the new program failed its check:\n",
                        buffer_get_text(&restart->preflight_output));
    else if (server->is_stop_requested || server->shutdown_time_ms)
        abandon_restart(restart, "the server is shutting down", "");
    else
        event_loop_pause(server, (CommitWaiter){on_commit_finished, restart});
}

void hot_restart_start(Server *server, bool is_forced, RestartRequester requester) {
    HotRestart *restart = NEW(HotRestart);
    *restart = (HotRestart){.server = server, .requester = requester};
    // Problems that the operator has already accepted must not block an upgrade.
    bool allows_world_problems = server->has_world_problems || is_forced;
    preflight_process_start(server->loop, server->settings, allows_world_problems,
                            &restart->preflight_output, on_preflight_finished, restart);
}

void hot_restart_exec(char **arguments, int handoff_fd, Log *log) {
    handoff_export(handoff_fd);
    execvp(arguments[0], arguments);
    Buffer error = {};
    buffer_format(&error, "cannot run %s (%s)", arguments[0], strerror(errno));
    handoff_export_exec_error(buffer_get_text(&error));
    buffer_free(&error);
    execv("/proc/self/exe", arguments);
    log_line(log, LOG_ERROR, "cannot run %s or /proc/self/exe: %s", arguments[0], strerror(errno));
}

void hot_restart_adopt_handoff(Server *server, Handoff *handoff) {
    int connection_count =
        client_handoff_import_all(&server->clients, server->net, &handoff->clients);
    const char *exec_error = buffer_get_text(&handoff->exec_error);
    bool is_replaced = !*exec_error;

    Buffer message = {}, response = {};
    if (is_replaced)
        buffer_append_text(&message, "restarted as gloamd " GLOAM_VERSION);
    else
        buffer_format(&message, "%s, so the old program started again", exec_error);
    buffer_format(&message, "; connections kept: %d", connection_count);
    handoff_free(handoff);
    log_line(server->log, is_replaced ? LOG_NOTICE : LOG_ERROR, "gloamctl restart: %s",
             buffer_get_text(&message));
    admin_protocol_encode_response(&response, is_replaced, handoff->is_admin_json,
                                   buffer_get_text(&message), nullptr);
    send(handoff->admin_socket, response.bytes, response.length, 0);
    close(handoff->admin_socket);
    buffer_free(&message);
    buffer_free(&response);
}
