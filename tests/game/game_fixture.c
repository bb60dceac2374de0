#include "game_fixture.h"

#include "definitions/random.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_transfer.h"

extern const EmbeddedFile test_world_files[];

static constexpr Time START_TIME_MS = 1'000'000;
static constexpr int MAX_AUTO_ACTION_STEPS = 20'000;

static GameFixture *current_fixture;

static void on_message(void *context, const Message *message) {
    Message copy = *message;
    copy.who.hero_name = copy.what.hero_name = copy.text = nullptr;
    VEC_PUSH(((TestPlayer *)context)->messages, copy);
}

static void on_view_changed(void *context, ViewChange) {
    ((TestPlayer *)context)->view_change_count++;
}

static void on_interrupted(void *context) {
    ((TestPlayer *)context)->interruption_count++;
}

static void on_death(void *context) {
    ((TestPlayer *)context)->death_count++;
}

static void on_detached(void *context, DetachReason reason) {
    TestPlayer *player = context;
    player->hero = nullptr;
    player->has_quit = reason != DETACH_TAKEN_OVER;
    player->is_taken_over = reason == DETACH_TAKEN_OVER;
}

static const GameListener listener = {on_message, on_view_changed, on_interrupted, on_death,
                                      on_detached};

// Loading takes longer than most tests, so a loop that reopens the same world reuses it.
static World *cached_world;
static Buffer cached_world_text; // its level and records

int game_fixture_close(void **) {
    if (!current_fixture)
        return 0;
    VEC_EACH (player, current_fixture->players) {
        view_free(&(*player)->view);
        VEC_FREE((*player)->messages);
        free(*player);
    }
    VEC_FREE(current_fixture->players);
    game_free(current_fixture->game);
    free(current_fixture);
    current_fixture = nullptr;
    return 0;
}

static void load_world(const EmbeddedFile *files, const char *level_text, const char *record_text) {
    Buffer text = {}, errors = {};
    buffer_format(&text, "%s\f%s", level_text, record_text);
    if (!cached_world || strcmp(buffer_get_text(&text), buffer_get_text(&cached_world_text)) != 0) {
        world_loader_free_world(cached_world);
        cached_world = world_loader_load_embedded(files, &errors);
    }
    buffer_free(&cached_world_text);
    cached_world_text = text;
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&errors);
}

static GameFixture *open_cached_world(FovAlgorithm fov_algorithm, uint64_t seed) {
    current_fixture = NEW(GameFixture);
    current_fixture->world = cached_world;
    current_fixture->game =
        game_create(cached_world, (GameSettings){seed, fov_algorithm, DEFAULT_TURN_TIMEOUT_MS});
    current_fixture->now_ms = START_TIME_MS;
    return current_fixture;
}

GameFixture *game_fixture_open_world(World *world, uint64_t seed) {
    game_fixture_close(nullptr);
    world_loader_free_world(cached_world);
    cached_world = world;
    buffer_free(&cached_world_text);
    return open_cached_world(FOV_SYMMETRIC, seed);
}

static GameFixture *open_world(const EmbeddedFile *files, const char *level_text,
                               const char *record_text, FovAlgorithm fov_algorithm, uint64_t seed) {
    game_fixture_close(nullptr);
    load_world(files, level_text, record_text);
    return open_cached_world(fov_algorithm, seed);
}

static GameFixture *open_test_world(const char *level_text, const char *record_text,
                                    FovAlgorithm fov_algorithm, uint64_t seed) {
    VEC(EmbeddedFile) files = {};
    for (const EmbeddedFile *file = test_world_files; file->path; file++)
        VEC_PUSH(files, *file);
    for (const EmbeddedFile *file = builtin_world_files; file->path; file++)
        if (strcmp(file->path, "tiles.ini") == 0)
            VEC_PUSH(files, *file);
    VEC_PUSH(files, (EmbeddedFile){"test.ini", record_text, strlen(record_text)});
    VEC_PUSH(files, (EmbeddedFile){"levels/test.txt", level_text, strlen(level_text)});
    // The world is valid only if some level contains each marker that a quest uses.
    static const char marker_level[] = "level|99|Cellar\n<1\nlegend|1|marker|lair\nend\n";
    VEC_PUSH(files, (EmbeddedFile){"levels/cellar.txt", marker_level, sizeof marker_level - 1});
    VEC_PUSH(files, (EmbeddedFile){});
    GameFixture *fixture = open_world(files.items, level_text, record_text, fov_algorithm, seed);
    VEC_FREE(files);
    return fixture;
}

