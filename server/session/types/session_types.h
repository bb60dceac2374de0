// The opaque handles of the session API, and what its caller supplies to create them.
#pragma once

#include "base/buffer.h"
#include "session/types/session_request.h"

// Owns all the sessions of one game.
typedef struct SessionManager SessionManager;
typedef struct Session Session;

// The I/O that a session delegates to the server. `client` is the pointer that was given to
// session_open(). A callback must not call back into any session before it returns.
typedef struct {
    void (*send_output)(void *client, const char *bytes, size_t length, bool ends_with_prompt);
    bool (*is_congested)(void *client);
    // Tells a client that echoes locally to stop or resume echoing.
    void (*set_input_hidden)(void *client, bool is_hidden);
    bool (*is_gmcp_enabled)(void *client);
    // The message may be buffered until the next send_output().
    void (*send_gmcp)(void *client, const char *package, const char *json);
    // Each request gets one session_handle_response(), unless the session is closed first.
    // Requests of different types may be pending at once.
    void (*send_request)(void *client, const SessionRequest *request);
    // The server must follow this with session_close().
    void (*close_connection)(void *client, bool may_reconnect);
} SessionCallbacks;

// The strings must outlive the SessionManager.
typedef struct {
    bool defaults_to_line_mode;         // unless a player chooses another style
    const char *secure_transports;      // those that are enabled, as "SSH 2222, TLS 4443"
    const char *server_name, *greeting; // for the title screen; either may be null
    bool requires_invitation;
} SessionSettings;

// What the transport knows before the session starts. Over SSH, that includes the account.
typedef struct {
    bool is_secure_transport;
    bool is_builder;     // the player may use the builder commands
    const char *name;    // if not null, the session prompts for no name or password
    bool is_new_account; // with `name`: sign up rather than log in; either with a null password
    Buffer *saved_state; // what session_suspend() wrote before a restart, or null
} LoginContext;
