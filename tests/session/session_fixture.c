#include "session_fixture.h"

#include <stdio.h>

const TerminalCapabilities full_screen_terminal = {80, 24, true, true, true, false, PALETTE_256};
const TerminalCapabilities line_mode_terminal = {80, 24, false, false, true, false, PALETTE_NONE};
const TerminalCapabilities screen_reader_terminal = {80,   24,   false,       false,
                                                     true, true, PALETTE_NONE};

static void send_output(void *context, const char *bytes, size_t length, bool) {
    MockClient *client = context;
    assert_false(client->is_closing);
    client->send_count++;
    buffer_append(&client->received, bytes, length);
    if (client->terminal.supports_full_screen)
        vterm_input_write(client->emulator, bytes, length);
}

static bool is_congested(void *context) {
    return ((MockClient *)context)->is_congested;
}

static void set_input_hidden(void *context, bool is_hidden) {
    buffer_append_text(&((MockClient *)context)->received, is_hidden ? "«hide»" : "«show»");
}

static bool is_gmcp_enabled(void *context) {
    return ((MockClient *)context)->is_gmcp_enabled;
}

static void send_gmcp(void *context, const char *package, const char *json) {
    buffer_format(&((MockClient *)context)->received, "«%s %s»", package, json);
}

#define COPY_STRING(to, from) snprintf((to), sizeof(to), "%s", (from) ? (from) : "")

static void record_request(void *context, const SessionRequest *request) {
    RecordedRequest *recorded = &((MockClient *)context)->requests[request->type];
    assert_false(recorded->is_pending);
    *recorded = (RecordedRequest){
        .is_pending = true, .is_authenticated = !request->password, .class = request->class};
    COPY_STRING(recorded->name, request->name);
    COPY_STRING(recorded->folded_name, request->folded_name);
    COPY_STRING(recorded->password, request->password);
    COPY_STRING(recorded->text, request->text);
}

static void close_connection(void *context, bool may_reconnect) {
    MockClient *client = context;
    assert_false(client->is_closing);
    client->is_closing = true;
    client->may_reconnect = may_reconnect;
}

SessionFixture *session_fixture_new_with_world(World *world) {
    static const SessionCallbacks callbacks = {send_output,     is_congested, set_input_hidden,
                                               is_gmcp_enabled, send_gmcp,    record_request,
                                               close_connection};
    SessionFixture *fixture = NEW(SessionFixture);
    fixture->world = world;
    fixture->game =
        game_create(fixture->world, (GameSettings){1, FOV_SYMMETRIC, DEFAULT_TURN_TIMEOUT_MS});
    fixture->manager = session_manager_new(&fixture->game, &callbacks,
                                           (SessionSettings){.secure_transports = "SSH 2222"});
    fixture->now_ms = 1'000'000;
    return fixture;
}

SessionFixture *session_fixture_new(const char *levels) {
    Buffer diagnostics = {};
    World *world = levels ? world_loader_load_level_text("levels", levels, &diagnostics)
                          : world_loader_load_path(nullptr, &diagnostics);
    assert_string_equal(buffer_get_text(&diagnostics), "");
    buffer_free(&diagnostics);
    return session_fixture_new_with_world(world);
}

void mock_client_disconnect(MockClient *client) {
    if (client->session)
        session_close(client->session, client->fixture->now_ms);
    client->session = nullptr;
}

void session_fixture_free(SessionFixture *fixture) {
    for (MockClient *client = fixture->clients; client < fixture->clients + fixture->client_count;
         client++)
        mock_client_disconnect(client);
    for (MockClient *client = fixture->clients; client < fixture->clients + fixture->client_count;
         client++) {
        buffer_free(&client->received);
        buffer_free(&client->scratch);
        vterm_free(client->emulator);
    }
    session_manager_free(fixture->manager);
    game_free(fixture->game);
    world_loader_free_world(fixture->world);
    free(fixture);
}

