// The WebSocket protocol of the web client. Binary messages carry input and output. A text message
// from the client is its size, "COLUMNS ROWS". One from the server is a resume token,
// "ticket CODE", which the client sends first when it reconnects. Close code 1000 tells it not to
// reconnect.
#pragma once

#include <libwebsockets.h>

#include "net/net.h"

// Counts `client` against the connection limits from accept() until websocket_handle_close().
void websocket_register_client(Net *net, struct lws *client, const char *address);
void websocket_open(Net *net, struct lws *client, const Peer *peer);
void websocket_receive(struct lws *client, const char *bytes, size_t length);
// `net` is null if it has been freed.
void websocket_handle_close(Net *net, struct lws *client);
// These return the results for the writable and timer callbacks: 0 to continue, or -1 to close.
int websocket_handle_writable(struct lws *client);
int websocket_send_close(struct lws *client);
