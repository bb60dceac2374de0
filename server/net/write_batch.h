// Defers socket writes. Rendering several frames and then sending them is faster than alternating,
// because the renderer and the kernel do not evict each other from the CPU cache.
#pragma once

#include "net/net.h"

// Small, so that the first write of a batch is not delayed for long.
static constexpr int WRITE_BATCH_CAPACITY = 24;

typedef struct {
    bool is_open;
    int write_count;
    struct {
        Connection *connection;
        size_t length;
    } writes[WRITE_BATCH_CAPACITY];
    Buffer bytes; // of all the writes, in order
} WriteBatch;

// Copies `bytes` to the Net's batch, or writes them immediately if no batch is open.
void write_batch_add(Connection *connection, const char *bytes, size_t length);
void write_batch_flush(WriteBatch *batch);
