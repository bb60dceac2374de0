// Replaces the running program, in the same process, with the file that it was started from. Once
// that file has passed its preflight check, this is a shutdown that leaves the listeners and plain
// telnet connections open, and describes them in a Handoff. Event-loop thread only.
#pragma once

#include "daemon/restart_handoff.h"
#include "daemon/server_state.h"

// Exactly one of the callbacks is called, never from inside hot_restart_start().
typedef struct {
    // The restart is abandoned, and the server keeps running.
    ServerOperationCallback *on_failed;
    // The restart proceeds. Returns a socket that survives exec(), for the next program's response.
    int (*detach_socket)(void *context);
    void *context;
    bool wants_json; // the format of that response
} RestartRequester;

// With `is_forced`, problems in the world do not prevent the restart. If it proceeds, the event
// loop ends with the server's `handoff_fd` set.
void hot_restart_start(Server *server, bool is_forced, RestartRequester requester);
// Executes `arguments`, or else the current program again. Returns only if both fail, which it
// logs.
void hot_restart_exec(char **arguments, int handoff_fd, Log *log);
// In the new program: adopts the connections, responds to the requester and empties `handoff`.
void hot_restart_adopt_handoff(Server *server, Handoff *handoff);
