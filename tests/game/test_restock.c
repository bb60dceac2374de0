// Restocking a level for a hero's first visit.
#include "game/rules/hero_stats.h"
#include "social_fixture.h"

// A hero that walks to the east end kills the rat, and collects 10 + 25 gold.
#define MINE_GRID "#<...r.1....................#\nlegend|1|gold|25|0\nend\n"

static const char mine_level[] = "level|1|Village\n#@>#\nend\nlevel|2|Mine\n" MINE_GRID;

static void clear_mine(TestPlayer *player) {
    for (int i = 0; i < 30; i++)
        player_press_keys(player, "d");
}

static TestPlayer *add_hero_to_mine(GameFixture *fixture, const char *name) {
    TestPlayer *player = game_fixture_add_player(fixture, name);
    player_press_keys(player, "d>");
    return player;
}

static int count_level_monsters(const TestPlayer *player) {
    const Level *level = player->hero->creature.level;
    int count = 0;
    for (int i = 0; i < level->sector_count; i++)
        count += level->sectors[i].monsters.count;
    return count;
}

static void test_newcomer_finds_as_much_as_first_hero(void **) {
    GameFixture *fixture = game_fixture_open(mine_level);
    for (int i = 0; i < 2; i++) {
        TestPlayer *player = add_hero_to_mine(fixture, i ? "bob" : "ann");
        clear_mine(player);
        assert_int_equal(player->hero->record.gold, 35);
        assert_int_equal(player->hero->record.experience, 20);
        game_fixture_advance_time(fixture, 60'000);
    }
}

static void test_returning_by_stairs_login_or_death_restocks_nothing(void **) {
    GameFixture *fixture = game_fixture_open(mine_level);
    TestPlayer *ann = add_hero_to_mine(fixture, "ann");
    clear_mine(ann);
    player_disconnect(ann);
    ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "<<>");
    clear_mine(ann);
    assert_int_equal(ann->hero->record.gold, 35);

    hero_die(fixture->game, ann->hero, nullptr);
    player_press_keys(ann, "d>");
    clear_mine(ann);
    assert_int_equal(ann->hero->record.gold, 35);
    assert_int_equal(ann->hero->record.experience, 20);
}

static void test_first_visits_do_not_accumulate_stock(void **) {
    GameFixture *fixture = game_fixture_open(mine_level);
    player_disconnect(add_hero_to_mine(fixture, "bob"));
    player_disconnect(add_hero_to_mine(fixture, "cat"));
    TestPlayer *ann = add_hero_to_mine(fixture, "ann");
    clear_mine(ann);
    assert_int_equal(ann->hero->record.gold, 35);
}

static void test_restock_is_deferred_while_cell_is_visible(void **) {
    GameFixture *fixture = game_fixture_open(mine_level);
    TestPlayer *ann = add_hero_to_mine(fixture, "ann");
    player_press_keys(ann, "dddddddd");
    player_disconnect(add_hero_to_mine(fixture, "bob"));
    assert_int_equal(count_level_monsters(ann), 0);
    clear_mine(ann);
    assert_int_equal(count_level_monsters(ann), 1);
}

static void test_boss_is_not_restocked(void **) {
    GameFixture *fixture = game_fixture_open(
        "level|1|Village\n#@>#\nend\nlevel|2|Throne\n#<...L.....................#\nend\n");
    TestPlayer *ann = add_hero_to_mine(fixture, "ann");
    clear_mine(ann);
    assert_int_equal(count_level_monsters(add_hero_to_mine(fixture, "bob")), 0);
}

static void test_join_restocks_deep_level_only_for_hero_of_sufficient_rank(void **) {
    GameFixture *fixture =
        game_fixture_open("level|1|Village\n#@>#\nend\nlevel|5|Deep\n" MINE_GRID);
    TestPlayer *ann = add_hero_to_mine(fixture, "ann");
    clear_mine(ann);
    for (int rank = 1; rank <= 2; rank++) {
        TestPlayer *latecomer = game_fixture_add_player(fixture, rank == 1 ? "bob" : "cat");
        hero_gain_experience(fixture->game, latecomer->hero, hero_get_rank_threshold(rank));
        player_send_named_command(latecomer, COMMAND_JOIN, "ann");
        social_fixture_send_command(ann, COMMAND_ACCEPT);
        assert_int_equal(latecomer->hero->record.depth, 5);
        assert_int_equal(count_level_monsters(ann), rank - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_newcomer_finds_as_much_as_first_hero),
        cmocka_unit_test(test_returning_by_stairs_login_or_death_restocks_nothing),
        cmocka_unit_test(test_first_visits_do_not_accumulate_stock),
        cmocka_unit_test(test_restock_is_deferred_while_cell_is_visible),
        cmocka_unit_test(test_boss_is_not_restocked),
        cmocka_unit_test(test_join_restocks_deep_level_only_for_hero_of_sufficient_rank),
    };
    return RUN_GAME_TESTS(tests);
}
