#include "net/telnet/protocol_detection.h"

#include <string.h>

#include "base/count_of.h"

static const char *const other_protocol_prefixes[] = {
    "GET ",   "HEAD ",  "POST ",    "PUT ",  "DELETE ",  "OPTIONS ",
    "PATCH ", "TRACE ", "CONNECT ", "PRI *", "SSH-2.0-", "\x16\x03",
};

ProtocolMatch protocol_detect(const char *bytes, size_t length) {
    if (length == 0)
        return PROTOCOL_UNDECIDED;
    for (int i = 0; i < COUNT_OF(other_protocol_prefixes); i++) {
        size_t prefix_length = strlen(other_protocol_prefixes[i]);
        if (memcmp(bytes, other_protocol_prefixes[i],
                   length < prefix_length ? length : prefix_length) == 0)
            return length < prefix_length ? PROTOCOL_UNDECIDED : PROTOCOL_OTHER;
    }
    return PROTOCOL_TELNET;
}
