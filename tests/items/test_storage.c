// Item state across restarts and world edits, and worlds with many items.
#include "base/count_of.h"
#include "content/world_fixture.h"
#include "game/rules/item_generation.h"
#include "game/rules/item_state.h"
#include "game/rules/level_transfer.h"
#include "game/state/dirty_tracking.h"
#include "item_fixture.h"
#include "persistence/database_fixture.h"

static const char level_text[] = "#@...#\n";

// Takes ownership of `world`. Returns the reloaded hero.
static Hero *restart_game(DatabaseFixture *fixture, const Hero *hero, World *world) {
    int64_t hero_id = hero->id;
    db_fixture_commit(fixture);
    db_fixture_start_game(fixture, world);
    return db_fixture_enter_hero(fixture, hero_id);
}

static void run_item_command(DatabaseFixture *fixture, Hero *hero, CommandType type,
                             const char *id) {
    db_fixture_run_command(fixture, hero,
                           (Command){type, .item = item_registry_restore(fixture->game, id)});
}

static Hero *create_equipped_hero(DatabaseFixture *fixture) {
    db_fixture_start_game(fixture, item_fixture_load_world(level_text, nullptr));
    Hero *hero = db_fixture_sign_up(fixture, "ann", "tester");
    const char *const ids[] = {"mail+1:warded", "bow-2:flaming", "wand:2", "wand:1",
                               "sword:flaming"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        item_fixture_add(fixture->game, hero, ids[i], 1);
    run_item_command(fixture, hero, COMMAND_USE_ITEM, "mail+1:warded");
    run_item_command(fixture, hero, COMMAND_DROP, "bow-2:flaming");
    db_fixture_run_command(fixture, hero, (Command){.type = COMMAND_WAIT});
    return hero;
}

static void assert_state_is_intact(const Hero *hero) {
    ASSERT_INVENTORY(hero, "wand:2 x1, wand:1 x1, sword:flaming x1");
    ASSERT_EQUIPPED(hero, SLOT_BODY, "mail+1:warded");
    assert_int_equal(hero->creature.stats[STAT_HEALTH], 105);
    assert_int_equal(item_state_get_fuel(hero), 197);
    const ItemDefinition *dropped =
        item_get_top_on_ground(hero->creature.level, (Point){1, 0})->stack.item;
    assert_string_equal(dropped->id, "bow-2:flaming");
    assert_non_null(dropped->affix);
}

static void test_state_survives_restart(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    assert_state_is_intact(restart_game(&fixture, create_equipped_hero(&fixture), nullptr));
    db_fixture_free(&fixture);
}

static void test_affix_is_inactive_while_the_world_lacks_it(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = restart_game(&fixture, create_equipped_hero(&fixture),
                              item_fixture_load_world(level_text, "affixes.ini"));
    assert_int_equal(hero->creature.stats[STAT_HEALTH], 100);
    assert_int_equal(hero->creature.stats[STAT_ARMOUR], 1);
    dirty_mark_hero(fixture.game, hero);
    dirty_mark_sector(fixture.game, level_get_sector(hero->creature.level, (Point){1, 0}));
    assert_state_is_intact(
        restart_game(&fixture, hero, item_fixture_load_world(level_text, nullptr)));
    db_fixture_free(&fixture);
}

static void test_state_returns_with_its_base(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero =
        restart_game(&fixture, create_equipped_hero(&fixture), world_fixture_load_records(""));
    assert_int_equal(hero->record.inventory[0].item->index, ITEM_UNKNOWN);
    dirty_mark_hero(fixture.game, hero);
    hero = restart_game(&fixture, hero, item_fixture_load_world(level_text, nullptr));
    ASSERT_INVENTORY(hero, "wand:2 x1, wand:1 x1, sword:flaming x1");
    assert_int_equal(item_state_get_fuel(hero), 197);
    db_fixture_free(&fixture);
}

static void test_stacks_merge_when_their_item_loses_its_charges(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = restart_game(&fixture, create_equipped_hero(&fixture),
                              world_fixture_load_records("[item.wand]\nname = wand\nglyph = /\n"));
    ASSERT_INVENTORY(hero, "wand x2, sword:flaming x1");
    db_fixture_free(&fixture);
}

static void test_stored_exact_spawn_is_not_rolled(void **) {
    TestPlayer *ann = item_fixture_open("level|1|Test\n#@1#\nlegend|1|item|rod:4\nend\n");
    Game *game = ann->fixture->game;
    const char *stored_id = game->world->levels.items->spawns.items->item->id;
    Rng rng = {1};
    assert_ptr_equal(item_roll_variant(game, item_registry_restore(game, stored_id), 1, &rng),
                     world_find_item(game->world, "rod"));
    assert_int_equal(rng.state, 1);
}

static void test_explored_map_remembers_the_last_of_many_items(void **) {
    Buffer records = {};
    for (int i = 0; i < 1000; i++)
        buffer_format(&records, "[item.i%d]\nname = x\nglyph = x\n", i);
    World *world = world_fixture_load_files((EmbeddedFile[]){
        TEXT_FILE("minimal.ini", world_fixture_minimal_records),
        TEXT_FILE("items.ini", buffer_get_text(&records)),
        TEXT_FILE("levels/one.txt", "level|1|Test\n#@1....#\nlegend|1|item|i999\nend\n"),
        {}});
    buffer_free(&records);
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, world);
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "fighter");
    level_transfer_leave(fixture.game, hero);
    level_transfer_enter(fixture.game, hero, fixture.game->level_cache.levels.items[0],
                         (Point){6, 0});
    turn_finish_step(fixture.game);
    hero = restart_game(&fixture, hero, nullptr);
    assert_int_equal(explored_map_get_cell(hero->perception.explored_map, (Point){2, 0}).item,
                     world_find_item(world, "i999")->index + 1);
    db_fixture_free(&fixture);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_state_survives_restart),
        cmocka_unit_test(test_affix_is_inactive_while_the_world_lacks_it),
        cmocka_unit_test(test_state_returns_with_its_base),
        cmocka_unit_test(test_stacks_merge_when_their_item_loses_its_charges),
        cmocka_unit_test(test_stored_exact_spawn_is_not_rolled),
        cmocka_unit_test(test_explored_map_remembers_the_last_of_many_items),
    };
    return RUN_GAME_TESTS(tests);
}