// Returns the account count if no account has `folded_name`.
static int find_account(const SessionFixture *fixture, const char *folded_name) {
    int index = 0;
    while (index < fixture->account_count &&
           strcmp(fixture->accounts[index].folded_name, folded_name) != 0)
        index++;
    return index;
}

static SessionResponse find_recipient(const SessionFixture *fixture, const char *folded_name) {
    int index = find_account(fixture, folded_name);
    if (index == fixture->account_count)
        return (SessionResponse){REQUEST_FIND_RECIPIENT, .status = RESPONSE_DENIED};
    if (fixture->response_status == RESPONSE_FAILED)
        return (SessionResponse){REQUEST_FIND_RECIPIENT, .status = RESPONSE_FAILED};
    return (SessionResponse){REQUEST_FIND_RECIPIENT, fixture->response_status,
                             .text = fixture->accounts[index].name, .account_id = index + 1};
}

static void respond_to_request(MockClient *client, RequestType request_type) {
    SessionFixture *fixture = client->fixture;
    RecordedRequest *recorded = &client->requests[request_type];
    recorded->is_pending = false;
    if (request_type == REQUEST_FIND_RECIPIENT) {
        session_handle_response(client->session, find_recipient(fixture, recorded->text),
                                fixture->now_ms);
        return;
    }
    int index = find_account(fixture, recorded->folded_name);
    bool exists = index < fixture->account_count;

    Hero *hero = nullptr;
    if (request_type == REQUEST_SIGN_UP && !exists) {
        fixture->accounts[fixture->account_count++] = *recorded;
        hero = game_create_hero(fixture->game, index + 1, recorded->name, recorded->folded_name,
                                recorded->class);
    } else if (request_type == REQUEST_LOG_IN && exists &&
               (recorded->is_authenticated ||
                strcmp(recorded->password, fixture->accounts[index].password) == 0)) {
        hero = game_find_hero(fixture->game, index + 1);
    }
    ResponseStatus status =
        hero || (request_type == REQUEST_FIND_ACCOUNT && exists) ? RESPONSE_OK : RESPONSE_DENIED;
    session_handle_response(
        client->session,
        (SessionResponse){request_type,
                          request_type >= REQUEST_COMMIT ? fixture->response_status : status, hero,
                          .text = ""},
        fixture->now_ms);
}

// Closes the connection or responds to one request. Returns false if there was nothing to do.
static bool serve_client(MockClient *client) {
    if (!client->session)
        return false;
    if (client->is_closing) {
        mock_client_disconnect(client);
        return true;
    }
    for (RequestType request_type = 0;
         (int)request_type < REQUEST_TYPE_COUNT && !client->fixture->is_stalled; request_type++) {
        if (client->requests[request_type].is_pending) {
            respond_to_request(client, request_type);
            return true;
        }
    }
    return false;
}

void session_fixture_advance(SessionFixture *fixture, int duration_ms) {
    for (Time end_time_ms = fixture->now_ms + duration_ms;;) {
        game_advance_time(fixture->game, fixture->now_ms);
        session_manager_flush(fixture->manager, fixture->now_ms);
        bool is_busy = false;
        for (int i = 0; i < fixture->client_count; i++)
            is_busy |= serve_client(&fixture->clients[i]);
        if (is_busy)
            continue;
        Time deadline_ms = game_get_next_deadline_ms(fixture->game);
        deadline_ms = session_manager_get_next_deadline(fixture->manager) < deadline_ms
                          ? session_manager_get_next_deadline(fixture->manager)
                          : deadline_ms;
        if (deadline_ms > end_time_ms) {
            fixture->now_ms = end_time_ms;
            return;
        }
        fixture->now_ms = deadline_ms > fixture->now_ms ? deadline_ms : fixture->now_ms;
    }
}

