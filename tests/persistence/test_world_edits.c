// The effect of specific world edits on saved state. test_random_edits.c combines edits at random.
#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_cache.h"
#include "game/rules/quest_progression.h"
#include "game/state/item_query.h"
#include "game/state/quest_query.h"

#define STAGE(id) "[stage.hunt." id "]\ngoal = kill\nmonster = rat\ntask = Kill.\n"
#define QUEST "[quest.hunt]\ntitle = Hunt\noffer = Go.\ngold = 50\n"
#define CLASS(id) "[class." id "]\nname = class\nhealth = 20\n"
#define SKILL(id) "[skill." id "]\nname = skill\nrank = 2\nbonus.melee = 1\n"
#define MOSS(id, properties) "[tile." id "]\ncode = %\nname = moss\n" properties "\n"
#define MONK CLASS("monk")

static const char room_level[] = "level|1|Room\n#@..r.>#\nend\n";

static void reload_world(DatabaseFixture *fixture, const char *records) {
    db_fixture_reload_world(fixture, records, room_level);
}

static Hero *reload_and_enter(DatabaseFixture *fixture, const char *records) {
    reload_world(fixture, records);
    return db_fixture_enter_hero(fixture, 1);
}

static void complete_stage(DatabaseFixture *fixture, Hero *hero) {
    quest_count_kill(fixture->game, hero, world_find_monster(fixture->world, "rat"));
}

// Returns "" if the quest is not active.
static const char *get_stage_id(const DatabaseFixture *fixture, const Hero *hero) {
    const QuestStage *stage =
        quest_get_current_stage(fixture->game, hero, fixture->world->quests.items);
    return stage ? stage->id : "";
}

static DatabaseFixture start_quest_at_stage_b(void) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    reload_world(&fixture, MONK QUEST STAGE("a") STAGE("b") STAGE("c"));
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "monk");
    quest_start(fixture.game, hero, fixture.world->quests.items);
    complete_stage(&fixture, hero);
    return fixture;
}

static void test_removed_stage_resumes_after_last_completed_one(void **) {
    DatabaseFixture fixture = start_quest_at_stage_b();
    Hero *hero = reload_and_enter(&fixture, MONK QUEST STAGE("x") STAGE("a") STAGE("y") STAGE("c"));
    assert_string_equal(get_stage_id(&fixture, hero), "y");
    db_fixture_free(&fixture);
}

static void test_completed_stage_moved_later_is_not_repeated(void **) {
    DatabaseFixture fixture = start_quest_at_stage_b();
    Hero *hero = reload_and_enter(&fixture, MONK QUEST STAGE("b") STAGE("a") STAGE("c"));
    assert_string_equal(get_stage_id(&fixture, hero), "b");
    complete_stage(&fixture, hero);
    assert_string_equal(get_stage_id(&fixture, hero), "c");
    db_fixture_free(&fixture);
}

static void test_removing_remaining_stages_pays_reward_once(void **) {
    DatabaseFixture fixture = start_quest_at_stage_b();
    reload_world(&fixture, MONK QUEST STAGE("a"));
    assert_int_equal(db_fixture_load_hero(&fixture, 1)->record.gold,
                     0); // saved again before entering
    assert_int_equal(reload_and_enter(&fixture, MONK QUEST STAGE("a"))->record.gold, 50);
    Hero *hero = reload_and_enter(&fixture, MONK QUEST STAGE("a") STAGE("b") STAGE("c"));
    complete_stage(&fixture, hero);
    assert_true(quest_is_complete(fixture.game, hero, fixture.world->quests.items));
    assert_int_equal(hero->record.gold, 50);
    db_fixture_free(&fixture);
}

static void test_ordinal_of_orphaned_quest_survives_edits_after_quest_returns(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    reload_world(&fixture, MONK);
    db_fixture_sign_up(&fixture, "ann", "monk");
    db_fixture_run_sql(&fixture, "INSERT INTO shelved_quests VALUES (1, 'hunt', 2, 0, NULL)");
    reload_world(&fixture, MONK QUEST STAGE("a") STAGE("b"));
    Hero *hero = reload_and_enter(&fixture, MONK QUEST STAGE("x") STAGE("a") STAGE("b"));
    assert_string_equal(get_stage_id(&fixture, hero), "b");
    db_fixture_free(&fixture);
}

