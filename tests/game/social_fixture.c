#include "social_fixture.h"

static const char divided_level[] = "level|1|Apart\n"
                                    "##############################################\n"
                                    "#@r1234..#.............................d.....#\n"
                                    "##############################################\n"
                                    "legend|1|gold|11|0\n"
                                    "legend|2|item|antidote|1\n"
                                    "legend|3|item|antidote|1\n"
                                    "legend|4|item|potion_heal|1\n"
                                    "end\n";

TestGroup social_fixture_open_strangers_at(const char *level_text, const Point *positions) {
    static const char *const names[PARTY_MAX_MEMBERS] = {"ann", "bob", "cat", "dan", "eve", "fay"};
    TestGroup group = {.fixture = game_fixture_open(level_text)};
    for (; group.count < PARTY_MAX_MEMBERS && positions->x; group.count++, positions++)
        group.players[group.count] = game_fixture_add_player_at(group.fixture, names[group.count],
                                                                positions->x, positions->y);
    return group;
}

TestGroup social_fixture_open_party_at(const char *level_text, const Point *positions) {
    TestGroup group = social_fixture_open_strangers_at(level_text, positions);
    for (int i = 1; i < group.count; i++)
        player_form_party(group.players[i - 1], group.players[i]);
    return group;
}

PlayerPair social_fixture_open_pair(void) {
    GameFixture *fixture = game_fixture_open(divided_level);
    return (PlayerPair){fixture, game_fixture_add_player(fixture, "ann"),
                        game_fixture_add_player_at(fixture, "bob", 34, 1)};
}

PlayerPair social_fixture_open_party(void) {
    PlayerPair pair = social_fixture_open_pair();
    player_form_party(pair.ann, pair.bob);
    return pair;
}

void social_fixture_send_command(TestPlayer *player, CommandType type) {
    player_send_command(player, (Command){type, .text = "hello"});
}
