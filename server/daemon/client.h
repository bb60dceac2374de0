// Connects each network connection to its session and to the account service. Event-loop thread
// only.
#pragma once

#include "accounts/account_service.h"
#include "accounts/resume_token.h"
#include "runtime/loop_clock.h"
#include "session/api/session.h"

typedef struct ClientList ClientList;

// Allocated when its connection opens, and freed when it has closed.
typedef struct Client {
    ClientList *list;
    struct Client *next, **previous_next;
    Connection *connection;
    Session *session; // null until the terminal type is known
    AccountClient account_client;
    Buffer pending_input; // received while play was paused, in this process or before a restart
    Buffer saved_session; // from before a restart; consumed when the session opens
    uint64_t input_byte_count;
    bool has_lost_input; // and the session has not been notified yet
    bool is_handed_off;  // closing the session must leave the connection open
    bool has_input_ended;
    bool is_closed;
} Client;

// All clients, and the state that they share.
struct ClientList {
    GameRef game;
    const LoopClock *clock;
    AccountService account_service;
    SessionManager *session_manager;
    bool are_clients_builders; // with --builder, which allows only listeners on loopback
    bool is_paused;            // input is buffered until client_list_resume()
    Client *first;
    ResumeTokenTable resume_tokens;
    Buffer rejection_reason; // the text last returned to the network for a banned address
    uint64_t frame_count;
};

extern const SessionCallbacks client_session_callbacks;

// The arguments are borrowed. Before the loop runs, the caller must set `session_manager` to one
// created with client_session_callbacks.
void client_list_init(ClientList *clients, uv_loop_t *loop, const LoopClock *clock, Log *log,
                      CommitScheduler *scheduler);
// No client may remain.
void client_list_free(ClientList *clients);
NetHandler client_list_get_net_handler(ClientList *clients);
// Clears `is_paused`, and delivers the buffered input.
void client_list_resume(ClientList *clients);
// Cancels every client's account requests.
void client_list_cancel_requests(ClientList *clients);

// Shows `disconnect_reason`, with the operator's text `reason`, and closes the connection. Returns
// false if it was already closing.
bool client_disconnect(Client *client, MessageId disconnect_reason, const char *reason);
// Updates the session with the mute that now applies to its name or address, if any.
void client_apply_mute(Client *client);
