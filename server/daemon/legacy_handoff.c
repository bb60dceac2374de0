#include "daemon/legacy_handoff.h"

#include <assert.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/net.h"

// Sizes of that release's structs, in bytes.
static constexpr size_t ADDRESS_SIZE = 28;
static constexpr size_t IDENTITY_SIZE = 72;
static constexpr size_t NEGOTIATION_SIZE = 288;
static constexpr size_t PEER_SIZE = 52;
static constexpr size_t RESUME_TOKEN_SIZE = 144;

typedef struct {
    const char *next, *end;
} LegacyReader;

static const char *read_bytes(LegacyReader *reader, size_t length) {
    assert(length <= (size_t)(reader->end - reader->next));
    reader->next += length;
    return reader->next - length;
}

#define READ_VALUE(reader, type)                                                                   \
    (*(type *)memcpy(&(type){}, read_bytes((reader), sizeof(type)), sizeof(type)))

static void convert_listeners(LegacyReader *reader, Buffer *listeners) {
    TaggedRecord record = record_open_writer(listeners);
    for (TransportType transport = TRANSPORT_TELNET; transport <= TRANSPORT_SSH; transport++) {
        const char *address = read_bytes(reader, READ_VALUE(reader, size_t));
        for (int count = READ_VALUE(reader, int); count > 0; count--) {
            net_serialize_listener(&record, transport, address, READ_VALUE(reader, int));
            read_bytes(reader, ADDRESS_SIZE);
        }
    }
    record_finish(&record);
}

static void close_connection(LegacyReader *reader) {
    static const char notice[] =
        "The server is upgraded and your hero is saved. Connect again.\r\n";
    read_bytes(reader, IDENTITY_SIZE);
    read_bytes(reader, READ_VALUE(reader, size_t)); // unprocessed input
    read_bytes(reader, NEGOTIATION_SIZE);
    int socket = READ_VALUE(reader, int);
    read_bytes(reader, PEER_SIZE);
    size_t unsent_length = READ_VALUE(reader, size_t);
    send(socket, read_bytes(reader, unsent_length), unsent_length, MSG_NOSIGNAL);
    send(socket, notice, strlen(notice), MSG_NOSIGNAL);
    close(socket);
}

// Each connection and resume token is preceded by a true, and each list ends with a false.
void legacy_handoff_convert(const Buffer *encoded, Handoff *handoff) {
    LegacyReader reader = {encoded->bytes, encoded->bytes + encoded->length};
    convert_listeners(&reader, &handoff->listeners);
    while (READ_VALUE(&reader, bool))
        close_connection(&reader);
    while (READ_VALUE(&reader, bool))
        read_bytes(&reader, RESUME_TOKEN_SIZE);
    handoff->admin_socket = READ_VALUE(&reader, int);
    handoff->is_admin_json = READ_VALUE(&reader, bool);
}