GameFixture *game_fixture_open_with_settings(const char *level_text, FovAlgorithm fov_algorithm,
                                             uint64_t seed) {
    return open_test_world(level_text, "", fov_algorithm, seed);
}

GameFixture *game_fixture_open_with_records(const char *level_text, const char *record_text) {
    return open_test_world(level_text, record_text, FOV_SYMMETRIC, 1);
}

GameFixture *game_fixture_open(const char *level_text) {
    return game_fixture_open_with_settings(level_text, FOV_SYMMETRIC, 1);
}

GameFixture *game_fixture_open_builtin(uint64_t seed) {
    return open_world(builtin_world_files, "", "", FOV_SYMMETRIC, seed);
}

TestPlayer *game_fixture_add_player_as(GameFixture *fixture, const char *name,
                                       const char *class_id) {
    int64_t id = (int64_t)(random_mix_text(0, name) >> 1);
    TestPlayer *player = NEW(TestPlayer);
    player->fixture = fixture;
    player->hero = game_find_hero(fixture->game, id);
    if (!player->hero)
        player->hero = game_create_hero(fixture->game, id, name, name,
                                        world_find_class(fixture->world, class_id));
    VEC_PUSH(fixture->players, player);
    game_enter(fixture->game, player->hero, &listener, player, fixture->now_ms);
    return player;
}

TestPlayer *game_fixture_add_player(GameFixture *fixture, const char *name) {
    return game_fixture_add_player_as(fixture, name, "tester");
}

TestPlayer *game_fixture_add_player_at(GameFixture *fixture, const char *name, int x, int y) {
    TestPlayer *player = game_fixture_add_player(fixture, name);
    Hero *hero = player->hero;
    Level *level = hero->creature.level;
    level_transfer_leave(fixture->game, hero);
    // Discard the cells that the hero explored from the start position.
    explored_map_free(hero->perception.explored_map);
    hero->record.explored_maps.count = 0;
    level_transfer_enter(fixture->game, hero, level, (Point){x, y});
    hero->turn.is_arriving = false;
    turn_finish_step(fixture->game);
    ASSERT_POSITION(hero, x, y);
    player->messages.count = player->interruption_count = 0;
    return player;
}

void game_fixture_advance_time(GameFixture *fixture, int duration_ms) {
    Time end_time_ms = fixture->now_ms + duration_ms;
    for (Time deadline_ms = game_get_next_deadline_ms(fixture->game); deadline_ms <= end_time_ms;
         deadline_ms = game_get_next_deadline_ms(fixture->game)) {
        fixture->now_ms = deadline_ms > fixture->now_ms ? deadline_ms : fixture->now_ms;
        game_advance_time(fixture->game, fixture->now_ms);
    }
    fixture->now_ms = end_time_ms;
}

static SpatialIterator query_first_level(const GameFixture *fixture) {
    return spatial_query_radius(fixture->game->level_cache.levels.items[0], (Point){0, 0},
                                LEVEL_MAX_SIDE);
}

Monster *game_fixture_find_monster(const GameFixture *fixture, char glyph) {
    for (SpatialIterator iterator = query_first_level(fixture); spatial_next_monster(&iterator);)
        if (iterator.monster->definition->appearance.glyph == glyph)
            return iterator.monster;
    return nullptr;
}

int game_fixture_count_monsters(const GameFixture *fixture) {
    int count = 0;
    for (SpatialIterator iterator = query_first_level(fixture); spatial_next_monster(&iterator);)
        count++;
    return count;
}

void player_send_command(TestPlayer *player, Command command) {
    game_submit_command(player->fixture->game, player->hero, &command, player->fixture->now_ms);
}

void player_send_named_command(TestPlayer *player, CommandType type, const char *folded_name) {
    player_send_command(player, (Command){type, .folded_name = folded_name});
}

void player_run_command(TestPlayer *player, Command command) {
    game_fixture_advance_time(player->fixture, ACTION_INTERVAL_MS);
    player_send_command(player, command);
    for (int step_count = 0; player->hero && player->hero->turn.auto_action.type; step_count++) {
        assert_true(step_count < MAX_AUTO_ACTION_STEPS);
        game_fixture_advance_time(player->fixture, ACTION_INTERVAL_MS);
    }
}

