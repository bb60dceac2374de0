// Heroes in each other's way: approaching one monster, sharing stairs, and swapping.
#include "social_fixture.h"
static const char corridor_level[] = "################\n"
                                     "#@.............#\n"
                                     "################\n";

static const char stairs_level[] = "level|1|Upper\n"
                                   "#@....>#\n"
                                   "end\n"
                                   "level|2|Lower\n"
                                   "#<.....#\n"
                                   "end\n";

static int count_swaps(const TestGroup *group) {
    int swap_count = 0;
    for (int i = 0; i < group->count; i++)
        swap_count += player_count_messages(group->players[i], NOTE_SWAPPED);
    return swap_count;
}

static void approach_creature(TestPlayer *player, CreatureId target) {
    player_run_command(player, (Command){COMMAND_APPROACH, .target = target});
}

// Every hero approaches the monster with `glyph` once per round, for `round_count` rounds.
static void run_approach_rounds(const TestGroup *group, char glyph, int round_count,
                                bool is_reversed) {
    CreatureId target = game_fixture_find_monster(group->fixture, glyph)->creature.id;
    for (int round = 0; round < round_count; round++)
        for (int i = 0; i < group->count; i++)
            approach_creature(group->players[is_reversed ? group->count - 1 - i : i], target);
}

static int count_hits(const TestPlayer *player) {
    return player_count_messages(player, NOTE_HIT) + player_count_messages(player, NOTE_AMBUSH);
}

static void test_two_to_six_heroes_in_corridor_attack_without_swapping(void **) {
    for (int count = 2; count <= PARTY_MAX_MEMBERS; count++) {
        for (int is_reversed = 0; is_reversed <= 1; is_reversed++) {
            Point positions[PARTY_MAX_MEMBERS + 1] = {};
            for (int i = 0; i < count; i++)
                positions[i] = (Point){12 - i, 1};
            TestGroup group = social_fixture_open_party_at("#################\n"
                                                           "#@.............w#\n"
                                                           "#################\n",
                                                           positions);
            run_approach_rounds(&group, 'w', 1, false);
            run_approach_rounds(&group, 'w', 11, is_reversed);
            assert_in_range(count_hits(group.ann), 10, 12);
            assert_int_equal(count_swaps(&group), 0);
            for (int i = 1; i < count; i++)
                assert_int_equal(group.players[i]->hero->creature.position.x,
                                 group.ann->hero->creature.position.x - i);
        }
    }
}

static void test_two_to_six_heroes_in_room_surround_monster(void **) {
    for (int count = 2; count <= PARTY_MAX_MEMBERS; count++) {
        for (int is_reversed = 0; is_reversed <= 1; is_reversed++) {
            Point positions[PARTY_MAX_MEMBERS + 1] = {};
            for (int i = 0; i < count; i++)
                positions[i] = (Point){6 - i, 3};
            TestGroup group = social_fixture_open_party_at("###########\n"
                                                           "#@........#\n"
                                                           "#.........#\n"
                                                           "#......d..#\n"
                                                           "#.........#\n"
                                                           "#.........#\n"
                                                           "###########\n",
                                                           positions);
            run_approach_rounds(&group, 'd', 12, is_reversed);
            assert_int_equal(count_swaps(&group), 0);
            for (int i = 0; i < count; i++)
                assert_in_range(count_hits(group.players[i]), 4, 12);
        }
    }
}

static void test_last_attacker_in_queue_takes_no_long_detour(void **) {
    TestGroup group = OPEN_PARTY("#################\n"
                                 "#@............d.#\n"
                                 "#.#############.#\n"
                                 "#...............#\n"
                                 "#################\n",
                                 {13, 1}, {12, 1}, {11, 1}, {10, 1}, {9, 1}, {8, 1});
    run_approach_rounds(&group, 'd', 3, false);
    player_add_item(group.fay, "map", 1);
    player_run_command(group.fay, (Command){COMMAND_USE_ITEM,
                                            .item = world_find_item(group.fixture->world, "map")});
    run_approach_rounds(&group, 'd', 3, false);
    ASSERT_POSITION(group.fay->hero, 8, 1);
}

static void test_attacker_passes_paused_hero_in_corridor(void **) {
    TestGroup group = OPEN_PARTY("#@..d#\n", {2, 0}, {3, 0});
    CreatureId target = game_fixture_find_monster(group.fixture, 'd')->creature.id;
    approach_creature(group.ann, target);
    game_fixture_advance_time(group.fixture, 10'000);
    approach_creature(group.ann, target);
    approach_creature(group.ann, target);
    ASSERT_POSITION(group.ann->hero, 3, 0);
    assert_int_not_equal(count_hits(group.ann), 0);
}

static void test_hero_stops_blocking_corridor_when_its_target_dies(void **) {
    TestGroup group = OPEN_PARTY("#@.r...#\n", {2, 0}, {1, 0});
    approach_creature(group.ann, game_fixture_find_monster(group.fixture, 'r')->creature.id);
    player_run_command(group.bob, (Command){COMMAND_TRAVEL, .cell = {6, 0}});
    ASSERT_POSITION(group.bob->hero, 6, 0);
}

static void test_travel_routes_round_hero_in_room(void **) {
    TestGroup group = OPEN_STRANGERS("#@....#\n#.....#\n", {1, 0}, {3, 0});
    player_run_command(group.ann, (Command){COMMAND_TRAVEL, .cell = {5, 0}});
    ASSERT_POSITION(group.ann->hero, 5, 0);
    assert_int_equal(count_swaps(&group), 0);
}

static void test_travel_does_not_displace_hero_in_dialogue(void **) {
    TestGroup group = OPEN_STRANGERS("level|1|Lane\n###1###\n#@....#\nlegend|1|person|elder\nend\n",
                                     {1, 1}, {3, 1});
    player_press_keys(group.bob, "w");
    player_run_command(group.ann, (Command){COMMAND_TRAVEL, .cell = {5, 1}});
    ASSERT_POSITION(group.bob->hero, 3, 1);
    assert_int_equal(player_count_messages(group.ann, NOTE_HERO_IN_THE_WAY), 1);
    player_press_keys(group.ann, "d");
    ASSERT_POSITION(group.ann->hero, 3, 1);
}

static void test_two_heroes_take_stairs_in_turn(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {3, 0}, {2, 0});
    for (int i = 0; i < 4; i++)
        player_press_keys(group.players[i % 2], ">");
    assert_int_equal(group.ann->hero->record.depth, 2);
    player_press_keys(group.bob, ">");
    assert_int_equal(group.bob->hero->record.depth, 2);
    assert_int_equal(count_swaps(&group), 0);
}

