// One interface to the telnet, TLS, WebSocket and SSH transports. It carries bytes and has no
// knowledge of the game. Event-loop thread only, except net_load_certificate().
#pragma once

#include <stddef.h>
#include <uv.h>

#include "base/tagged_record.h"
#include "terminal/capabilities.h"

typedef struct Net Net;
typedef struct Connection Connection;
struct Certificate;

typedef enum {
    TRANSPORT_TELNET,
    TRANSPORT_TLS,
    TRANSPORT_WEB,
    TRANSPORT_SSH,
    TRANSPORT_COUNT
} TransportType;

typedef struct {
    TransportType transport_type;
    char address[INET6_ADDRSTRLEN];
    bool is_secure_transport; // encrypted, or a web client on loopback or behind a trusted proxy
} Peer;

// What an SSH client presents: a password, a public key, or neither after it has offered all its
// keys. Accepting an unverified key only makes the client sign, which causes another request.
typedef struct {
    const char *name;
    const char *password;
    const char *public_key; // "type base64"
    bool is_key_verified;   // the client has signed with the private key, and not only offered the
                            // public one
} Credentials;

typedef enum { AUTH_REJECTED, AUTH_ACCEPTED } AuthResult;

// No function of this header calls these callbacks, except that net_adopt_connection() calls
// `on_open`. So a callback may call any of those functions.
typedef struct {
    // Returns the `owner` that is passed to the other callbacks, or null to reject the connection,
    // optionally after sending the reason with net_send().
    void *(*on_open)(void *context, Connection *connection, const Peer *peer);
    // SSH only, before `on_terminal`. Requires one net_send_auth_result(), now or later.
    void (*on_authenticate)(void *owner, const Credentials *credentials);
    // Called when the capabilities are first known, before any input, and whenever they change.
    void (*on_terminal)(void *owner, const TerminalCapabilities *terminal);
    void (*on_input)(void *owner, const char *bytes, size_t length);
    // The client has sent all its input but may still be reading. Called at most once, after
    // `on_terminal`. The owner should call net_close(), which otherwise happens after a minute.
    // If this is null, the connection closes at once.
    void (*on_input_end)(void *owner);
    // net_is_congested() has become false.
    void (*on_drain)(void *owner);
    // Called exactly once, whichever side closed. The Connection is freed afterwards.
    void (*on_close)(void *owner);
    // Called after each socket event, of which a loop iteration may have many. May be null.
    void (*on_socket_handled)(void *context);
    // For MSSP.
    int (*count_players)(void *context);
    void (*on_log)(void *context, const char *line);
    // Returns the reason to reject `address`, valid until the next call, or null to allow it. The
    // callback itself may be null.
    const char *(*get_rejection_reason)(void *context, const char *address);
    void *context;
} NetHandler;

// The strings are borrowed, and must outlive the Net.
typedef struct {
    const char
        *endpoints[TRANSPORT_COUNT]; // "HOST:PORT"; ":PORT" for all interfaces; null if disabled
    const char *tls_certificate_path, *tls_key_path;
    const char *ssh_host_key_path; // a path; the file is created if it is missing
    bool is_dry_run;               // a missing host key is generated in memory only
    const char *trusted_proxies;   // comma-separated addresses
    const char *web_origins;       // comma-separated; allowed in addition to the same origin
    unsigned handshake_timeout_ms; // until a TLS, SSH or web client has a terminal; 0 means 60 s
    const char *server_name, *server_description; // for MSSP; either may be null
    int max_connections, max_per_address; // 0 for no limit; loopback has no per-address limit
    Buffer *inherited_listeners;          // the output of net_hand_off_listeners(), or null
} NetSettings;

typedef struct {
    int connection_count;
    uint64_t bytes_received, bytes_sent, rejection_count;
} NetStatistics;

// Returns true if this build includes the transport.
bool net_has_transport(TransportType transport_type);
const char *net_get_transport_name(TransportType transport_type);
// Starts listening, and makes the process ignore SIGPIPE. On failure, returns null and appends a
// message to `error`; the loop must then run once more to free what was opened.
[[nodiscard]] Net *net_start(uv_loop_t *loop, const NetSettings *settings,
                             const NetHandler *handler, Buffer *error);
// Returns the transport's first bound "HOST:PORT", with port 0 resolved, or null if it is disabled.
const char *net_get_endpoint(const Net *net, TransportType transport_type);
NetStatistics net_get_statistics(const Net *net);
// Loads the certificate chain and key. Callable from any thread. Sets `*certificate` to null if
// `settings` has neither. On failure, returns false and appends a message to `error`.
bool net_load_certificate(const NetSettings *settings, struct Certificate **certificate,
                          Buffer *error);
// Takes ownership of `certificate` and uses it for later handshakes. If `net` is null, frees it.
void net_set_certificate(Net *net, struct Certificate *certificate);
// Stops listening and calls net_close() on every connection. Frees `net` after the last has closed.
void net_stop(Net *net);

// Writes between these two calls may be deferred. The event loop must not run in between.
void net_begin_batch(Net *net);
void net_end_batch(Net *net);
// Makes one write. If `is_prompt`, a telnet client in line mode also receives EOR or GA.
void net_send(Connection *connection, const char *bytes, size_t length, bool is_prompt);
// While this is true, the owner should skip frames, because earlier output is still queued.
bool net_is_congested(const Connection *connection);
// Asks a client that echoes locally to stop or resume echoing.
void net_set_input_hidden(Connection *connection, bool is_hidden);
bool net_supports_gmcp(const Connection *connection);
// Queues a GMCP message, which is sent with the next net_send(), even an empty one. Does nothing
// if the client has not enabled `package`.
void net_queue_gmcp(Connection *connection, const char *package, const char *json);
void net_send_auth_result(Connection *connection, AuthResult result);
// Stops input, flushes the output for at most one second, and closes. Unless `should_reconnect`,
// tells the web client and `gloam` not to reconnect.
void net_close(Connection *connection, bool should_reconnect);

// Hot restart, in which some sockets stay open across exec().

// Stops accepting and serializes the listening sockets. New connections wait in their backlogs.
void net_hand_off_listeners(Net *net, Buffer *listeners);
// Serializes one socket as net_hand_off_listeners() does. `endpoint` is the configured "HOST:PORT".
void net_serialize_listener(TaggedRecord *listeners, TransportType transport_type,
                            const char *endpoint, int socket);
// Only plain telnet connections qualify: the libraries' encryption state cannot be serialized.
bool net_can_hand_off(const Connection *connection);
// Writes the fields of the current record. The NetHandler then sees the connection close.
void net_hand_off_connection(Connection *connection, TaggedRecord *record);
// Reads what net_hand_off_connection() wrote. Calls `on_open` and returns its result.
void *net_adopt_connection(Net *net, TaggedRecord *record);
// The web client and `gloam` store a resume token that is set before the close, and present it
// when they reconnect.
bool net_supports_resume_token(const Connection *connection);
void net_set_resume_token(Connection *connection, const char *token);
// Returns the token that the client presented, or null. Call it in the first `on_terminal`.
const char *net_get_resume_token(const Connection *connection);
