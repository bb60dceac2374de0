#include <stdio.h>

#include "base/count_of.h"
#include "cmocka_include.h"
#include "content/world_loader.h"
#include "database_fixture.h"
#include "game/rules/hero_stats.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "state_dump.h"

#define CELLAR_WITH(row)                                                                           \
    "level|1|Cellar\n"                                                                             \
    "########################\n"                                                                   \
    "#@..+..............#.r.#\n" row "########################\n"                                  \
    "legend|1|item|antidote|2\n"                                                                   \
    "end\n"
static const char cellar_level[] = CELLAR_WITH("#...#..1...........#...#\n");
static const char edited_cellar_level[] = CELLAR_WITH("##..#..1...........#...#\n");

static void move_hero(DatabaseFixture *fixture, Hero *hero, Direction direction, int step_count) {
    for (int i = 0; i < step_count; i++)
        db_fixture_run_command(fixture, hero,
                               (Command){.type = COMMAND_MOVE, .direction = direction});
}

static void drop_item(DatabaseFixture *fixture, Hero *hero, const char *id) {
    db_fixture_run_command(
        fixture, hero,
        (Command){.type = COMMAND_DROP, .item = world_find_item(fixture->world, id)});
}

static int count_ground_items(const Game *game, const char *id) {
    int item_count = 0;
    VEC_EACH (level, game->level_cache.levels)
        for (int i = 0; i < (*level)->sector_count; i++)
            VEC_EACH (ground_item, (*level)->sectors[i].ground_items)
                item_count +=
                    strcmp(ground_item->stack.item->id, id) == 0 ? ground_item->stack.count : 0;
    return item_count;
}

static Command make_random_command(Rng *rng, const Hero *hero) {
    static const CommandType command_types[] = {
        COMMAND_MOVE,       COMMAND_MOVE,    COMMAND_MOVE,         COMMAND_EXPLORE,
        COMMAND_EXPLORE,    COMMAND_DESCEND, COMMAND_FIRE,         COMMAND_USE_ITEM,
        COMMAND_DROP,       COMMAND_PICK_UP, COMMAND_USE_SKILL,    COMMAND_LEARN_SKILL,
        COMMAND_CLOSE_DOOR, COMMAND_WAIT,    COMMAND_TOGGLE_LIGHT, COMMAND_UNEQUIP,
        COMMAND_CHOOSE};
    Command command = {.type = command_types[rng_roll_below(rng, COUNT_OF(command_types))],
                       .count = 1};
    command.direction = (Direction)rng_roll_below(rng, DIRECTION_COUNT);
    command.index = rng_roll_below(rng, 4);
    command.item =
        hero->record.inventory_count && command.type != COMMAND_UNEQUIP
            ? hero->record.inventory[rng_roll_below(rng, hero->record.inventory_count)].item
            : hero->record.equipped[SLOT_BODY];
    return command;
}

static constexpr int HERO_COUNT = 3;

// Commits at random times, so that a change that the rules fail to mark dirty is lost and detected.
static void play_random_commands(DatabaseFixture *fixture, Rng *rng, Hero *heroes[HERO_COUNT]) {
    for (int i = 0; i < 250; i++) {
        Hero *hero = heroes[rng_roll_below(rng, HERO_COUNT)];
        db_fixture_run_command(fixture, hero, make_random_command(rng, hero));
        if (rng_roll_percent(rng, 20))
            db_fixture_commit(fixture);
    }
    db_fixture_commit(fixture);
}

static void assert_restart_changes_nothing(DatabaseFixture *fixture, Hero *heroes[HERO_COUNT]) {
    Buffer before = {}, after = {};
    state_dump_append_levels(fixture->game, &before);
    state_dump_append_parties(fixture->game, &before);
    for (int i = 0; i < HERO_COUNT; i++)
        state_dump_append_hero(fixture->game, heroes[i], &before);
    LeaderboardEntry top_entry = game_get_leaderboard_entry(fixture->game, 0);

    db_fixture_start_game(fixture, nullptr);
    assert_false(save_batch_has_pending_changes(fixture->game));
    state_dump_append_levels(fixture->game, &after);
    state_dump_append_parties(fixture->game, &after);
    for (int i = 0; i < HERO_COUNT; i++) {
        heroes[i] = db_fixture_load_hero(fixture, i + 1);
        state_dump_append_hero(fixture->game, heroes[i], &after);
    }
    state_dump_assert_equal(&before, &after);
    assert_string_equal(game_get_leaderboard_entry(fixture->game, 0).name, top_entry.name);
    assert_int_equal(game_get_leaderboard_entry(fixture->game, 0).rank, top_entry.rank);
}

