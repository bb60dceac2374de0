// Monster detection, pursuit, traits and respawning.
#include "game_fixture.h"

#include "game/rules/respawn.h"

static void test_monster_detects_hero_only_within_own_sight(void **) {
    GameFixture *fixture = game_fixture_open("###########\n#@.......e#\n###########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_and_use_item(ann, "lantern");
    player_press_keys(ann, "d");
    assert_int_equal(player_find_creature(ann, 9, 1)->alert_state, ALERT_UNAWARE);
    player_press_keys(ann, "d");
    assert_int_equal(player_find_creature(ann, 8, 1)->alert_state, ALERT_NONE);

    ann = game_fixture_add_player(game_fixture_open("#####\n#@#e#\n#####\n"), "ann");
    player_press_keys(ann, "...");
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
}

static void test_idle_monster_wanders(void **) {
    GameFixture *fixture =
        game_fixture_open("#########\n#@#.....#\n###..w..#\n###.....#\n#########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    int move_count = 0;
    for (int i = 0; i < 40; i++) {
        Point previous_position = game_fixture_find_monster(fixture, 'w')->creature.position;
        player_press_keys(ann, ".");
        move_count += !point_equal(previous_position,
                                   game_fixture_find_monster(fixture, 'w')->creature.position);
    }
    assert_in_range(move_count, 5, 35);
}

static void test_pursuit_follows_lowest_cost_path(void **) {
    GameFixture *fixture = game_fixture_open("########\n"
                                             "#@~~~~w#\n"
                                             "#.\"\"\"\"..\n"
                                             "#......#\n"
                                             "########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "......");
    ASSERT_POSITION(game_fixture_find_monster(fixture, 'w'), 1, 2);
}

static void test_monster_abandons_pursuit_of_hidden_hero(void **) {
    GameFixture *fixture = game_fixture_open("##############\n"
                                             "#e.....@.....#\n"
                                             "#######.######\n"
                                             "#######.######\n"
                                             "###.....######\n"
                                             "###.##########\n"
                                             "###.....######\n"
                                             "##############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    Monster *sentry = game_fixture_find_monster(fixture, 'e');
    player_press_keys(ann, ".ssbaaab");
    assert_int_equal(sentry->targets.count, 0);
    assert_true(sentry->creature.position.x >= 5);
    player_press_keys(ann, "..........");
    ASSERT_POSITION(sentry, 1, 1);
    assert_int_equal(ann->hero->creature.health, 100);
}

static void test_only_capable_monsters_open_doors(void **) {
    GameFixture *fixture = game_fixture_open("#########\n#.@'...g#\n#########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, ".c.......");
    assert_int_equal(player_get_explored_tile(ann, 3, 1), '\'');

    ann = game_fixture_add_player(game_fixture_open("#########\n#.@'...w#\n#########\n"), "ann");
    player_press_keys(ann, ".c...............");
    assert_int_equal(player_get_explored_tile(ann, 3, 1), '+');
    assert_int_equal(ann->hero->turn.pursuers.count, 0);
}

static void test_sleeping_monster_wakes_only_in_light(void **) {
    GameFixture *fixture = game_fixture_open("###########\n#@......s.#\n###########\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "Lddddd..............................");
    assert_int_equal(player_find_creature(ann, 8, 1)->alert_state, ALERT_ASLEEP);
    player_press_keys(ann, "L..............................");
    assert_false(game_fixture_find_monster(fixture, 's')->is_asleep);
}

static void test_pack_is_alerted_when_one_member_detects_hero(void **) {
    GameFixture *fixture = game_fixture_open("############\n"
                                             "#@.....p...#\n"
                                             "#########..#\n"
                                             "#######p..e#\n"
                                             "############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "..........");
    assert_int_equal(ann->hero->turn.pursuers.count, 2);
    ASSERT_POSITION(game_fixture_find_monster(fixture, 'e'), 10, 3);
}

static void test_cowardly_monster_flees_at_low_health(void **) {
    GameFixture *fixture = game_fixture_open("############\n#@c........#\n############\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, ".dd");
    ASSERT_POSITION(game_fixture_find_monster(fixture, 'c'), 2, 1);
    player_press_keys(ann, "d.");
    assert_int_equal(player_find_creature(ann, 4, 1)->alert_state, ALERT_FLEEING);
}

static void test_archer_reloads_between_shots(void **) {
    TestPlayer *ann =
        game_fixture_add_player(game_fixture_open("########\n#@....a#\n########\n"), "ann");
    player_press_keys(ann, "....");
    assert_int_equal(player_count_messages(ann, NOTE_SHOT), 2);
    assert_int_equal(ann->hero->creature.health, 94);
}

static void test_unseen_attacker_is_not_named(void **) {
    TestPlayer *ann =
        game_fixture_add_player(game_fixture_open("########\n#%@...a#\n########\n"), "ann");
    player_press_keys(ann, "L");
    const Message *message = &ann->messages.items[ann->messages.count - 1];
    assert_int_equal(message->id, NOTE_SHOT);
    assert_int_equal(message->who.id, NOTE_SOMETHING);
}

static const char burrow_level[] = "level|1|Burrow\n"
                                   "####################\n"
                                   "#@r1...............#\n"
                                   "####################\n"
                                   "legend|1|item|antidote|1\n"
                                   "end\n";

static void test_monsters_and_items_respawn_only_out_of_sight(void **) {
    GameFixture *fixture = game_fixture_open(burrow_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "ddd");
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    player_press_keys(ann, "dddddddddddddd..");
    assert_int_equal(game_fixture_count_monsters(fixture), 0);

    player_press_keys(ann, "aaaaaaaaaa");
    game_fixture_advance_time(fixture, ITEM_RESPAWN_DELAY_MS);
    player_press_keys(ann, "....");
    assert_int_equal(game_fixture_count_monsters(fixture), 0);
    assert_null(item_get_top_on_ground(ann->hero->creature.level, (Point){3, 1}));

    player_press_keys(ann, "dddddddddd..");
    assert_int_equal(game_fixture_count_monsters(fixture), 1);
    assert_non_null(item_get_top_on_ground(ann->hero->creature.level, (Point){3, 1}));
    assert_string_equal(player_get_explored_item(ann, 3, 1), "");
}

static void test_items_dropped_by_heroes_persist(void **) {
    GameFixture *fixture = game_fixture_open(burrow_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_item(ann, "lantern", 1);
    player_run_command(ann,
                       (Command){COMMAND_DROP, .item = world_find_item(fixture->world, "lantern")});
    player_disconnect(ann);
    game_fixture_advance_time(fixture, 100 * ITEM_RESPAWN_DELAY_MS);
    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    player_press_keys(bob, "g");
    assert_int_equal(player_count_items(bob, "lantern"), 1);
}

static void test_boss_regenerates_out_of_combat(void **) {
    GameFixture *fixture = game_fixture_open("#L@......................#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "aa");
    assert_int_equal(game_fixture_find_monster(fixture, 'L')->creature.health, 8);
    player_press_keys(ann, "dddddddddddddddddddddd....");
    assert_int_equal(game_fixture_find_monster(fixture, 'L')->creature.health, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_monster_detects_hero_only_within_own_sight),
        cmocka_unit_test(test_idle_monster_wanders),
        cmocka_unit_test(test_pursuit_follows_lowest_cost_path),
        cmocka_unit_test(test_monster_abandons_pursuit_of_hidden_hero),
        cmocka_unit_test(test_only_capable_monsters_open_doors),
        cmocka_unit_test(test_sleeping_monster_wakes_only_in_light),
        cmocka_unit_test(test_pack_is_alerted_when_one_member_detects_hero),
        cmocka_unit_test(test_cowardly_monster_flees_at_low_health),
        cmocka_unit_test(test_archer_reloads_between_shots),
        cmocka_unit_test(test_unseen_attacker_is_not_named),
        cmocka_unit_test(test_monsters_and_items_respawn_only_out_of_sight),
        cmocka_unit_test(test_items_dropped_by_heroes_persist),
        cmocka_unit_test(test_boss_regenerates_out_of_combat),
    };
    return RUN_GAME_TESTS(tests);
}
