// Each flag and key of a status, on a hero and on a monster.
#include "script_fixture.h"

// Gives `glyph`, or the hero if that is '@', the status "custom".
static TestPlayer *open_with_status(const char *grid, const char *record_text, char glyph,
                                    int turns) {
    TestPlayer *ann = script_fixture_open(grid, record_text);
    player_apply_status(
        ann, glyph == '@' ? &ann->hero->creature : &player_find_monster(ann, glyph)->creature,
        "custom", turns);
    return ann;
}

static void test_status_flag_stunned(void **) {
    TestPlayer *ann = open_with_status("@..", STATUS("flags = stunned"), '@', 2);
    player_press_keys(ann, "ddd");
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_int_equal(player_count_messages(ann, NOTE_STUNNED), 2);

    ann = open_with_status("@d", STATUS("flags = stunned"), 'd', 2);
    player_press_keys(ann, "...");
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_status_flag_slowed(void **) {
    TestPlayer *ann = open_with_status("@d", STATUS("flags = slowed"), '@', 99);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 4);

    ann = open_with_status("@d", STATUS("flags = slowed"), 'd', 99);
    player_press_keys(ann, "....");
    assert_int_equal(player_get_damage_taken(ann), 2);
}

static void test_status_flag_rooted(void **) {
    TestPlayer *ann = open_with_status("z@..>", STATUS("flags = rooted"), '@', 99);
    player_press_keys(ann, "d>a");
    ASSERT_POSITION(ann->hero, 1, 0);
    assert_true(player_get_monster_damage(ann, 'z') > 0);

    ann = open_with_status("@..w", STATUS("flags = rooted"), 'w', 2);
    player_press_keys(ann, "...");
    ASSERT_POSITION(player_find_monster(ann, 'w'), 2, 0);
}

static void test_status_flag_blind(void **) {
    TestPlayer *ann = open_with_status("@...*", STATUS("flags = blind"), '@', 1);
    assert_int_equal(player_count_visible_cells(ann), 2);
    player_press_keys(ann, ".");
    assert_int_equal(player_count_visible_cells(ann), 5);

    ann = open_with_status("@.a", STATUS("flags = blind"), 'a', 99);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 0);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_status_flag_invisible(void **) {
    TestPlayer *ann = open_with_status("..@.a", STATUS("flags = invisible"), '@', 99);
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 0);
    player_pause(bob);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 0);
    assert_null(player_find_creature(bob, 2, 0));
    player_form_party(ann, bob);
    assert_non_null(player_find_creature(bob, 2, 0));

    ann = open_with_status("@d", STATUS("flags = invisible"), 'd', 99);
    player_press_keys(ann, ".");
    assert_null(player_find_creature(ann, 1, 0));
    assert_int_equal(ann->messages.items[ann->messages.count - 1].who.id, NOTE_SOMETHING);
    player_add_and_use_item(ann, "circlet");
    assert_int_equal(player_find_creature(ann, 1, 0)->visibility, VISIBILITY_HEAT);
}

static void test_status_flag_confused(void **) {
    TestPlayer *ann = open_with_status("@........................................",
                                       STATUS("flags = confused"), '@', 99);
    for (int i = 0; i < 40; i++)
        player_press_keys(ann, "d");
    assert_in_range(player_count_messages(ann, NOTE_STUMBLE), 10, 30);
    assert_in_range(ann->hero->creature.position.x, 10, 32);
    assert_int_equal(get_status_turns(&ann->hero->creature, "custom"), 99 - 40);

    ann = open_with_status("@d", STATUS("flags = confused"), 'd', 99);
    for (int i = 0; i < 40; i++)
        player_press_keys(ann, ".");
    assert_in_range(player_get_damage_taken(ann), 10, 30);
}

static void test_status_flag_silenced(void **) {
    TestPlayer *ann = open_with_status("@", STATUS("flags = silenced"), '@', 99);
    ann->hero->record.skill_mask = 1;
    player_run_command(ann, (Command){COMMAND_USE_SKILL, .index = 0});
    assert_int_equal(player_count_messages(ann, NOTE_SILENCED), 1);
    assert_int_equal(ann->hero->record.mana, 20);

    ann = open_with_status("@.a", STATUS("flags = silenced"), 'a', 99);
    player_press_keys(ann, "..d");
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_status_flag_no_recovery(void **) {
    TestPlayer *ann =
        open_with_status("@", STATUS("flags = no_recovery\nbonus.recovery = 100"), '@', 99);
    ann->hero->creature.health = 50;
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 50);

    ann = open_with_status("@x", SUBJECT("recovery = 100") STATUS("flags = no_recovery"), 'x', 2);
    player_find_monster(ann, 'x')->creature.health = 50;
    player_press_keys(ann, "...");
    assert_int_equal(player_get_monster_damage(ann, 'x'), 49);
}

static void test_status_flag_bleeding(void **) {
    TestPlayer *ann = open_with_status("@z", STATUS("flags = bleeding"), '@', 9);
    player_press_keys(ann, ".");
    assert_string_equal(player_get_tile_id(ann, 0, 0), "blood");
    assert_string_equal(player_get_tile_id(ann, 1, 0), "floor");
    player_apply_status(ann, &player_find_monster(ann, 'z')->creature, "custom", 9);
    player_press_keys(ann, ".");
    assert_string_equal(player_get_tile_id(ann, 1, 0), "blood");
}