static void test_random_play_survives_restarts(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Rng rng = {11};
    Hero *heroes[HERO_COUNT];
    for (int i = 0; i < HERO_COUNT; i++)
        heroes[i] = db_fixture_sign_up(&fixture, (char[]){(char)('a' + i), '\0'},
                                       fixture.world->definitions.classes.items[i].id);
    db_fixture_run_command(&fixture, heroes[0],
                           (Command){.type = COMMAND_INVITE, .folded_name = "b"});
    db_fixture_run_command(&fixture, heroes[1], (Command){.type = COMMAND_ACCEPT});
    db_fixture_run_command(&fixture, heroes[1], (Command){.type = COMMAND_SHARE_VISION});
    db_fixture_run_command(&fixture, heroes[1],
                           (Command){.type = COMMAND_IGNORE, .folded_name = "c"});
    game_set_preferences(fixture.game, heroes[2],
                         (Preferences){"bg", STYLE_SPOKEN, 1, 1, 1, KEYBOARD_BDS});

    for (int depth = 0; depth <= 7; depth++) {
        Level *level = level_cache_get_or_generate(fixture.game, depth);
        for (int i = 0; i < HERO_COUNT; i++) {
            game_enter(fixture.game, heroes[i], &db_fixture_null_listener, &fixture,
                       fixture.now_ms);
            hero_gain_experience(fixture.game, heroes[i], 100 * depth);
            level_transfer_enter(fixture.game, heroes[i], level,
                                 level->level_template->start_position);
        }
        play_random_commands(&fixture, &rng, heroes);
        assert_restart_changes_nothing(&fixture, heroes);
    }
    assert_int_equal(
        db_fixture_run_sql(&fixture, "SELECT count(*) >= 4 FROM levels WHERE plan NOT NULL"), 1);
    db_fixture_free(&fixture);
}

static void test_seed_persists_until_overridden(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(cellar_level));
    Buffer error = {};
    uint64_t seed = UINT64_MAX;
    assert_true(game_loader_load_seed(fixture.db, &seed, false, &error));
    assert_int_equal(seed, 7);
    assert_true(game_loader_load_seed(fixture.db, &(uint64_t){UINT64_MAX}, true, &error));
    assert_true(game_loader_load_seed(fixture.db, &seed, false, &error));
    assert_int_equal(seed, UINT64_MAX);
    db_fixture_free(&fixture);
}

// Returns a fixture in which a hero has dropped two potions at (1, 2) and opened the door.
static DatabaseFixture create_played_cellar(void) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(cellar_level));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "barbarian");
    move_hero(&fixture, hero, SOUTH, 1);
    drop_item(&fixture, hero, "potion_heal");
    move_hero(&fixture, hero, NORTH, 1);
    move_hero(&fixture, hero, EAST, 5);
    db_fixture_commit(&fixture);
    assert_int_equal(count_ground_items(fixture.game, "potion_heal"), 2);
    return fixture;
}

static TileCode get_door_tile(const DatabaseFixture *fixture) {
    return fixture->game->level_cache.levels.items[0]->tiles[24 + 4];
}

static void test_edited_level_keeps_drops_and_starts_unexplored(void **) {
    DatabaseFixture fixture = create_played_cellar();
    for (int restart = 0; restart < 3; restart++) {
        db_fixture_start_game(&fixture, db_fixture_load_world(edited_cellar_level));
        assert_int_equal(count_ground_items(fixture.game, "potion_heal"), 2);
        assert_int_equal(count_ground_items(fixture.game, "antidote"), 2);
        assert_int_equal(get_door_tile(&fixture), '+');
        ExploredMap *explored_map =
            hero_ensure_explored_map(db_fixture_load_hero(&fixture, 1),
                                     fixture.game->level_cache.levels.items[0]->layout_hash);
        assert_int_equal(explored_map->packed.length, 0);
        if (restart > 0) // the first run simulates a crash before the commit
            db_fixture_commit(&fixture);
    }

    db_fixture_start_game(&fixture, db_fixture_load_world(cellar_level));
    assert_int_equal(count_ground_items(fixture.game, "potion_heal"), 2);
    assert_int_equal(get_door_tile(&fixture), '\'');
    Hero *hero = db_fixture_load_hero(&fixture, 1);
    const Level *level = fixture.game->level_cache.levels.items[0];
    ExploredMap *explored_map = hero_ensure_explored_map(hero, level->layout_hash);
    explored_map_unpack(explored_map, level->level_template->width, level->level_template->height);
    assert_int_equal(explored_map_get_cell(explored_map, (Point){4, 1}).tile, '\'');
    db_fixture_free(&fixture);
}

