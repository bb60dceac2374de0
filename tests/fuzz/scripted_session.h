// Plays a short, fixed script through a session, to exercise the data that a fuzz target loaded.
#pragma once

#include "session/session_fixture.h"

// Disconnects the clients and frees `fixture`, but not its world.
void scripted_session_free_fixture(SessionFixture *fixture);
// Asserts that `player` received only valid text and the escape sequences that the renderer emits.
void scripted_session_assert_valid_output(const MockClient *player);
// Moves, attacks, uses items and opens menus, in full-screen mode and then in line mode. Then
// validates the output.
void scripted_session_run(MockClient *player);
