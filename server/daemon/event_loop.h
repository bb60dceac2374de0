// The server's work in each iteration of the event loop, and the transitions between its phases.
// Event-loop thread only.
#pragma once

#include "daemon/server_state.h"

// Advances the game to server_get_time(), runs account requests, level loads and commits, and sends
// the frames that are due. Returns the time by which it must be called again, or TIME_NEVER. It
// neither updates the loop's cached time nor uses the handles that event_loop_start() opens.
Time event_loop_run_iteration(Server *server);
// Whether the server has closed, and no connection, request or transaction remains.
bool event_loop_is_finished(const Server *server);

// Starts the database thread, and opens the handles that run an iteration before each poll. They
// keep the loop alive until event_loop_is_finished().
void event_loop_start(Server *server);
// The network's callback after each socket. `clients` is the address of the server's `clients`.
void event_loop_on_socket_served(void *clients);

// Pauses play, and calls `waiter` when every change is committed or an attempt at that has failed.
void event_loop_pause(Server *server, CommitWaiter waiter);
void event_loop_resume(Server *server);
// Closes all sockets. Play must be paused, and the players notified.
void event_loop_close(Server *server);