static void test_removing_and_restoring_definitions_preserves_state(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "archer");
    hero->record.quests[1] = (QuestProgress){.stage_number = 1, .event_count = 3};
    db_fixture_run_command(
        &fixture, hero,
        (Command){.type = COMMAND_DROP, .item = hero->record.inventory[0].item, .count = 1});
    db_fixture_commit(&fixture);
    Buffer before = {}, after = {};
    state_dump_append_hero(fixture.game, hero, &before);
    state_dump_append_levels(fixture.game, &before);

    // Changing a definition's id is equivalent to removing the definition.
    World *world = fixture.world;
    ItemDefinition *items = world->definitions.items.items;
    const char **ids[] = {&world->quests.items[1].id,
                          &items[hero->record.equipped[SLOT_RANGED]->index].id,
                          &items[hero->record.inventory[0].item->index].id};
    const char *original_ids[COUNT_OF(ids)];
    for (int i = 0; i < COUNT_OF(ids); i++) {
        original_ids[i] = *ids[i];
        *ids[i] = "renamed";
    }
    for (int restart = 0; restart < 2; restart++) {
        db_fixture_start_game(&fixture, nullptr);
        hero = db_fixture_load_hero(&fixture, 1);
        assert_int_equal(hero->record.quests[1].stage_number, 0);
        assert_int_equal(hero->record.equipped[SLOT_RANGED]->index, ITEM_UNKNOWN);
        db_fixture_commit(&fixture);
    }

    for (int i = 0; i < COUNT_OF(ids); i++)
        *ids[i] = original_ids[i];
    db_fixture_start_game(&fixture, nullptr);
    state_dump_append_hero(fixture.game, db_fixture_load_hero(&fixture, 1), &after);
    state_dump_append_levels(fixture.game, &after);
    state_dump_assert_equal(&before, &after);
    db_fixture_free(&fixture);
}

static void test_playing_another_world_preserves_original_state(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "barbarian");
    Level *deep_level = level_cache_get_or_generate(fixture.game, 9);
    level_transfer_enter(fixture.game, hero, deep_level,
                         deep_level->level_template->start_position);
    drop_item(&fixture, hero, "potion_heal");
    db_fixture_commit(&fixture);
    Buffer before = {}, after = {};
    state_dump_append_levels(fixture.game, &before);

    db_fixture_start_game(&fixture, db_fixture_load_world(cellar_level));
    move_hero(&fixture, db_fixture_enter_hero(&fixture, 1), EAST, 5);
    db_fixture_commit(&fixture);

    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    state_dump_append_levels(fixture.game, &after);
    state_dump_assert_equal(&before, &after);
    hero = db_fixture_load_hero(&fixture, 1);
    assert_int_equal(hero->record.explored_maps.count, 3);
    assert_int_equal(hero->record.quests[0].stage_number, 3);
    db_fixture_free(&fixture);
}

static void test_corrupt_rows_fail_to_load(void **) {
    DatabaseFixture fixture = create_played_cellar();
    db_fixture_run_sql(&fixture, "UPDATE memories SET sector = sector + 9999");
    db_fixture_start_game(&fixture, nullptr);
    assert_null(db_fixture_load_hero(&fixture, 1));
    db_fixture_run_sql(&fixture, "DELETE FROM memories");
    db_fixture_run_sql(&fixture, "UPDATE heroes SET record = substr(record, 1, 30)");
    assert_null(db_fixture_load_hero(&fixture, 1));
    assert_null(game_find_hero(fixture.game, 1));
    assert_false(save_batch_has_pending_changes(fixture.game));

    db_fixture_run_sql(&fixture,
                       "UPDATE sectors SET record = substr(record, 1, length(record) - 1)");
    Buffer error = {};
    assert_false(db_fixture_try_start_game(&fixture, nullptr, &error));
    assert_string_equal(buffer_get_text(&error), "corrupt row in levels or sectors for depth 1");
    buffer_free(&error);
    db_fixture_free(&fixture);
}

