// Quests, dialogue and hints.
#include "game_fixture.h"

static const char trail_level[] = "level|1|Trail\n"
                                  "###2######\n"
                                  "#1@.,,3rr#\n"
                                  "##########\n"
                                  "legend|1|person|elder\n"
                                  "legend|2|person|trader\n"
                                  "legend|3|marker|lair\n"
                                  "end\n";

static const char throne_level[] = "level|1|Top\n"
                                   "#@>#\n"
                                   "quest|king\n"
                                   "end\n"
                                   "level|2|Throne\n"
                                   "#<...........1L#\n"
                                   "legend|1|item|relic|1\n"
                                   "end\n";

static void accept_first_offer(TestPlayer *player) {
    player_press_keys(player, "a");
    player_choose_option(player, 0);
    player_choose_option(player, 0);
}

static int get_quest_stage(const TestPlayer *player, const char *quest_id) {
    const World *world = player->fixture->world;
    return player->hero->record.quests[world_find_quest(world, quest_id) - world->quests.items]
        .stage_number;
}

static void test_selecting_topic_shows_its_reply(void **) {
    GameFixture *fixture = game_fixture_open(trail_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    assert_true(player_find_creature(ann, 1, 1)->has_quest_dialogue);
    player_press_keys(ann, "a");
    assert_int_equal(player_build_view(ann)->dialogue.choices.count, 3);
    player_choose_option(ann, 1);
    assert_int_equal(player_build_view(ann)->dialogue.speech.id,
                     world_find_npc(fixture->world, "elder")->topics.items[0].reply);
    player_choose_option(ann, 2);
    assert_int_equal(player_build_view(ann)->dialogue.speaker, MESSAGE_ID_NONE);
    assert_int_equal(player_build_view(ann)->journal.count, 0);
}

static void test_events_advance_quest_to_reward_and_next_quest(void **) {
    GameFixture *fixture = game_fixture_open(trail_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    accept_first_offer(ann);
    player_press_keys(ann, "dd");
    assert_int_equal(player_build_view(ann)->journal.items[0].completed_count, 1);
    player_press_keys(ann, "d");
    assert_int_equal(get_quest_stage(ann, "trail"), 2);
    player_press_keys(ann, "d");
    assert_int_equal(get_quest_stage(ann, "trail"), 3);
    player_press_keys(ann, "ddd");
    assert_int_equal(get_quest_stage(ann, "trail"), 4);

    player_run_command(ann,
                       (Command){COMMAND_APPROACH, .target = player_find_creature(ann, 1, 1)->id});
    assert_int_equal(player_build_view(ann)->journal.items[0].task, MESSAGE_ID_NONE);
    assert_int_equal(player_count_items(ann, "ring_life"), 1);
    assert_int_equal(ann->hero->record.gold, 10 + 7);
    assert_int_equal(ann->hero->record.experience, 40 + 5);

    accept_first_offer(ann);
    player_run_command(ann,
                       (Command){COMMAND_DROP, .item = world_find_item(fixture->world, "letter")});
    assert_int_equal(player_count_items(ann, "letter"), 1);
    player_press_keys(ann, "u");
    assert_int_equal(player_count_items(ann, "letter"), 0);
    assert_int_equal(player_count_messages(ann, NOTE_QUEST_DONE), 2);
}

static void test_quest_progress_is_per_hero_and_shared_within_party(void **) {
    GameFixture *fixture = game_fixture_open(
        "level|1|Trail\n#1@...,,2#\nlegend|1|person|elder\nlegend|2|marker|lair\nend\n");
    TestPlayer *players[3];
    for (int i = 0; i < 3; i++) {
        players[i] = game_fixture_add_player(fixture, (char[]){(char)('a' + i), 0});
        player_run_command(
            players[i],
            (Command){COMMAND_APPROACH, .target = player_find_creature(players[i], 1, 0)->id});
        player_choose_option(players[i], 0);
        player_choose_option(players[i], 0);
    }
    player_form_party(players[0], players[1]);
    player_run_command(players[0], (Command){COMMAND_TRAVEL, .cell = {7, 0}});
    player_press_keys(players[0], "d");
    assert_int_equal(get_quest_stage(players[0], "trail"), 3);
    assert_int_equal(get_quest_stage(players[1], "trail"), 3);
    assert_int_equal(get_quest_stage(players[2], "trail"), 1);
}

// Returns the only monster on the hero's level, or null.
static const Monster *find_monster(const TestPlayer *player) {
    SpatialIterator iterator = spatial_query_radius(
        player->hero->creature.level, player->hero->creature.position, LEVEL_MAX_SIDE);
    return spatial_next_monster(&iterator) ? iterator.monster : nullptr;
}

static void test_boss_and_quest_item_are_available_to_each_hero(void **) {
    GameFixture *fixture = game_fixture_open(throne_level);
    for (int i = 0; i < 3; i++) {
        TestPlayer *player = game_fixture_add_player(fixture, (char[]){(char)('a' + i), 0});
        player_press_keys(player, "d>dddddddddddd");
        assert_int_equal(player_count_items(player, "relic"), 1);
        assert_string_equal(player_get_explored_item(player, 13, 0), "");
        player_press_keys(player, "..");
        for (int turn = 0; turn < 30 && find_monster(player); turn++)
            player_press_keys(player, find_monster(player)->creature.position.x <
                                              player->hero->creature.position.x
                                          ? "a"
                                          : "d");
        assert_int_equal(player_count_messages(player, NOTE_QUEST_DONE), 1);
        assert_int_equal(player_count_items(player, "relic"), 1);
        player_disconnect(player);
    }
}

static void test_idle_hero_does_not_block_boss_respawn(void **) {
    GameFixture *fixture = game_fixture_open(
        "level|1|Top\n#@>#\nquest|king\nend\nlevel|2|Throne\n#<.L.............#\nend\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_item(ann, "relic", 1);
    player_press_keys(ann, "d>ddddddd");
    assert_int_equal(player_count_messages(ann, NOTE_QUEST_DONE), 1);

    TestPlayer *bob = game_fixture_add_player(fixture, "bob");
    player_add_item(bob, "relic", 1);
    player_press_keys(bob, "d>");
    assert_non_null(find_monster(bob));
    assert_null(player_find_creature(ann, find_monster(bob)->creature.position.x, 0));
}

static void test_quest_item_can_be_picked_up_before_quest_starts(void **) {
    TestPlayer *ann = game_fixture_add_player(
        game_fixture_open("level|1|Top\n#@1.#\nlegend|1|item|relic|1\nend\n"), "ann");
    player_press_keys(ann, "ddag");
    assert_int_equal(player_count_items(ann, "relic"), 1);
}

static void test_visible_quest_item_disappears_when_obtained_elsewhere(void **) {
    GameFixture *fixture =
        game_fixture_open("level|1|Top\n#@.1#\nquest|king\nlegend|1|item|relic|1\nend\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    assert_string_equal(player_get_explored_item(ann, 3, 0), "relic");
    player_add_item(ann, "relic", 1);
    assert_string_equal(player_get_explored_item(ann, 3, 0), "");
}

static void test_boss_does_not_respawn_early_for_hero_who_killed_it(void **) {
    GameFixture *fixture = game_fixture_open(throne_level);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d>ddddddddddddddddddd<<>");
    assert_int_equal(player_count_messages(ann, NOTE_QUEST_DONE), 1);
    assert_null(level_find_creature(ann->hero->creature.level, (Point){14, 0}));
}

static void test_hints_guide_new_hero_to_first_dungeon_level(void **) {
    TestPlayer *ann = game_fixture_add_player_as(game_fixture_open_builtin(1), "ann", "barbarian");
    assert_int_equal(player_build_view(ann)->hint, HINT_MOVE);
    player_press_keys(ann, "d");
    assert_int_equal(player_build_view(ann)->hint, HINT_TALK);
    player_run_command(ann, (Command){COMMAND_APPROACH, .target = ann->view.creatures.items[0].id});
    player_choose_option(ann, -1);
    assert_int_equal(player_build_view(ann)->hint, HINT_FIND_STAIRS);
    for (int i = 0; i < 20 && player_build_view(ann)->hint == HINT_FIND_STAIRS; i++)
        player_press_keys(ann, "o>");
    assert_int_equal(player_build_view(ann)->hint, HINT_USE_STAIRS);
    player_press_keys(ann, ">");
    assert_int_equal(player_build_view(ann)->depth, 1);
}

static void test_boss_does_not_respawn_early_for_hero_before_kill_stage(void **) {
    GameFixture *fixture = game_fixture_open("level|1|Top\n#@>#\nquest|king\nend\n"
                                             "level|2|Throne\n#<.L.............#\nend\n");
    TestPlayer *idle_player = game_fixture_add_player(fixture, "idler");
    player_add_item(idle_player, "relic", 1);
    player_press_keys(idle_player, "d>");
    game_fixture_advance_time(fixture, AWAY_TIMEOUT_MS);

    // Ann lacks the relic, so her quest has not reached the kill stage.
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d>dddddddd....");
    assert_int_equal(player_count_messages(ann, NOTE_KILL), 1);
    assert_null(find_monster(ann));

    player_press_keys(idle_player, "....");
    assert_non_null(find_monster(ann));
}

static void test_early_respawned_boss_rewards_only_heroes_who_need_kill(void **) {
    GameFixture *fixture = game_fixture_open("level|1|Top\n#@>#\nquest|king\nend\n"
                                             "level|2|Throne\n#<.L.............#\nend\n");
    TestPlayer *bystander = game_fixture_add_player(fixture, "bystander");
    player_add_item(bystander, "relic", 1);
    player_press_keys(bystander, "d>");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d>");
    int experience_after_kill[2];
    for (int kill_count = 0; kill_count < 2; kill_count++) {
        for (int turn = 0; turn < 40 && player_count_messages(ann, NOTE_KILL) == kill_count; turn++)
            player_press_keys(ann, find_monster(ann) ? "d" : ".");
        assert_int_equal(player_count_messages(ann, NOTE_KILL), kill_count + 1);
        experience_after_kill[kill_count] = ann->hero->record.experience;
    }
    assert_true(experience_after_kill[0] > 0);
    assert_int_equal(experience_after_kill[1], experience_after_kill[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_selecting_topic_shows_its_reply),
        cmocka_unit_test(test_events_advance_quest_to_reward_and_next_quest),
        cmocka_unit_test(test_quest_progress_is_per_hero_and_shared_within_party),
        cmocka_unit_test(test_boss_and_quest_item_are_available_to_each_hero),
        cmocka_unit_test(test_idle_hero_does_not_block_boss_respawn),
        cmocka_unit_test(test_quest_item_can_be_picked_up_before_quest_starts),
        cmocka_unit_test(test_visible_quest_item_disappears_when_obtained_elsewhere),
        cmocka_unit_test(test_boss_does_not_respawn_early_for_hero_who_killed_it),
        cmocka_unit_test(test_hints_guide_new_hero_to_first_dungeon_level),
        cmocka_unit_test(test_boss_does_not_respawn_early_for_hero_before_kill_stage),
        cmocka_unit_test(test_early_respawned_boss_rewards_only_heroes_who_need_kill),
    };
    return RUN_GAME_TESTS(tests);
}
