// Fuzzes the telnet codec, the telnet client, and the server's negotiation over a mock transport.
#include "net/connection.h"
#include "net/telnet/telnet_server.h"
#include "target.h"
#include "telnet/client.h"

// Selector bit: negotiation timers expire at random between chunks.
static constexpr int SELECT_RANDOM_TIMEOUTS = 1;

// The data that one endpoint decoded, and the bytes that it sent in response.
typedef struct {
    Buffer data, sent;
    TerminalCapabilities terminal;
} Endpoint;

static void free_endpoint(Endpoint *endpoint) {
    buffer_free(&endpoint->data);
    buffer_free(&endpoint->sent);
}

static void *on_opened(void *context, Connection *, const Peer *) {
    return context;
}

static void on_terminal(void *owner, const TerminalCapabilities *terminal) {
    assert_in_range(terminal->columns, 1, TERMINAL_MAX_COLUMNS);
    assert_in_range(terminal->rows, 1, TERMINAL_MAX_ROWS);
    assert_true(terminal->is_character_mode || !terminal->supports_full_screen);
    ((Endpoint *)owner)->terminal = *terminal;
}

static void on_input(void *owner, const char *bytes, size_t length) {
    Endpoint *endpoint = owner;
    assert_true(endpoint->terminal.columns > 0);
    buffer_append(&endpoint->data, bytes, length);
}

static void on_closed(void *) {
}

static int count_players(void *) {
    return 1;
}

static void on_log(void *, const char *line) {
    target_assert_valid_text(line, strlen(line), "");
}

static size_t write_all(Connection *connection, const char *bytes, size_t length) {
    buffer_append(&((Endpoint *)connection->transport_state)->sent, bytes, length);
    return length;
}

static void ignore_connection(Connection *) {
}

static void expire_timer(Connection *connection) {
    uv_timer_t *timer = &connection->timer;
    if (connection_is_live(connection) && uv_is_active((uv_handle_t *)timer)) {
        uv_timer_stop(timer);
        timer->timer_cb(timer);
    }
}