Command parse_command_key(char key) {
    static const char move_keys[] = "wdsaunby";
    static const char other_keys[] = ".><cgoLf";
    static const CommandType other_types[] = {
        COMMAND_WAIT,    COMMAND_DESCEND, COMMAND_ASCEND,       COMMAND_CLOSE_DOOR,
        COMMAND_PICK_UP, COMMAND_EXPLORE, COMMAND_TOGGLE_LIGHT, COMMAND_FIRE};
    const char *move_key = strchr(move_keys, key);
    if (move_key)
        return (Command){COMMAND_MOVE, .direction = (Direction)(move_key - move_keys)};
    return (Command){.type = other_types[strchr(other_keys, key) - other_keys]};
}

void player_press_keys(TestPlayer *player, const char *keys) {
    for (; *keys; keys++)
        player_run_command(player, parse_command_key(*keys));
}

void player_disconnect(TestPlayer *player) {
    game_disconnect_player(player->fixture->game, player->hero, player->fixture->now_ms);
    player->hero = nullptr;
}

void player_add_item(TestPlayer *player, const char *item_id, int count) {
    Game *game = player->fixture->game;
    inventory_add_stack(game, player->hero,
                        (ItemStack){world_find_item(game->world, item_id), count});
    turn_finish_step(game);
}

void player_add_and_use_item(TestPlayer *player, const char *item_id) {
    player_add_item(player, item_id, 1);
    player_run_command(player, (Command){COMMAND_USE_ITEM,
                                         .item = world_find_item(player->fixture->world, item_id)});
}

void player_choose_option(TestPlayer *player, int index) {
    player_run_command(player, (Command){COMMAND_CHOOSE, .index = index});
}

void player_form_party(TestPlayer *inviter, TestPlayer *invitee) {
    player_send_named_command(inviter, COMMAND_INVITE, invitee->hero->folded_name);
    player_send_named_command(invitee, COMMAND_ACCEPT, inviter->hero->folded_name);
    assert_true(party_are_companions(inviter->hero, invitee->hero));
}

const View *player_build_view(TestPlayer *player) {
    game_build_view(player->fixture->game, player->hero, &player->view);
    return &player->view;
}

Visibility player_get_visibility(TestPlayer *player, int x, int y) {
    return view_get_visibility(player_build_view(player), (Point){x, y});
}

const VisibleCreature *player_find_creature(TestPlayer *player, int x, int y) {
    return view_find_creature_at(player_build_view(player), (Point){x, y});
}

char player_get_explored_tile(TestPlayer *player, int x, int y) {
    TileCode tile =
        explored_map_get_cell(player_build_view(player)->explored_map, (Point){x, y}).tile;
    return (char)(tile ? tile : ' ');
}

const char *player_get_explored_item(TestPlayer *player, int x, int y) {
    int item_number =
        explored_map_get_cell(player_build_view(player)->explored_map, (Point){x, y}).item;
    return item_number ? player->view.definitions->items.items[item_number - 1].id : "";
}

static int count_cells(TestPlayer *player, bool is_visible_only) {
    const View *view = player_build_view(player);
    int count = 0;
    for (Point cell = {0, 0}; cell.y < view->explored_map->height; cell.y++)
        for (cell.x = 0; cell.x < view->explored_map->width; cell.x++)
            count += (is_visible_only ? view_get_visibility(view, cell)
                                      : explored_map_get_cell(view->explored_map, cell).tile) != 0;
    return count;
}

int player_count_explored_cells(TestPlayer *player) {
    return count_cells(player, false);
}

int player_count_visible_cells(TestPlayer *player) {
    return count_cells(player, true);
}

int player_get_damage_taken(const TestPlayer *player) {
    return player->hero->creature.stats[STAT_HEALTH] - player->hero->creature.health;
}

int player_count_items(const TestPlayer *player, const char *item_id) {
    return item_count_carried(player->hero, world_find_item(player->fixture->world, item_id));
}

int player_count_messages(const TestPlayer *player, MessageId message_id) {
    int count = 0;
    VEC_EACH (message, player->messages)
        count += message->id == message_id;
    return count;
}
