// The functions of net.h that act on one connection. Output passes through the telnet layer, if the
// transport has one, and then through the write batch.
#include <string.h>

#include "net/connection.h"
#include "net/telnet/telnet_option_policy.h"
#include "net/telnet/telnet_output.h"

void net_send(Connection *connection, const char *bytes, size_t length, bool is_prompt) {
    if (connection->telnet)
        telnet_output_send(connection->telnet, bytes, length, is_prompt);
    else
        write_batch_add(connection, bytes, length);
}

bool net_is_congested(const Connection *connection) {
    return connection->is_congested;
}

void net_set_input_hidden(Connection *connection, bool is_hidden) {
    if (connection->telnet)
        telnet_options_hide_input(connection->telnet, is_hidden);
}

bool net_supports_gmcp(const Connection *connection) {
    return connection->telnet && telnet_state_is_enabled(connection->telnet, TELNET_OPTION_GMCP);
}

void net_queue_gmcp(Connection *connection, const char *package, const char *json) {
    if (net_supports_gmcp(connection))
        telnet_output_queue_gmcp(connection->telnet, package, json);
}

void net_send_auth_result(Connection *connection, AuthResult result) {
    if (connection_is_live(connection))
        connection->transport->send_auth_result(connection, result);
}

void net_close(Connection *connection, bool should_reconnect) {
    if (connection->telnet && connection_is_live(connection))
        telnet_output_finish(connection->telnet, should_reconnect);
    write_batch_flush(&connection->net->write_batch);
    connection_begin_close(connection, should_reconnect);
}

bool net_supports_resume_token(const Connection *connection) {
    return connection->peer.transport_type == TRANSPORT_WEB ||
           (connection->telnet && telnet_is_enabled(&connection->telnet->codec, TELNET_REMOTE,
                                                    TELNET_OPTION_RESUME_TOKEN));
}

void net_set_resume_token(Connection *connection, const char *token) {
    connection_set_resume_token(connection, token, strlen(token));
    connection->should_send_resume_token = true;
}

const char *net_get_resume_token(const Connection *connection) {
    return connection->resume_token;
}
