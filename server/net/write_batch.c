#include "net/write_batch.h"

#include "net/connection.h"

void write_batch_add(Connection *connection, const char *bytes, size_t length) {
    if (length == 0)
        return;
    WriteBatch *batch = &connection->net->write_batch;
    if (!batch->is_open) {
        connection_write(connection, bytes, length);
        return;
    }
    batch->writes[batch->write_count].connection = connection;
    batch->writes[batch->write_count].length = length;
    buffer_append(&batch->bytes, bytes, length);
    if (++batch->write_count == WRITE_BATCH_CAPACITY)
        write_batch_flush(batch);
}

void write_batch_flush(WriteBatch *batch) {
    const char *next = batch->bytes.bytes;
    for (int i = 0; i < batch->write_count; next += batch->writes[i++].length)
        connection_write(batch->writes[i].connection, next, batch->writes[i].length);
    batch->write_count = 0;
    batch->bytes.length = 0;
}

void net_begin_batch(Net *net) {
    net->write_batch.is_open = true;
}

void net_end_batch(Net *net) {
    write_batch_flush(&net->write_batch);
    net->write_batch.is_open = false;
}