// Returns a fixture whose hero has spent its only skill point on the first skill.
static DatabaseFixture learn_first_skill(const char *records) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    reload_world(&fixture, records);
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "monk");
    hero_gain_experience(fixture.game, hero, hero_get_rank_threshold(2));
    db_fixture_run_command(&fixture, hero, (Command){COMMAND_LEARN_SKILL, .index = 0});
    assert_int_equal(hero->record.skill_mask, 1);
    return fixture;
}

static void test_skills_return_with_their_class(void **) {
    DatabaseFixture fixture = learn_first_skill(MONK SKILL("monk.palm"));
    Hero *hero = reload_and_enter(&fixture, CLASS("thief") SKILL("thief.stab"));
    db_fixture_run_command(&fixture, hero, (Command){COMMAND_LEARN_SKILL, .index = 0});
    assert_int_equal(hero->record.skill_mask, 1);
    assert_int_equal(
        reload_and_enter(&fixture, MONK SKILL("monk.kick") SKILL("monk.palm"))->record.skill_mask,
        2);
    db_fixture_free(&fixture);
}

static void test_returning_skill_does_not_reuse_a_spent_point(void **) {
    DatabaseFixture fixture = learn_first_skill(MONK SKILL("monk.palm") SKILL("monk.kick"));
    db_fixture_run_command(&fixture, reload_and_enter(&fixture, MONK SKILL("monk.kick")),
                           (Command){COMMAND_LEARN_SKILL, .index = 0});
    assert_int_equal(
        reload_and_enter(&fixture, MONK SKILL("monk.palm") SKILL("monk.kick"))->record.skill_mask,
        2);
    db_fixture_free(&fixture);
}

static void test_early_respawn_flag_survives_restart(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    reload_world(&fixture, MONK);
    fixture.game->level_cache.levels.items[0]->sectors[0].monsters.items[0]->is_early_respawn =
        true;
    reload_world(&fixture, MONK);
    assert_true(
        fixture.game->level_cache.levels.items[0]->sectors[0].monsters.items[0]->is_early_respawn);
    db_fixture_free(&fixture);
}

static const char mossy_room_level[] = "level|1|Room\n#@.%..>#\nend\n";

static DatabaseFixture drop_gold_on_moss(void) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_reload_world(&fixture, MONK MOSS("moss", "walkable = yes"), mossy_room_level);
    ground_item_drop(
        fixture.game, fixture.game->level_cache.levels.items[0],
        (GroundItem){{3, 0}, item_make_gold_stack(fixture.game, 9), .is_hero_drop = true});
    return fixture;
}

static void test_renamed_tile_keeps_layout(void **) {
    DatabaseFixture fixture = drop_gold_on_moss();
    uint64_t layout_hash = fixture.game->level_cache.levels.items[0]->layout_hash;
    db_fixture_reload_world(&fixture, MONK MOSS("lichen", "walkable = yes"), mossy_room_level);
    assert_int_equal(fixture.game->level_cache.levels.items[0]->layout_hash, layout_hash);
    db_fixture_free(&fixture);
}

static void test_drop_moves_off_tile_that_became_solid(void **) {
    DatabaseFixture fixture = drop_gold_on_moss();
    for (int reload = 0; reload < 2; reload++) {
        db_fixture_reload_world(&fixture, MONK MOSS("moss", "walkable = no"), mossy_room_level);
        assert_null(
            item_get_top_on_ground(fixture.game->level_cache.levels.items[0], (Point){3, 0}));
        const Sector *sector = fixture.game->level_cache.levels.items[0]->sectors;
        assert_int_equal(sector->ground_items.count, 1);
        assert_in_range(sector->ground_items.items[0].position.x, 1, 2);
    }
    db_fixture_free(&fixture);
}

