#include "net/telnet/mccp.h"

#include "base/alloc.h"

#ifdef GLOAM_MCCP

#include <assert.h>
#include <zlib.h>

// A 2 KiB window and a small hash table use about 20 KB per stream. zlib's defaults use 260 KB.
static constexpr int WINDOW_BITS = 11;
static constexpr int MEMORY_LEVEL = 3;
static constexpr uInt OUTPUT_CHUNK_BYTES = 4096;

struct Mccp {
    z_stream stream;
};

static void *allocate_for_zlib(void *, uInt count, uInt size) {
    return alloc_zeroed(count, size);
}

bool mccp_is_available(void) {
    return true;
}

Mccp *mccp_create(void) {
    Mccp *mccp = NEW(Mccp);
    mccp->stream.zalloc = allocate_for_zlib;
    int result = deflateInit2(&mccp->stream, Z_BEST_SPEED, Z_DEFLATED, WINDOW_BITS, MEMORY_LEVEL,
                              Z_DEFAULT_STRATEGY);
    assert(result == Z_OK);
    return mccp;
}

void mccp_compress(Mccp *mccp, const Buffer *input, bool is_last, Buffer *out) {
    z_stream *stream = &mccp->stream;
    stream->next_in = (Bytef *)input->bytes;
    stream->avail_in = (uInt)input->length;
    do {
        stream->next_out = (Bytef *)buffer_reserve(out, OUTPUT_CHUNK_BYTES);
        stream->avail_out = OUTPUT_CHUNK_BYTES;
        deflate(stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
        out->length += OUTPUT_CHUNK_BYTES - stream->avail_out;
    } while (stream->avail_out == 0);
}

void mccp_free(Mccp *mccp) {
    if (mccp)
        deflateEnd(&mccp->stream);
    free(mccp);
}

#else

bool mccp_is_available(void) {
    return false;
}

Mccp *mccp_create(void) {
    abort();
}

void mccp_compress(Mccp *, const Buffer *, bool, Buffer *) {
    abort();
}

void mccp_free(Mccp *mccp) {
    free(mccp);
}

#endif
