#include "pair_fixture.h"

#include <stdio.h>

#include "game/rules/knockout.h"
#include "game/turns/turn_scheduler.h"

ClientPair pair_fixture_set_up(void **state, const char *levels) {
    const TerminalCapabilities *terminal = *state;
    ClientPair pair = {.fixture = session_fixture_set_up(state, levels)};
    pair.ann = session_fixture_sign_up(pair.fixture, *terminal, "Ann", "");
    pair.bob = session_fixture_sign_up(pair.fixture, line_mode_terminal, "Bob", "");
    return pair;
}

ClientPair pair_fixture_set_up_party(void **state, const char *levels) {
    ClientPair pair = pair_fixture_set_up(state, levels);
    mock_client_run_command(pair.ann, "invite Bob");
    mock_client_run_command(pair.bob, "accept");
    ASSERT_CONTAINS(mock_client_get_text(pair.ann), "Bob joins the party");
    return pair;
}

void pair_fixture_clear_output(SessionFixture *fixture) {
    for (int i = 0; i < fixture->client_count; i++)
        fixture->clients[i].received.length = 0;
}

void pair_fixture_knock_out(MockClient *client) {
    Hero *hero = session_get_hero(client->session);
    pair_fixture_clear_output(client->fixture);
    hero->creature.health = 0;
    knockout_defeat_hero(client->fixture->game, hero, nullptr);
    turn_finish_step(client->fixture->game);
    session_fixture_advance(client->fixture, 500);
}

const char *mock_client_run_command(MockClient *client, const char *command) {
    char line[FIXTURE_TEXT_SIZE];
    snprintf(line, sizeof line, "/%s\r", command);
    pair_fixture_clear_output(client->fixture);
    mock_client_type_text(client, line);
    return mock_client_get_text(client);
}

const char *mock_client_get_text(MockClient *client) {
    return client->terminal.supports_full_screen ? mock_client_get_screen(client)
                                                 : mock_client_get_output(client);
}

Point mock_client_get_position(const MockClient *client) {
    return session_get_hero(client->session)->creature.position;
}