static void test_unreachable_drop_moves_to_start(void **) {
    DatabaseFixture fixture = drop_gold_on_moss();
    db_fixture_reload_world(&fixture, MONK, "level|1|Room\n>@#.#..#\nend\n");
    assert_int_equal(
        item_get_top_on_ground(fixture.game->level_cache.levels.items[0], (Point){1, 0})
            ->stack.count,
        9);
    db_fixture_free(&fixture);
}

static void test_drop_moves_to_generated_level_that_replaces_authored_one(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_reload_world(&fixture, MONK, "level|1|Room\n#@>#\nend\nlevel|2|Pit\n#<>#\nend\n");
    ground_item_drop(
        fixture.game, level_cache_get_or_generate(fixture.game, 2),
        (GroundItem){{1, 0}, item_make_gold_stack(fixture.game, 9), .is_hero_drop = true});
    reload_world(&fixture, MONK);
    const Level *level = level_cache_get_or_generate(fixture.game, 2);
    int dropped_count = 0;
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (ground_item, level->sectors[i].ground_items)
            dropped_count += ground_item->is_hero_drop ? ground_item->stack.count : 0;
    assert_int_equal(dropped_count, 9);
    db_fixture_free(&fixture);
}

static void test_tile_numbers_are_reused_when_all_are_taken(void **) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    reload_world(&fixture, MONK);
    db_fixture_run_sql(
        &fixture,
        "INSERT OR IGNORE INTO tiles WITH RECURSIVE numbers(n) AS (SELECT 1 UNION "
        "SELECT n + 1 FROM numbers WHERE n < 127) SELECT n, 'old' || n, 0, 0 FROM numbers");
    db_fixture_reload_world(&fixture, MONK MOSS("moss", "walkable = yes"), mossy_room_level);
    db_fixture_commit(&fixture);
    assert_int_equal(
        db_fixture_run_sql(&fixture, "SELECT count(*) FROM tiles WHERE id NOT LIKE 'old%'"), 5);
    db_fixture_free(&fixture);
}

static void test_migration_merges_maps_of_duplicate_generated_layouts(void **) {
    Buffer sql = {};
    buffer_format(
        &sql,
        "%s%s PRAGMA application_id = 1198288749; PRAGMA user_version = 2;"
        "INSERT INTO levels VALUES (1, 5, 11, x'00'), (2, 5, 13, x'00'), (3, 5, 15, NULL);"
        "INSERT INTO memories VALUES (1, 11, 0, x'0000'), (1, 13, 0, x'00'),"
        "(1, 11, 1, x'00'), (1, 13, 1, x'0000'), (1, 13, 2, x'0000'), (1, 15, 0, x'00');",
        db_migrations[0].bytes, db_migrations[1].bytes);
    DatabaseFixture fixture = db_fixture_create(buffer_get_text(&sql));
    assert_int_equal(db_fixture_run_sql(&fixture, "SELECT sum(layout) FROM levels"), 11 + 15);
    assert_int_equal(db_fixture_run_sql(&fixture, "SELECT count(*) FROM memories"), 4);
    assert_int_equal(
        db_fixture_run_sql(&fixture, "SELECT sum(length(record)) FROM memories WHERE layout = 11"),
        6);
    db_fixture_free(&fixture);
    buffer_free(&sql);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_removed_stage_resumes_after_last_completed_one),
        cmocka_unit_test(test_completed_stage_moved_later_is_not_repeated),
        cmocka_unit_test(test_removing_remaining_stages_pays_reward_once),
        cmocka_unit_test(test_ordinal_of_orphaned_quest_survives_edits_after_quest_returns),
        cmocka_unit_test(test_skills_return_with_their_class),
        cmocka_unit_test(test_returning_skill_does_not_reuse_a_spent_point),
        cmocka_unit_test(test_early_respawn_flag_survives_restart),
        cmocka_unit_test(test_renamed_tile_keeps_layout),
        cmocka_unit_test(test_drop_moves_off_tile_that_became_solid),
        cmocka_unit_test(test_unreachable_drop_moves_to_start),
        cmocka_unit_test(test_drop_moves_to_generated_level_that_replaces_authored_one),
        cmocka_unit_test(test_tile_numbers_are_reused_when_all_are_taken),
        cmocka_unit_test(test_migration_merges_maps_of_duplicate_generated_layouts),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