static void test_stat_bonuses_last_as_long_as_status(void **) {
    TestPlayer *ann = open_with_status("@d", STATUS("bonus.melee = 5\nbonus.health = 20"), '@', 2);
    assert_int_equal(ann->hero->creature.stats[STAT_HEALTH], 120);
    player_press_keys(ann, ".dd");
    assert_int_equal(player_get_monster_damage(ann, 'd'), 9 + 4);
    assert_int_equal(ann->hero->creature.stats[STAT_HEALTH], 100);

    ann = open_with_status("@d", STATUS("bonus.melee = 5"), 'd', 1);
    player_press_keys(ann, "..");
    assert_int_equal(player_get_damage_taken(ann), 6 + 1);
}

static void test_melee_bonus_and_damage_taken_scale_blows(void **) {
    static const char records[] = STATUS("melee_bonus = 100%\ndamage_taken = 50%");
    TestPlayer *ann = open_with_status("@O", records, '@', 9);
    player_press_keys(ann, ".d");
    assert_int_equal(player_get_monster_damage(ann, 'O'), 8);
    assert_int_equal(player_get_damage_taken(ann), 2 * 30);

    ann = open_with_status("@d", records, 'd', 9);
    player_press_keys(ann, ".d");
    assert_int_equal(player_get_monster_damage(ann, 'd'), 2);
    assert_int_equal(player_get_damage_taken(ann), 2 * 2);
}

static void test_status_resists_damage_for_monster(void **) {
    TestPlayer *ann = open_with_status("@d", STATUS("resists = 75% all"), 'd', 9);
    player_press_keys(ann, ".d");
    assert_int_equal(player_get_monster_damage(ann, 'd'), 1);
}

static void test_turn_effects_and_end_effects_run_on_bearer(void **) {
    static const char records[] = STATUS("each_turn = damage 2\non_end = damage 10");
    TestPlayer *ann = open_with_status("@z", records, '@', 3);
    player_press_keys(ann, ".....");
    assert_int_equal(player_get_damage_taken(ann), 16);
    ann = open_with_status("@z", records, 'z', 3);
    player_press_keys(ann, ".....");
    assert_int_equal(player_get_monster_damage(ann, 'z'), 16);
}

static void test_messages_mark_start_and_end(void **) {
    static const char records[] =
        STATUS("begins = In.\nends = Out.\ninflicted = Got.") BOLT("apply custom 1");
    TestPlayer *ann = open_with_status("@z", records, '@', 1);
    player_add_and_use_item(ann, "device");
    assert_int_equal(player_count_texts(ann, "In."), 1);
    assert_int_equal(player_count_texts(ann, "Out."), 1);
    assert_int_equal(player_count_texts(ann, "Got."), 1);
}

static void test_traits_give_immunity_or_substitute(void **) {
    static const char records[] = STATUS("spares = cold\nboss_gets = slow");
    assert_int_equal(
        player_find_monster(open_with_status("@S", records, 'S', 5), 'S')->creature.statuses.count,
        0);
    const Creature *king =
        &player_find_monster(open_with_status("@L", records, 'L', 5), 'L')->creature;
    assert_int_equal(get_status_turns(king, "custom"), 0);
    assert_int_equal(get_status_turns(king, "slow"), 5);
}

static void test_one_turn_of_stun_costs_one_turn_from_any_source(void **) {
    TestPlayer *ann = script_fixture_open("@!..", PLATE("apply stun 1"));
    player_press_keys(ann, "ddd");
    ASSERT_POSITION(ann->hero, 2, 0);

    ann = script_fixture_open("@..!w", PLATE("apply stun 1"));
    player_press_keys(ann, "...");
    ASSERT_POSITION(player_find_monster(ann, 'w'), 2, 0);

    ann = open_with_status("@..", STATUS("on_end = apply stun 1"), '@', 1);
    player_press_keys(ann, ".dd");
    ASSERT_POSITION(ann->hero, 1, 0);
}

static void test_rooted_follower_waits(void **) {
    TestPlayer *ann = script_fixture_open("@.......", STATUS("flags = rooted"));
    TestPlayer *bob = script_fixture_add_companion(ann, "bob", 1);
    player_apply_status(ann, &ann->hero->creature, "custom", 9);
    player_send_named_command(ann, COMMAND_FOLLOW, "bob");
    player_press_keys(bob, "dddd");
    ASSERT_POSITION(ann->hero, 0, 0);
}

static_assert(STATUS_FLAG_COUNT == 9, "each status flag needs a test in this file");

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_status_flag_stunned),
        cmocka_unit_test(test_status_flag_slowed),
        cmocka_unit_test(test_status_flag_rooted),
        cmocka_unit_test(test_status_flag_blind),
        cmocka_unit_test(test_status_flag_invisible),
        cmocka_unit_test(test_status_flag_confused),
        cmocka_unit_test(test_status_flag_silenced),
        cmocka_unit_test(test_status_flag_no_recovery),
        cmocka_unit_test(test_status_flag_bleeding),
        cmocka_unit_test(test_stat_bonuses_last_as_long_as_status),
        cmocka_unit_test(test_melee_bonus_and_damage_taken_scale_blows),
        cmocka_unit_test(test_status_resists_damage_for_monster),
        cmocka_unit_test(test_turn_effects_and_end_effects_run_on_bearer),
        cmocka_unit_test(test_messages_mark_start_and_end),
        cmocka_unit_test(test_traits_give_immunity_or_substitute),
        cmocka_unit_test(test_one_turn_of_stun_costs_one_turn_from_any_source),
        cmocka_unit_test(test_rooted_follower_waits),
    };
    return RUN_GAME_TESTS(tests);
}
