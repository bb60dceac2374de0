// Two players, for tests that run once in each display mode.
#pragma once

#include "session_fixture.h"

// Ann has the terminal under test, and Bob is in line mode.
typedef struct {
    SessionFixture *fixture;
    MockClient *ann, *bob;
} ClientPair;

// `*state` is Ann's terminal, and is replaced by the fixture.
ClientPair pair_fixture_set_up(void **state, const char *levels);
// The same, with both in one party.
ClientPair pair_fixture_set_up_party(void **state, const char *levels);
// Clears the output of every client.
void pair_fixture_clear_output(SessionFixture *fixture);
// Sets the hero's health to 0. A companion must be on its level.
void pair_fixture_knock_out(MockClient *client);

// Clears the output of every client, types "/`command`" and Enter, and advances the clock by less
// than a second. Returns mock_client_get_text().
const char *mock_client_run_command(MockClient *client, const char *command);
// Returns the screen in full-screen mode, and otherwise the output.
const char *mock_client_get_text(MockClient *client);
Point mock_client_get_position(const MockClient *client);

#define TERMINAL_TEST(test, terminal)                                                              \
    {#test " (" #terminal ")", test, nullptr, session_fixture_tear_down, (void *)&(terminal)}
#define FULL_SCREEN_TEST(test) TERMINAL_TEST(test, full_screen_terminal)
#define LINE_MODE_TESTS(test)                                                                      \
    TERMINAL_TEST(test, line_mode_terminal), TERMINAL_TEST(test, screen_reader_terminal)
#define ALL_MODE_TESTS(test) FULL_SCREEN_TEST(test), LINE_MODE_TESTS(test)

// Ann starts at (1, 1). The far end is out of her sight.
#define LONG_HALL                                                                                  \
    "########################################\n"                                                   \
    "#@.....................................#\n"                                                   \
    "#......................................#\n"                                                   \
    "#......................................#\n"                                                   \
    "########################################\n"
// The stairs down are at (4, 1).
#define TWO_LEVELS                                                                                 \
    "level|1|Top\n########\n#@..>..#\n#......#\n########\nend\n"                                   \
    "level|2|Bottom\n########\n#<.....#\n#......#\n########\nend\n"
