// Runs sessions against the real game and world, with a mock server and a simulated clock.
#pragma once

#include "cmocka_include.h"
#include "content/world_loader.h"
#include "session/api/session.h"
#include "terminal/emulator.h"

static constexpr int FIXTURE_MAX_CLIENTS = 12;
static constexpr int REQUEST_TYPE_COUNT = REQUEST_FIND_RECIPIENT + 1;
static constexpr size_t FIXTURE_TEXT_SIZE = 1024;

#define FIXTURE_PASSWORD "swordfish"

typedef struct SessionFixture SessionFixture;

typedef struct {
    bool is_pending;
    bool is_authenticated; // by the transport, so the request has no password
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE], password[FIXTURE_TEXT_SIZE],
        text[FIXTURE_TEXT_SIZE];
    const HeroClass *class;
} RecordedRequest;

typedef struct {
    SessionFixture *fixture;
    Session *session; // null once closed
    TerminalCapabilities terminal;
    VTerm *emulator;
    Buffer received; // includes GMCP messages and echo changes, each in «»
    Buffer scratch;
    int send_count;
    bool is_congested, is_gmcp_enabled, is_closing, may_reconnect;
    RecordedRequest requests[REQUEST_TYPE_COUNT];
} MockClient;

struct SessionFixture {
    World *world;
    Game *game;
    SessionManager *manager;
    Time now_ms;
    bool is_stalled;                // the mock server responds to no request
    ResponseStatus response_status; // for commits, changes of credentials and recipient lookups
    MockClient clients[FIXTURE_MAX_CLIENTS];
    int client_count;
    RecordedRequest accounts[FIXTURE_MAX_CLIENTS];
    int account_count;
};

extern const TerminalCapabilities full_screen_terminal, line_mode_terminal, screen_reader_terminal;

// `levels` is the text of a level file, or null for the built-in world.
SessionFixture *session_fixture_new(const char *levels);
// Takes ownership of `world`.
SessionFixture *session_fixture_new_with_world(World *world);
void session_fixture_free(SessionFixture *fixture);
// Runs the event loop for `duration_ms` of simulated time.
void session_fixture_advance(SessionFixture *fixture, int duration_ms);

MockClient *session_fixture_connect_with(SessionFixture *fixture, TerminalCapabilities terminal,
                                         LoginContext login_context);
MockClient *session_fixture_connect(SessionFixture *fixture, TerminalCapabilities terminal);
// Signs up with FIXTURE_PASSWORD. `class` may be "".
MockClient *session_fixture_sign_up(SessionFixture *fixture, TerminalCapabilities terminal,
                                    const char *name, const char *class);
void mock_client_disconnect(MockClient *client);
void mock_client_resize(MockClient *client, int columns, int rows);
// Delivers one read, and runs the event loop without advancing the clock.
void mock_client_send(MockClient *client, const char *bytes, size_t length);
// Delivers one read, and advances long enough for a few actions. Returns the resulting output.
const char *mock_client_type_text(MockClient *client, const char *text);
// Delivers one line, and advances long enough for any auto-action. Returns the resulting output.
const char *mock_client_enter_line(MockClient *client, const char *line);
const char *mock_client_get_output(MockClient *client);
const char *mock_client_get_screen(MockClient *client);
// Asserts that the screen, as the diffs have left it, equals a full redraw.
void mock_client_assert_equals_redraw(MockClient *client);

#define ASSERT_CONTAINS(text, substring)                                                           \
    session_fixture_assert_text((text), (substring), true, __LINE__)
#define ASSERT_NOT_CONTAINS(text, substring)                                                       \
    session_fixture_assert_text((text), (substring), false, __LINE__)
void session_fixture_assert_text(const char *text, const char *substring, bool should_contain,
                                 int line);

// Creates a fixture in cmocka's `state`. Register the test with SESSION_TEST, which frees it.
SessionFixture *session_fixture_set_up(void **state, const char *levels);
int session_fixture_tear_down(void **state);
#define SESSION_TEST(test) cmocka_unit_test_teardown(test, session_fixture_tear_down)

#define TWO_ROOMS                                                                                  \
    "################\n"                                                                           \
    "#......#.......#\n"                                                                           \
    "#......+.......#\n"                                                                           \
    "#...~~@#....>..#\n"                                                                           \
    "#...~~.#.......#\n"                                                                           \
    "#......#.......#\n"                                                                           \
    "################\n"