// Returns true if the server accepted the peer as a telnet client.
static bool run_server(Endpoint *endpoint, uint8_t selector, Buffer input) {
    static const Transport transport = {
        .write = write_all, .shut_down = ignore_connection, .release = ignore_connection};
    uv_loop_t loop;
    uv_loop_init(&loop);
    Net net = {.loop = &loop,
               .handler = {.on_open = on_opened,
                           .on_terminal = on_terminal,
                           .on_input = on_input,
                           .on_close = on_closed,
                           .count_players = count_players,
                           .on_log = on_log,
                           .context = endpoint}};
    Connection *connection = connection_open(&net, &transport, endpoint, -1, &(Peer){});
    telnet_server_start(connection);
    Rng rng = {selector};
    for (size_t offset = 0, chunk_length = 0;
         offset < input.length && connection_is_live(connection); offset += chunk_length) {
        chunk_length = target_pick_chunk_length(&rng, input.length - offset);
        telnet_server_receive(connection->telnet, input.bytes + offset, chunk_length);
        if ((selector & SELECT_RANDOM_TIMEOUTS) && rng_roll_percent(&rng, 20))
            expire_timer(connection);
    }
    // The opening offer, SGA and ECHO each have a timeout.
    for (int i = 0; i < 3; i++)
        expire_timer(connection);
    bool is_accepted = connection_is_live(connection);
    if (is_accepted) {
        assert_true(endpoint->terminal.columns > 0);
        net_set_input_hidden(connection, true);
        net_queue_gmcp(connection, "Char.Vitals", "{}");
        net_send(connection, "\xff", 1, true);
    }
    net_close(connection, false);
    connection_drop(connection, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
    buffer_free(&net.encode_buffer);
    buffer_free(&net.compress_buffer);
    return is_accepted;
}

static void decode_bytes(TelnetCodec *telnet, const char *bytes, size_t length,
                         Endpoint *endpoint) {
    for (size_t i = 0; i < length; i++) {
        TelnetEvent event = telnet_decode_byte(telnet, (uint8_t)bytes[i], &endpoint->sent);
        assert_true(telnet->subnegotiation_length <= TELNET_MAX_SUBNEGOTIATION_BYTES);
        if (event.type == TELNET_EVENT_DATA)
            buffer_append_byte(&endpoint->data, event.byte);
    }
}

static Buffer copy_bytes(const char *bytes, size_t length) {
    Buffer copy = {};
    buffer_append(&copy, bytes, length);
    return copy;
}

// For any chunk boundaries and timeouts, the server must deliver exactly the data bytes.
static void check_server(uint8_t selector, const char *bytes, size_t length) {
    // The server buffers up to this many bytes while they could be the start of another protocol.
    static constexpr int MAX_PROTOCOL_DETECTION_BYTES = 16;
    Endpoint server = {}, reference = {};
    Buffer input = copy_bytes(bytes, length);
    bool is_accepted = run_server(&server, selector, input);
    decode_bytes(&(TelnetCodec){}, bytes, length, &reference);
    if (server.data.length > 0 ||
        (is_accepted && reference.data.length > MAX_PROTOCOL_DETECTION_BYTES))
        target_assert_buffers_equal(&server.data, &reference.data);
    buffer_free(&input);
    free_endpoint(&server);
    free_endpoint(&reference);
}

static Endpoint run_client(const char *bytes, size_t length, Rng *chunk_rng) {
    TelnetClient client = telnet_client_new("xterm-256color", 255, 30);
    Buffer input = copy_bytes(bytes, length);
    Endpoint endpoint = {};
    for (size_t offset = 0, chunk_length = 0; offset < length; offset += chunk_length) {
        chunk_length = chunk_rng ? target_pick_chunk_length(chunk_rng, length - offset) : length;
        size_t data_length =
            telnet_client_receive(&client, input.bytes + offset, chunk_length, &endpoint.sent);
        buffer_append(&endpoint.data, input.bytes + offset, data_length);
    }
    buffer_free(&input);
    return endpoint;
}

static void check_client(uint8_t selector, const char *bytes, size_t length) {
    Endpoint unsplit = run_client(bytes, length, nullptr),
             chunked = run_client(bytes, length, &(Rng){selector});
    target_assert_buffers_equal(&unsplit.data, &chunked.data);
    target_assert_buffers_equal(&unsplit.sent, &chunked.sent);
    free_endpoint(&unsplit);
    free_endpoint(&chunked);
}

static void check_escaping(const char *bytes, size_t length) {
    Buffer input = copy_bytes(bytes, length), encoded = {};
    Endpoint endpoint = {};
    telnet_append_data(&encoded, bytes, length);
    decode_bytes(&(TelnetCodec){}, encoded.bytes, encoded.length, &endpoint);
    target_assert_buffers_equal(&endpoint.data, &input);
    assert_int_equal(endpoint.sent.length, 0);
    buffer_free(&input);
    buffer_free(&encoded);
    free_endpoint(&endpoint);
}

// The seeds are the negotiation between this project's server and client, a MUD client that accepts
// every option, GMCP messages, and an HTTP request.
static void set_up(SeedList *seeds) {
    static const char mud_client_input[] =
        "\xff\xfd\x2a\xff\xfa\x2a\x02UTF-8\xff\xf0\xff\xfd\x46\xff\xfd\xc9"
        "\xff\xfd\x19\xff\xfb\x18\xff\xfa\x18\0Mudlet\xff\xf0\xff\xfa\x18\0"
        "ANSI-256COLOR\xff\xf0\xff\xfa\x18\0MTTS 2893\xff\xf0\xff\xfd\x56";
    static const char gmcp_input[] = "\xff\xfd\xc9\xff\xfa\xc9"
                                     "Core.Hello {\"client\":\"Mudlet\"}\xff\xf0\xff\xfa\xc9"
                                     "Core.Supports.Set [\"Char 1\",\"Room 1\"]\xff\xf0\xff\xfa\xc9"
                                     "Core.Supports.Remove [\"Room\"]\xff\xf0\xff\xfa\xc9"
                                     "Core.Ping 9\xff\xf0";
    static const char http_request[] = "GET / HTTP/1.1\r\n";
    Endpoint server = {};
    run_server(&server, 0, (Buffer){});
    for (int i = 0; i < 3; i++)
        telnet_append_subnegotiation(&server.sent, TELNET_OPTION_TTYPE, &(uint8_t){TTYPE_SEND}, 1);
    Endpoint client = run_client(server.sent.bytes, server.sent.length, nullptr);
    buffer_append_text(&client.sent, "Ann\r\n");
    target_add_seed(seeds, 0, server.sent.bytes, server.sent.length);
    target_add_seed(seeds, 0, client.sent.bytes, client.sent.length);
    target_add_seed(seeds, SELECT_RANDOM_TIMEOUTS, mud_client_input, sizeof mud_client_input - 1);
    target_add_seed(seeds, 0, gmcp_input, sizeof gmcp_input - 1);
    target_add_seed(seeds, 0, http_request, sizeof http_request - 1);
    free_endpoint(&server);
    free_endpoint(&client);
}

static void run_input(uint8_t selector, const char *bytes, size_t length) {
    check_server(selector, bytes, length);
    check_client(selector, bytes, length);
    check_escaping(bytes, length);
}

const FuzzTarget target_telnet = {"telnet", set_up, run_input, nullptr};
