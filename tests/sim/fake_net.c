// Replaces net.h: connects simulated clients to the server's NetHandler. In a restart, a telnet
// connection is handed off, and a web client reconnects with a resume token.
#include <assert.h>
#include <stdio.h>

#include "sim_internal.h"

SPY_ON(net_adopt_connection);
SPY_ON(net_begin_batch);
SPY_ON(net_can_hand_off);
SPY_ON(net_close);
SPY_ON(net_end_batch);
SPY_ON(net_get_resume_token);
SPY_ON(net_hand_off_connection);
SPY_ON(net_hand_off_listeners);
SPY_ON(net_is_congested);
SPY_ON(net_queue_gmcp);
SPY_ON(net_send);
SPY_ON(net_set_certificate);
SPY_ON(net_set_input_hidden);
SPY_ON(net_set_resume_token);
SPY_ON(net_start);
SPY_ON(net_stop);
SPY_ON(net_supports_gmcp);
SPY_ON(net_supports_resume_token);

static constexpr int MAX_CLOSE_DELAY_MS = 1000;
static constexpr int TAG_CLIENT_INDEX = 1;

static SimClient *get_client(const Connection *connection) {
    return (SimClient *)connection;
}

static bool is_live(const FakeConnection *connection) {
    return connection->state == FAKE_CONNECTION_NEGOTIATING ||
           connection->state == FAKE_CONNECTION_OPEN;
}

void fake_net_connect(SimClient *client) {
    Sim *sim = client->sim;
    FakeConnection *connection = &client->connection;
    if (!sim->server.net)
        return;
    Peer peer = {.transport_type = connection->transport, .address = "127.0.0.1"};
    connection->state = FAKE_CONNECTION_NEGOTIATING;
    connection->owner =
        sim->net_handler.on_open(sim->net_handler.context, (Connection *)client, &peer);
}

static void notify_closed(SimClient *client) {
    if (client->connection.owner)
        client->sim->net_handler.on_close(client->connection.owner);
    client->connection.owner = nullptr;
}

void fake_net_disconnect(SimClient *client) {
    notify_closed(client);
    client->connection = (FakeConnection){};
}

void fake_net_step(SimClient *client) {
    Sim *sim = client->sim;
    FakeConnection *connection = &client->connection;
    bool has_token = *connection->resume_token.text;
    if (connection->state == FAKE_CONNECTION_NEGOTIATING) {
        connection->state = FAKE_CONNECTION_OPEN;
        sim->net_handler.on_terminal(connection->owner, &client->terminal);
        sim->result.counts[COUNT_RESUME_TOKENS_PRESENTED] += has_token;
        connection->resume_token = (Token){};
    } else if (connection->state == FAKE_CONNECTION_CLOSING &&
               sim->now_ms >= connection->close_time_ms) {
        notify_closed(client);
        connection->state = connection->is_handed_off || has_token ? FAKE_CONNECTION_SUSPENDED
                                                                   : FAKE_CONNECTION_CLOSED;
    } else if (connection->state == FAKE_CONNECTION_SUSPENDED && has_token) {
        fake_net_connect(client);
    }
}

Net *spy_net_start(uv_loop_t *, const NetSettings *, const NetHandler *handler, Buffer *) {
    current_sim->net_handler = *handler;
    return (Net *)current_sim;
}

void spy_net_stop(Net *) {
    for (SimClient *client = current_sim->clients; client < sim_get_clients_end(current_sim);
         client++)
        spy_net_close((Connection *)client, true);
}

void spy_net_set_certificate(Net *, struct Certificate *) {
}

void spy_net_begin_batch(Net *net) {
    assert(net);
}

void spy_net_end_batch(Net *net) {
    assert(net);
}

static void hash_output(SimClient *client, const char *bytes, size_t length) {
    uint64_t hash = rng_mix(client->sim->result.output_hash, (uint64_t)client->index);
    for (size_t i = 0; i < length; i++)
        hash = hash * 31 + (uint8_t)bytes[i];
    client->sim->result.output_hash = hash;
}

void spy_net_send(Connection *connection, const char *bytes, size_t length, bool) {
    SimClient *client = get_client(connection);
    hash_output(client, bytes, length);
    if (client->emulator)
        vterm_input_write(client->emulator, bytes, length);
}

bool spy_net_is_congested(const Connection *connection) {
    return get_client(connection)->is_congested;
}

void spy_net_set_input_hidden(Connection *connection, bool is_hidden) {
    hash_output(get_client(connection), is_hidden ? "hide" : "show", strlen("hide"));
}

bool spy_net_supports_gmcp(const Connection *connection) {
    return get_client(connection)->index % 5 == 0;
}

void spy_net_queue_gmcp(Connection *connection, const char *, const char *json) {
    hash_output(get_client(connection), json, strlen(json));
}

void spy_net_close(Connection *connection, bool) {
    SimClient *client = get_client(connection);
    Sim *sim = client->sim;
    if (!is_live(&client->connection))
        return;
    client->connection.state = FAKE_CONNECTION_CLOSING;
    client->connection.close_time_ms = sim->now_ms + rng_roll_below(&sim->rng, MAX_CLOSE_DELAY_MS);
}

void spy_net_hand_off_listeners(Net *, Buffer *) {
}

bool spy_net_can_hand_off(const Connection *connection) {
    const FakeConnection *fake = &get_client(connection)->connection;
    return fake->transport == TRANSPORT_TELNET && is_live(fake);
}

void spy_net_hand_off_connection(Connection *connection, TaggedRecord *record) {
    SimClient *client = get_client(connection);
    record_serialize_int(record, TAG_CLIENT_INDEX, &client->index, 0, INT_MAX);
    client->connection.is_handed_off = true;
    spy_net_close(connection, true);
}

void *spy_net_adopt_connection(Net *, TaggedRecord *record) {
    int index = 0;
    record_serialize_int(record, TAG_CLIENT_INDEX, &index, 0, INT_MAX);
    SimClient *client = &current_sim->clients[index];
    assert(client->connection.state == FAKE_CONNECTION_SUSPENDED);
    client->connection.is_handed_off = false;
    fake_net_connect(client);
    current_sim->result.counts[COUNT_CONNECTIONS_ADOPTED]++;
    return client->connection.owner;
}

bool spy_net_supports_resume_token(const Connection *connection) {
    return get_client(connection)->connection.transport == TRANSPORT_WEB;
}

void spy_net_set_resume_token(Connection *connection, const char *token) {
    Token *stored_token = &get_client(connection)->connection.resume_token;
    snprintf(stored_token->text, sizeof stored_token->text, "%s", token);
}

const char *spy_net_get_resume_token(const Connection *connection) {
    const char *token = get_client(connection)->connection.resume_token.text;
    return *token ? token : nullptr;
}
