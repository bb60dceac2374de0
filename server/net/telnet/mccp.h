// MCCP2, which compresses a connection's output as one zlib stream. Input is never compressed.
#pragma once

#include "base/buffer.h"

typedef struct Mccp Mccp;

// Returns false in a build without zlib, where the only other valid call is mccp_free(nullptr).
bool mccp_is_available(void);
Mccp *mccp_create(void);
// Appends the compressed and flushed form of `input` to `out`. `is_last` ends the stream.
void mccp_compress(Mccp *mccp, const Buffer *input, bool is_last, Buffer *out);
void mccp_free(Mccp *mccp);