static void test_two_heroes_pass_idle_hero_on_stairs(void **) {
    TestGroup group = OPEN_PARTY(stairs_level, {3, 0}, {2, 0}, {6, 0});
    for (int i = 0; i < 6; i++)
        player_press_keys(group.players[i % 2], ">");
    assert_int_equal(group.ann->hero->record.depth, 2);
    assert_int_equal(group.bob->hero->record.depth, 2);
    ASSERT_POSITION(group.cat->hero, 6, 0);
    assert_int_equal(count_swaps(&group), 0);
}

static void test_repeated_swaps_move_hero_at_most_two_cells(void **) {
    TestGroup group = OPEN_STRANGERS("#@............#\n#.............#\n", {9, 0}, {10, 0});
    for (int i = 0; i < 10; i++) {
        // Ann walks round to the west of Bob, and steps into him.
        Point position = group.bob->hero->creature.position;
        player_run_command(group.ann,
                           (Command){COMMAND_TRAVEL, .cell = {position.x - 1, position.y}});
        player_press_keys(group.ann, "d");
        assert_true(point_equal(group.ann->hero->creature.position, position));
        assert_in_range(point_count_steps(group.bob->hero->creature.position, (Point){10, 0}), 0,
                        2);
    }
    assert_int_equal(count_swaps(&group), 10);
}

static void test_ignored_hero_passes_without_displacing(void **) {
    TestGroup group = OPEN_STRANGERS(corridor_level, {1, 1}, {2, 1});
    player_send_named_command(group.bob, COMMAND_IGNORE, "ann");
    player_press_keys(group.ann, "d");
    ASSERT_POSITION(group.ann->hero, 3, 1);
    ASSERT_POSITION(group.bob->hero, 2, 1);
    assert_int_equal(count_swaps(&group), 0);
}

static void test_ignoring_heroes_block_neither_corridor_nor_door(void **) {
    TestGroup group = OPEN_STRANGERS("#@..+.#\n", {1, 0}, {2, 0}, {3, 0});
    player_send_named_command(group.bob, COMMAND_IGNORE, "ann");
    player_send_named_command(group.cat, COMMAND_IGNORE, "ann");
    player_press_keys(group.ann, "d");
    ASSERT_POSITION(group.ann->hero, 5, 0);
}

static void test_ignored_hero_cannot_pass_monster(void **) {
    TestGroup group = OPEN_STRANGERS("#@.d..#\n", {1, 0}, {2, 0});
    player_send_named_command(group.bob, COMMAND_IGNORE, "ann");
    player_press_keys(group.ann, "d");
    ASSERT_POSITION(group.ann->hero, 1, 0);
    assert_int_equal(player_count_messages(group.ann, NOTE_HERO_IN_THE_WAY), 1);
}

static void test_travel_to_cell_of_ignoring_hero_stops(void **) {
    TestGroup group = OPEN_STRANGERS(corridor_level, {1, 1}, {5, 1});
    player_send_named_command(group.bob, COMMAND_IGNORE, "ann");
    player_run_command(group.ann, (Command){COMMAND_TRAVEL, .cell = {5, 1}});
    ASSERT_POSITION(group.ann->hero, 4, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_two_to_six_heroes_in_corridor_attack_without_swapping),
        cmocka_unit_test(test_two_to_six_heroes_in_room_surround_monster),
        cmocka_unit_test(test_last_attacker_in_queue_takes_no_long_detour),
        cmocka_unit_test(test_attacker_passes_paused_hero_in_corridor),
        cmocka_unit_test(test_hero_stops_blocking_corridor_when_its_target_dies),
        cmocka_unit_test(test_travel_routes_round_hero_in_room),
        cmocka_unit_test(test_travel_does_not_displace_hero_in_dialogue),
        cmocka_unit_test(test_two_heroes_take_stairs_in_turn),
        cmocka_unit_test(test_two_heroes_pass_idle_hero_on_stairs),
        cmocka_unit_test(test_repeated_swaps_move_hero_at_most_two_cells),
        cmocka_unit_test(test_ignored_hero_passes_without_displacing),
        cmocka_unit_test(test_ignoring_heroes_block_neither_corridor_nor_door),
        cmocka_unit_test(test_ignored_hero_cannot_pass_monster),
        cmocka_unit_test(test_travel_to_cell_of_ignoring_hero_stops),
    };
    return RUN_GAME_TESTS(tests);
}
