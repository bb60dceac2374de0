// Storing, evicting and loading the generated levels of regions and branches.
#include "cmocka_include.h"
#include "content/world_loader.h"
#include "database_fixture.h"
#include "definitions/level_graph.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "persistence/hero_loader.h"

#define TEXT_FILE(path, text) {(path), (text), strlen(text)}
#define SMALL_REGION "generator = halls\nwidth = 40\nheight = 24\n"
#define MINE "[region.mine]\nname = Mine\ndepths = 2-4\n" SMALL_REGION
#define CRYPT "[region.crypt]\nname = Crypt\nbranch = crypt\ndepths = 3-6\n" SMALL_REGION
#define ANN "[person.ann]\nname = Ann\ngreeting = Hi.\n"
#define TOWN "level|1|Town\n@>\n"

static const char base_records[] =
    "[tile.wall]\ncode = #\nname = wall\nopaque = yes\n"
    "[tile.floor]\ncode = .\nname = floor\nwalkable = yes\n"
    "[tile.up]\ncode = <\nname = up\nwalkable = yes\nstairs = up\n"
    "[tile.down]\ncode = >\nname = down\nwalkable = yes\nstairs = down\n"
    "[class.fighter]\nname = fighter\nhealth = 20\n";

static World *load_world(const char *records, const char *levels) {
    Buffer errors = {};
    World *world = world_loader_load_embedded((EmbeddedFile[]){TEXT_FILE("a.ini", base_records),
                                                               TEXT_FILE("b.ini", records),
                                                               TEXT_FILE("levels/l.txt", levels),
                                                               {}},
                                              &errors);
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&errors);
    return world;
}

// The crypt is entered by a vault on level 2.
static World *load_branch_world(void) {
    return load_world(ANN CRYPT MINE "required_vaults = porch at 2",
                      TOWN "vault|porch\n.>a#\nlegend|>|stairs|crypt.3|pit\nlegend|>|marker|pit\n"
                           "legend|a|person|ann\nlegend|a|marker|seat\nlegend|#|marker|lever");
}

static LevelKey find_key(const DatabaseFixture *fixture, const char *level_id) {
    return level_graph_find_level(fixture->world, level_id);
}

static void teleport_hero(DatabaseFixture *fixture, Hero *hero, const char *level_id,
                          const char *marker) {
    assert_int_equal(
        level_transfer_teleport(fixture->game, hero, find_key(fixture, level_id), marker),
        TELEPORT_DONE);
}

static Point find_marker(const Level *level, const char *name) {
    MarkerSpan markers = level_template_find_markers(level->level_template, name);
    assert_int_equal(markers.count, 1);
    return markers.items[0].position;
}

static void evict_idle_levels(DatabaseFixture *fixture) {
    fixture->now_ms += 60'000;
    game_advance_time(fixture->game, fixture->now_ms);
    db_fixture_commit(fixture);
    game_on_batch_committed(fixture->game, fixture->game->dirty.batch_sequence);
}

static void test_vault_keeps_its_markers_person_and_stairs_after_it_is_removed(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, load_branch_world());
    Hero *hero = db_fixture_sign_up(&fixture, "bob", "fighter");
    teleport_hero(&fixture, hero, "2", "pit");
    Point pit = hero->creature.position;
    Point lever = find_marker(hero->creature.level, "lever");
    db_fixture_commit(&fixture);

    db_fixture_start_game(&fixture, load_world(ANN CRYPT "[region.pit]\nname = Pit\ndepths = 2\n"
                                                         "generator = maze\n"
                                                         "[region.mine]\nname = Old Mine\n"
                                                         "depths = 7\ngenerator = maze\n",
                                               TOWN));
    hero = db_fixture_enter_hero(&fixture, 1);
    const Level *level = hero->creature.level;
    assert_int_equal(level->level_template->name, world_find_region(fixture.world, "mine")->name);
    assert_true(point_equal(find_marker(level, "pit"), pit));
    assert_true(point_equal(find_marker(level, "lever"), lever));
    assert_string_equal(level_find_npc(level, find_marker(level, "seat"))->id, "ann");
    assert_string_equal(level_template_find_stairs(level->level_template, pit)->pair_name, "pit");
    db_fixture_run_command(&fixture, hero, (Command){.type = COMMAND_DESCEND});
    assert_int_equal(level_cache_get_hero_key(hero), find_key(&fixture, "crypt.3"));
    db_fixture_free(&fixture);
}

static void test_stored_vault_survives_the_removal_of_its_person_and_branch(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, load_branch_world());
    teleport_hero(&fixture, db_fixture_sign_up(&fixture, "bob", "fighter"), "2", "pit");
    db_fixture_commit(&fixture);

    db_fixture_start_game(&fixture, load_world(MINE, TOWN));
    Hero *hero = db_fixture_enter_hero(&fixture, 1);
    assert_null(level_find_npc(hero->creature.level, find_marker(hero->creature.level, "seat")));
    db_fixture_run_command(&fixture, hero, (Command){.type = COMMAND_DESCEND});
    assert_int_equal(level_cache_get_hero_key(hero), 2);
    db_fixture_free(&fixture);
}

