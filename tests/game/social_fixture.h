// Pairs and parties of players, for the tests of shared play.
#pragma once

#include "game_fixture.h"

typedef struct {
    GameFixture *fixture;
    union {
        TestPlayer *players[PARTY_MAX_MEMBERS];
        struct {
            TestPlayer *ann, *bob, *cat, *dan, *eve, *fay;
        };
    };
    int count;
} TestGroup;

// Adds a hero at each of `positions`, which ends at the first cell whose x is 0.
[[nodiscard]] TestGroup social_fixture_open_strangers_at(const char *level_text,
                                                         const Point *positions);
// The same, with all of them in one party.
[[nodiscard]] TestGroup social_fixture_open_party_at(const char *level_text,
                                                     const Point *positions);
#define OPEN_STRANGERS(level_text, ...)                                                            \
    social_fixture_open_strangers_at(level_text, (Point[]){__VA_ARGS__, {}})
#define OPEN_PARTY(level_text, ...)                                                                \
    social_fixture_open_party_at(level_text, (Point[]){__VA_ARGS__, {}})

// Ann starts at (1, 1), next to a rat and a row of items. Bob is at (34, 1), near a dummy.
[[nodiscard]] PlayerPair social_fixture_open_pair(void);
// The same, with both in one party.
[[nodiscard]] PlayerPair social_fixture_open_party(void);
// Sends a command of `type` with the text "hello".
void social_fixture_send_command(TestPlayer *player, CommandType type);
