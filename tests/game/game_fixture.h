// A game on a simulated clock, with players that record their listener events. The test world has
// simple, round values, so that rule tests do not depend on the built-in world's balance.
#pragma once

#include "cmocka_include.h"
#include "content/world_loader.h"
#include "game/api/game.h"
#include "game/rules/ground_items.h"
#include "game/rules/inventory_update.h"
#include "game/state/action_queue.h"
#include "game/state/item_query.h"
#include "game/state/spatial_query.h"
#include "game/turns/turn_scheduler.h"

typedef struct GameFixture GameFixture;

// Owned by its fixture.
typedef struct {
    GameFixture *fixture;
    Hero *hero; // null once the player has detached
    View view;
    VEC(Message) messages; // with their string pointers set to null
    int view_change_count, interruption_count, death_count;
    bool has_quit, is_taken_over;
} TestPlayer;

struct GameFixture {
    World *world;
    Game *game;
    Time now_ms;
    VEC(TestPlayer *) players;
};

typedef struct {
    GameFixture *fixture;
    TestPlayer *ann, *bob;
} PlayerPair;

// At most one fixture is open: each of these closes the previous one. `level_text` is the content
// of a level file.
[[nodiscard]] GameFixture *game_fixture_open(const char *level_text);
[[nodiscard]] GameFixture *
game_fixture_open_with_settings(const char *level_text, FovAlgorithm fov_algorithm, uint64_t seed);
// Adds the records of `record_text` to the test world.
[[nodiscard]] GameFixture *game_fixture_open_with_records(const char *level_text,
                                                          const char *record_text);
[[nodiscard]] GameFixture *game_fixture_open_builtin(uint64_t seed);
// Takes ownership of `world`.
[[nodiscard]] GameFixture *game_fixture_open_world(World *world, uint64_t seed);
// Closes the open fixture, if any. Has the signature of a cmocka group teardown.
int game_fixture_close(void **);

// Attaches a new player to the hero called `name`, and creates that hero if it is not loaded.
TestPlayer *game_fixture_add_player_as(GameFixture *fixture, const char *name,
                                       const char *class_id);
// Uses the class "tester".
TestPlayer *game_fixture_add_player(GameFixture *fixture, const char *name);
// Also moves the hero to (x, y), clears is_arriving, and resets its explored map, messages
// and interruption count.
TestPlayer *game_fixture_add_player_at(GameFixture *fixture, const char *name, int x, int y);
// Advances the clock, stopping at each game deadline within `duration_ms`.
void game_fixture_advance_time(GameFixture *fixture, int duration_ms);
// Returns a monster with `glyph` on the first level, or null.
Monster *game_fixture_find_monster(const GameFixture *fixture, char glyph);
int game_fixture_count_monsters(const GameFixture *fixture);

// Submits `command` without advancing the clock.
void player_send_command(TestPlayer *player, Command command);
void player_send_named_command(TestPlayer *player, CommandType type, const char *folded_name);
// Advances the clock by ACTION_INTERVAL_MS, submits `command`, and completes any auto action.
void player_run_command(TestPlayer *player, Command command);
// Runs the command for each of `keys`.
void player_press_keys(TestPlayer *player, const char *keys);
// wasd and yubn: move; '.': wait; '<' and '>': stairs; c: close door; g: pick up; o: explore;
// L: toggle light; f: fire.
Command parse_command_key(char key);
void player_disconnect(TestPlayer *player);
void player_add_item(TestPlayer *player, const char *item_id, int count);
void player_add_and_use_item(TestPlayer *player, const char *item_id);
// Selects the dialogue choice at `index`.
void player_choose_option(TestPlayer *player, int index);
void player_form_party(TestPlayer *inviter, TestPlayer *invitee);

// Rebuilds player->view, which invalidates pointers into it. So do the queries about cells below.
const View *player_build_view(TestPlayer *player);
Visibility player_get_visibility(TestPlayer *player, int x, int y);
const VisibleCreature *player_find_creature(TestPlayer *player, int x, int y);
// Returns the tile code in the explored map, or ' ' if the cell is unexplored.
char player_get_explored_tile(TestPlayer *player, int x, int y);
// Returns the id of the item in the explored map, or "" if there is none.
const char *player_get_explored_item(TestPlayer *player, int x, int y);
int player_count_explored_cells(TestPlayer *player);
int player_count_visible_cells(TestPlayer *player);

int player_get_damage_taken(const TestPlayer *player);
int player_count_items(const TestPlayer *player, const char *item_id);
int player_count_messages(const TestPlayer *player, MessageId message_id);

#define ASSERT_POSITION(entity, expected_x, expected_y)                                            \
    do {                                                                                           \
        assert_int_equal((entity)->creature.position.x, expected_x);                               \
        assert_int_equal((entity)->creature.position.y, expected_y);                               \
    } while (0)

#define RUN_GAME_TESTS(tests)                                                                      \
    cmocka_run_group_tests_name(__FILE__, tests, nullptr, game_fixture_close)