static void test_eviction_and_loading_follow_the_stairs(void **) {
    static const char *const level_ids[] = {"4", "3", "2", "crypt.5", "crypt.4", "crypt.3"};
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, load_branch_world());
    Hero *hero = db_fixture_sign_up(&fixture, "bob", "fighter");
    for (int i = 0; i < 6; i++)
        teleport_hero(&fixture, hero, level_ids[i], nullptr);
    evict_idle_levels(&fixture);
    static const bool is_unloaded[] = {true, true, false, true, false, false};
    for (int i = 0; i < 6; i++)
        assert_int_equal(game_is_level_unloaded(fixture.game, find_key(&fixture, level_ids[i])),
                         is_unloaded[i]);

    teleport_hero(&fixture, hero, "crypt.4", nullptr);
    LevelKey key = 0;
    assert_true(game_pop_level_request(fixture.game, &key));
    assert_int_equal(key, find_key(&fixture, "crypt.5"));
    assert_true(db_fixture_load_level(&fixture, key));
    assert_int_equal(level_cache_find(fixture.game, key)->level_template->depth, 5);
    assert_false(game_pop_level_request(fixture.game, &key));
    db_fixture_free(&fixture);
}

// Stores a hero on crypt.3, and the levels 2 and 3, and restarts the game.
static Hero *restart_in_crypt(DatabaseFixture *fixture) {
    db_fixture_start_game(fixture, load_branch_world());
    Hero *hero = db_fixture_sign_up(fixture, "bob", "fighter");
    teleport_hero(fixture, hero, "3", nullptr);
    teleport_hero(fixture, hero, "2", nullptr);
    teleport_hero(fixture, hero, "crypt.3", nullptr);
    db_fixture_commit(fixture);
    assert_true(db_fixture_try_start_game(fixture, nullptr, nullptr));
    Buffer error = {};
    hero = hero_loader_load_blocking(fixture->db, fixture->game, 1, &fixture->open_batch, &error);
    assert_non_null(hero);
    game_enter(fixture->game, hero, &db_fixture_null_listener, nullptr, fixture->now_ms);
    return hero;
}

static void test_hero_returns_to_its_branch_or_else_to_the_start(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    Hero *hero = restart_in_crypt(&fixture);
    assert_int_equal(hero->creature.level->level_template->key, find_key(&fixture, "crypt.3"));
    assert_true(game_is_level_unloaded(fixture.game, 3));

    db_fixture_start_game(&fixture, load_world(MINE, TOWN));
    assert_int_equal(level_cache_get_hero_key(db_fixture_enter_hero(&fixture, 1)), 1);
    db_fixture_free(&fixture);
}

static void test_teleport_waits_for_level_load_unless_it_is_cancelled(void **) {
    enum { COMPLETED, TIMED_OUT, LEFT_LEVEL };
    for (int outcome = COMPLETED; outcome <= LEFT_LEVEL; outcome++) {
        DatabaseFixture fixture = db_fixture_create(nullptr);
        Hero *hero = restart_in_crypt(&fixture);
        assert_int_equal(level_transfer_teleport(fixture.game, hero, 2, "pit"), TELEPORT_LOADING);
        if (outcome == TIMED_OUT)
            game_advance_time(fixture.game, fixture.game->now_ms + TELEPORT_TIMEOUT_MS);
        if (outcome == LEFT_LEVEL)
            teleport_hero(&fixture, hero, "1", nullptr);
        assert_true(db_fixture_load_level(&fixture, 2));
        assert_int_not_equal(level_cache_get_hero_key(hero), 2);
        game_advance_time(fixture.game, fixture.game->now_ms);
        assert_int_equal(level_cache_get_hero_key(hero) == 2, outcome == COMPLETED);
        if (outcome == COMPLETED)
            assert_true(
                point_equal(hero->creature.position, find_marker(hero->creature.level, "pit")));
        db_fixture_free(&fixture);
    }
}

static void test_levels_with_equal_grids_and_depths_have_separate_explored_maps(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, load_world("", TOWN "level|twin.1|Twin\n@>"));
    assert_int_not_equal(level_cache_find(fixture.game, 1)->layout_hash,
                         level_cache_find(fixture.game, find_key(&fixture, "twin.1"))->layout_hash);
    db_fixture_free(&fixture);
}

static void test_heroes_start_on_the_authored_level_below_a_generated_one(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&fixture, load_world(MINE, "level|5|Cellar\n<."));
    Hero *hero = db_fixture_sign_up(&fixture, "bob", "fighter");
    db_fixture_run_command(&fixture, hero, (Command){.type = COMMAND_ASCEND});
    assert_int_equal(hero->record.depth, 4);
    assert_int_equal(db_fixture_sign_up(&fixture, "cat", "fighter")->record.depth, 5);
    db_fixture_free(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_vault_keeps_its_markers_person_and_stairs_after_it_is_removed),
        cmocka_unit_test(test_stored_vault_survives_the_removal_of_its_person_and_branch),
        cmocka_unit_test(test_eviction_and_loading_follow_the_stairs),
        cmocka_unit_test(test_hero_returns_to_its_branch_or_else_to_the_start),
        cmocka_unit_test(test_teleport_waits_for_level_load_unless_it_is_cancelled),
        cmocka_unit_test(test_levels_with_equal_grids_and_depths_have_separate_explored_maps),
        cmocka_unit_test(test_heroes_start_on_the_authored_level_below_a_generated_one),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
