// A stolen item is stored exactly once, whatever happens to the thief or to its level.
#include <stdio.h>

#include "base/count_of.h"
#include "cmocka_include.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/state/item_query.h"
#include "mechanics_world.h"

#define THIEF_RECORD(id, keys) "[monster." id "]\nname = thief\nglyph = t\nhealth = 9\n" keys
#define THIEF_WORLD                                                                                \
    MONK_RECORDS THIEF_RECORD(                                                                     \
        "thief", "traits = darksight\nmelee.damage = 1\nmelee.effects = steal 3 gem\n")
// The thief flees across the border between two sectors.
#define CORRIDOR_LEVEL "level|1|Corridor\n#>..........@t.........................#\nend\n"

static constexpr int GEM_COUNT = 3;

typedef struct {
    int in_loot, on_ground;
} GemCounts;

static void add_level_gems(const Level *level, GemCounts *counts) {
    for (int i = 0; level && i < level->sector_count; i++) {
        VEC_EACH (monster, level->sectors[i].monsters)
            VEC_EACH (stack, (*monster)->loot)
                counts->in_loot += stack->count;
        VEC_EACH (ground_item, level->sectors[i].ground_items) {
            assert_string_equal(ground_item->stack.item->id, "gem");
            assert_true(level_get_tile(level, ground_item->position)->is_walkable);
            counts->on_ground += ground_item->stack.count;
        }
    }
}

static GemCounts count_gems(const DatabaseFixture *fixture) {
    const Level *level = fixture->game->level_cache.levels.items[0];
    GemCounts counts = {};
    add_level_gems(level, &counts);
    VEC_EACH (instance, level->instances)
        add_level_gems(*instance, &counts);
    return counts;
}

static void assert_gem_counts(const DatabaseFixture *fixture, int in_loot, int on_ground) {
    assert_int_equal(count_gems(fixture).in_loot, in_loot);
    assert_int_equal(count_gems(fixture).on_ground, on_ground);
}

static void lose_gems_to_thief(DatabaseFixture *fixture, Hero *hero) {
    const ItemDefinition *gem = world_find_item(fixture->world, "gem");
    inventory_add_stack(fixture->game, hero, (ItemStack){gem, GEM_COUNT});
    db_fixture_commit(fixture);
    for (int turn = 0; item_count_carried(hero, gem); turn++) {
        assert_in_range(turn, 0, 50);
        wait_turns(fixture, hero, 1);
    }
    assert_gem_counts(fixture, GEM_COUNT, 0);
}

static DatabaseFixture start_with_stolen_gems(void) {
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_reload_world(&fixture, THIEF_WORLD, CORRIDOR_LEVEL);
    lose_gems_to_thief(&fixture, db_fixture_sign_up(&fixture, "ann", "monk"));
    return fixture;
}

static void test_fleeing_thief_keeps_its_loot_through_restarts(void **) {
    DatabaseFixture fixture = start_with_stolen_gems();
    for (int i = 0; i < 6; i++) {
        db_fixture_reload_world(&fixture, THIEF_WORLD, CORRIDOR_LEVEL);
        assert_gem_counts(&fixture, GEM_COUNT, 0);
        Hero *hero = db_fixture_enter_hero(&fixture, 1);
        assert_int_equal(hero->record.inventory_count, 0);
        step_east(&fixture, hero);
    }
    assert_int_equal(fixture.game->level_cache.levels.items[0]->sectors[1].monsters.count, 1);
    db_fixture_free(&fixture);
}

static void test_loot_survives_an_edit_and_its_reversal(void **) {
    static const struct {
        const char *records, *level;
        int in_loot;
    } edits[] = {
        {MONK_RECORDS THIEF_RECORD("thief", "melee.damage = 1\n"), CORRIDOR_LEVEL, GEM_COUNT},
        {MONK_RECORDS THIEF_RECORD("robber", "melee.damage = 1\n"), CORRIDOR_LEVEL, 0},
        {THIEF_WORLD, "level|1|Corridor\n#>@.t#\nend\n", 0},
        {THIEF_WORLD, "level|1|Corridor\n#>..........@##########...............t#\nend\n", 0},
    };
    for (int i = 0; i < COUNT_OF(edits); i++) {
        DatabaseFixture fixture = start_with_stolen_gems();
        for (int restart = 0; restart < 4; restart++) {
            bool is_edited = restart < 2;
            db_fixture_reload_world(&fixture, is_edited ? edits[i].records : THIEF_WORLD,
                                    is_edited ? edits[i].level : CORRIDOR_LEVEL);
            assert_gem_counts(&fixture, edits[i].in_loot, GEM_COUNT - edits[i].in_loot);
        }
        db_fixture_free(&fixture);
    }
}

// A summoned thief is not part of the layout, so its record can go while its sector stays.
static void test_loot_of_a_removed_stray_falls_to_the_ground(void **) {
    static const char level[] = "level|1|Cell\n#>@_...#\nend\n";
    DatabaseFixture fixture = db_fixture_create(nullptr);
    db_fixture_reload_world(&fixture, THIEF_WORLD PLATE_RECORD("summon thief"), level);
    Hero *hero = db_fixture_sign_up(&fixture, "ann", "monk");
    step_east(&fixture, hero);
    lose_gems_to_thief(&fixture, hero);
    for (int restart = 0; restart < 2; restart++) {
        db_fixture_reload_world(&fixture, MONK_RECORDS PLATE_RECORD("heal 1"), level);
        assert_gem_counts(&fixture, 0, GEM_COUNT);
    }
    db_fixture_free(&fixture);
}

static void test_loot_in_a_closing_instance_survives_a_crash_at_any_commit(void **) {
    static constexpr int MINUTES_TO_CLOSE = 5;
    for (int minute_count = 0; minute_count <= MINUTES_TO_CLOSE; minute_count++) {
        DatabaseFixture fixture = db_fixture_create(nullptr);
        db_fixture_reload_world(&fixture, THIEF_WORLD,
                                "level|1|Corridor\n#@.........................................."
                                ".....................................................t.>#\nend\n");
        Hero *hero = nullptr;
        for (int i = 0; i <= INSTANCE_ONLINE_THRESHOLD; i++) {
            char name[16];
            snprintf(name, sizeof name, "h%d", i);
            hero = db_fixture_sign_up(&fixture, name, "monk");
        }
        assert_int_equal(hero->creature.level->instance_number, 1);
        level_transfer_enter(fixture.game, hero, hero->creature.level,
                             hero->creature.level->stairs_down);
        lose_gems_to_thief(&fixture, hero);
        db_fixture_log_out(&fixture, hero);
        for (int i = 0; i < minute_count; i++) {
            game_advance_time(fixture.game, fixture.now_ms += 60'000);
            db_fixture_commit(&fixture);
            game_on_batch_committed(fixture.game, fixture.game->dirty.batch_sequence);
        }
        db_fixture_start_game(&fixture, nullptr);
        GemCounts counts = count_gems(&fixture);
        assert_int_equal(counts.in_loot + counts.on_ground, GEM_COUNT);
        if (minute_count == MINUTES_TO_CLOSE)
            assert_int_equal(fixture.game->level_cache.levels.items[0]->instances.count, 0);
        db_fixture_free(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_fleeing_thief_keeps_its_loot_through_restarts),
        cmocka_unit_test(test_loot_survives_an_edit_and_its_reversal),
        cmocka_unit_test(test_loot_of_a_removed_stray_falls_to_the_ground),
        cmocka_unit_test(test_loot_in_a_closing_instance_survives_a_crash_at_any_commit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