MockClient *session_fixture_connect_with(SessionFixture *fixture, TerminalCapabilities terminal,
                                         LoginContext login_context) {
    assert_true(fixture->client_count < FIXTURE_MAX_CLIENTS);
    MockClient *client = &fixture->clients[fixture->client_count++];
    *client = (MockClient){.fixture = fixture,
                           .terminal = terminal,
                           .emulator = emulator_new(terminal.columns, terminal.rows)};
    client->session =
        session_open(fixture->manager, client, &terminal, login_context, fixture->now_ms);
    session_fixture_advance(fixture, 0);
    return client;
}

MockClient *session_fixture_connect(SessionFixture *fixture, TerminalCapabilities terminal) {
    return session_fixture_connect_with(fixture, terminal, (LoginContext){});
}

MockClient *session_fixture_sign_up(SessionFixture *fixture, TerminalCapabilities terminal,
                                    const char *name, const char *class) {
    MockClient *client = session_fixture_connect(fixture, terminal);
    char lines[FIXTURE_TEXT_SIZE];
    snprintf(lines, sizeof lines, "%s\r\n" FIXTURE_PASSWORD "\r\n" FIXTURE_PASSWORD "\r\n%s\r\n",
             name, class);
    mock_client_type_text(client, lines);
    return client;
}

void mock_client_resize(MockClient *client, int columns, int rows) {
    client->terminal.columns = columns;
    client->terminal.rows = rows;
    vterm_free(client->emulator);
    client->emulator = emulator_new(columns, rows);
    vterm_input_write(client->emulator, "\033[?7l", strlen("\033[?7l"));
    session_set_terminal(client->session, &client->terminal);
    session_fixture_advance(client->fixture, 0);
}

void mock_client_send(MockClient *client, const char *bytes, size_t length) {
    assert_non_null(client->session);
    session_handle_input(client->session, bytes, length, client->fixture->now_ms);
    session_fixture_advance(client->fixture, 0);
}

const char *mock_client_get_output(MockClient *client) {
    return buffer_get_text(&client->received);
}

const char *mock_client_type_text(MockClient *client, const char *text) {
    client->received.length = 0;
    mock_client_send(client, text, strlen(text));
    session_fixture_advance(client->fixture, 800);
    return mock_client_get_output(client);
}

const char *mock_client_enter_line(MockClient *client, const char *line) {
    client->received.length = 0;
    mock_client_send(client, line, strlen(line));
    mock_client_send(client, "\r\n", 2);
    session_fixture_advance(client->fixture, 20'000);
    return mock_client_get_output(client);
}

const char *mock_client_get_screen(MockClient *client) {
    return emulator_get_text(client->emulator, &client->scratch);
}

void session_fixture_assert_text(const char *text, const char *substring, bool should_contain,
                                 int line) {
    if ((strstr(text, substring) != nullptr) == should_contain)
        return;
    fprintf(stderr, "%s\n", text);
    fail_msg("line %d: \"%s\" is %s the text above", line, substring,
             should_contain ? "not in" : "in");
}

void mock_client_assert_equals_redraw(MockClient *client) {
    VTerm *fresh = emulator_new(client->terminal.columns, client->terminal.rows);
    client->received.length = 0;
    buffer_append_text(&client->received, "\033[?7l");
    session_manager_flush(client->fixture->manager, client->fixture->now_ms);
    VTerm *patched = client->emulator;
    client->emulator = fresh;
    vterm_input_write(fresh, client->received.bytes, client->received.length);
    // Ctrl-L would also redraw, but as input it ends a pause.
    session_set_terminal(client->session, &client->terminal);
    session_fixture_advance(client->fixture, 0);
    emulator_assert_equal(patched, fresh);
    vterm_free(patched);
}

SessionFixture *session_fixture_set_up(void **state, const char *levels) {
    *state = session_fixture_new(levels);
    return *state;
}

int session_fixture_tear_down(void **state) {
    session_fixture_free(*state);
    return 0;
}