// formats/N.sql is an SQL dump of a database in format N, followed by its expected state dump.
// These files never change.
extern const EmbeddedFile stored_formats[];

// Loads the built-in world with its authored levels and quests replaced by one of each.
static World *load_format_test_world(void) {
    VEC(EmbeddedFile) files = {};
    VEC_PUSH(files, (EmbeddedFile){"levels/cellar.txt", cellar_level, strlen(cellar_level)});
    for (const EmbeddedFile *file = builtin_world_files; file->path; file++)
        if (!strstr(file->path, "levels/") && !strstr(file->path, "quests.ini"))
            VEC_PUSH(files, *file);
    static const char quest[] = "[quest.cull]\ntitle = Cull\ngiver = reeve\noffer = Go.\n"
                                "[stage.cull.kill]\ngoal = kill\nmonster = rat\ncount = 5\n"
                                "task = Kill.\ndone = Done.\n";
    VEC_PUSH(files, (EmbeddedFile){"quests.ini", quest, strlen(quest)});
    VEC_PUSH(files, (EmbeddedFile){});
    Buffer errors = {};
    World *world = world_loader_load_embedded(files.items, &errors);
    if (!world)
        fail_msg("%s", buffer_get_text(&errors));
    VEC_FREE(files);
    return world;
}

static void test_every_database_format_loads_completely(void **) {
    int format = 0;
    for (; stored_formats[format].path; format++) {
        DatabaseFixture fixture = db_fixture_create(stored_formats[format].bytes);
        db_fixture_start_game(&fixture, load_format_test_world());
        assert_false(save_batch_has_pending_changes(fixture.game));
        Buffer expected = {}, actual = {};
        static const char dump_marker[] = "/* It holds:\n";
        buffer_append_text(&expected,
                           strstr(stored_formats[format].bytes, dump_marker) + strlen(dump_marker));
        expected.length -= strlen("*/\n");
        state_dump_append_levels(fixture.game, &actual);
        state_dump_append_parties(fixture.game, &actual);
        state_dump_append_hero(fixture.game, db_fixture_load_hero(&fixture, 1), &actual);
        state_dump_assert_equal(&expected, &actual);
        db_fixture_free(&fixture);
    }
    assert_null(db_migrations[format].path);
}

static void test_stored_party_member_keeps_its_party_in_every_format(void **) {
    for (int format = 0; stored_formats[format].path; format++) {
        DatabaseFixture fixture = db_fixture_create(stored_formats[format].bytes);
        db_fixture_start_game(&fixture, load_format_test_world());
        for (int restart = 0; restart < 2; restart++) {
            const Hero *hero = db_fixture_enter_hero(&fixture, 1);
            assert_non_null(hero->social.party);
            assert_int_equal(hero->social.party->id, 0x4d);
            assert_true(hero->record.is_sharing_vision);
            db_fixture_commit(&fixture);
            assert_int_equal(
                db_fixture_run_sql(&fixture, "SELECT party FROM party_members WHERE hero = 1"),
                0x4d);
            db_fixture_start_game(&fixture, nullptr);
        }
        db_fixture_free(&fixture);
    }
}

static void test_hint_completed_without_a_turn_is_saved(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, db_fixture_load_world(nullptr));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "barbarian");
    db_fixture_commit(&fixture);
    db_fixture_run_command(&fixture, hero, (Command){.type = COMMAND_REST});
    db_fixture_commit(&fixture);
    db_fixture_start_game(&fixture, nullptr);
    assert_int_equal(db_fixture_load_hero(&fixture, 1)->record.completed_hint_mask,
                     1U << HINT_REST);
    db_fixture_free(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_play_survives_restarts),
        cmocka_unit_test(test_seed_persists_until_overridden),
        cmocka_unit_test(test_edited_level_keeps_drops_and_starts_unexplored),
        cmocka_unit_test(test_removing_and_restoring_definitions_preserves_state),
        cmocka_unit_test(test_playing_another_world_preserves_original_state),
        cmocka_unit_test(test_hint_completed_without_a_turn_is_saved),
        cmocka_unit_test(test_corrupt_rows_fail_to_load),
        cmocka_unit_test(test_every_database_format_loads_completely),
        cmocka_unit_test(test_stored_party_member_keeps_its_party_in_every_format),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
