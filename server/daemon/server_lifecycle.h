// Builds and frees a Server. Start-up calls these functions in the order of their declarations,
// with event_loop_start() after server_start_network(), and hot_restart_adopt_handoff() last if the
// program is restarting. libsodium must be initialized. Event-loop thread only.
#pragma once

#include "daemon/restart_handoff.h"
#include "daemon/server_state.h"

// Takes ownership of `world`, and logs its problems. The other arguments must outlive `server`.
void server_init(Server *server, uv_loop_t *loop, const ServerSettings *settings, Log *log,
                 World *world);
// Creates the game and loads it from `db`, which must outlive the event loop. Blocks on the disk.
[[nodiscard]] bool server_load_game(Server *server, Database *db, Buffer *error);
// Opens the listeners, or adopts those in `handoff` if it is not null.
[[nodiscard]] bool server_start_network(Server *server, int max_connections, Handoff *handoff,
                                        Buffer *error);
// Sessions show `secure_transports`, which must not change afterwards.
void server_create_session_manager(Server *server);
// Call it once the event loop has ended, or after a failed start.
void server_free(Server *server);
