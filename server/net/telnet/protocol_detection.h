// Detects HTTP, SSH and TLS on the telnet port. Any web page can make a browser send a POST request
// to that port, and its bytes must not be interpreted as keys.
#pragma once

#include <stddef.h>

typedef enum { PROTOCOL_TELNET, PROTOCOL_UNDECIDED, PROTOCOL_OTHER } ProtocolMatch;

// Classifies the first bytes that a client sent. PROTOCOL_UNDECIDED means that more are needed.
[[nodiscard]] ProtocolMatch protocol_detect(const char *bytes, size_t length);
