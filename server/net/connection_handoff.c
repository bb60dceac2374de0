// Passes plain telnet connections to the program that replaces this one through exec().
#include <fcntl.h>
#include <limits.h>

#include "net/connection.h"
#include "net/telnet/telnet_output.h"
#include "net/telnet/telnet_server.h"

enum { TAG_SOCKET = 1, TAG_ADDRESS, TAG_TELNET, TAG_BACKLOG };

bool net_can_hand_off(const Connection *connection) {
    return connection->peer.transport_type == TRANSPORT_TELNET && connection_is_live(connection);
}

static void serialize_socket(TaggedRecord *record, int *socket, Peer *peer) {
    record_serialize_int(record, TAG_SOCKET, socket, 0, INT_MAX);
    record_serialize_chars(record, TAG_ADDRESS, peer->address, sizeof peer->address);
}

static void serialize_stream(TaggedRecord *record, Connection *connection) {
    RECORD_SERIALIZE_NESTED(record, TAG_TELNET, telnet_state_serialize, connection->telnet);
    record_serialize_buffer(record, TAG_BACKLOG, &connection->backlog);
}

void net_hand_off_connection(Connection *connection, TaggedRecord *record) {
    // The state of a zlib stream cannot be serialized.
    telnet_output_end_compression(connection->telnet);
    serialize_socket(record, &connection->socket, &connection->peer);
    serialize_stream(record, connection);
    fcntl(connection->socket, F_SETFD, 0);
    connection->is_handed_off = true;
    connection_drop(connection, nullptr);
}

void *net_adopt_connection(Net *net, TaggedRecord *record) {
    int socket = 0;
    Peer peer = {.transport_type = TRANSPORT_TELNET};
    serialize_socket(record, &socket, &peer);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    Connection *connection = connection_open(net, &tcp_transport, nullptr, socket, &peer);
    connection->telnet = telnet_state_create(connection);
    serialize_stream(record, connection);
    connection_update_poll(connection);
    telnet_server_resume(connection->telnet);
    return connection->owner;
}
