// Opens Unix stream sockets. The directory part of `path` may be of any length. Each function
// returns a close-on-exec descriptor, or -1 with errno set.
#pragma once

[[nodiscard]] int unix_socket_connect(const char *path);
// Creates the socket file with mode 0600. Replaces a stale one, on which no process listens.
[[nodiscard]] int unix_socket_bind(const char *path);
