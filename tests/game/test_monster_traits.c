// Monsters' reactions to light, to being seen, to hazards and to stairs.
#include "script_fixture.h"

static void test_lurker_moves_only_while_unseen(void **) {
    TestPlayer *ann =
        script_fixture_open("@....x", SUBJECT("traits = lurker, darksight\nmelee.damage = 1"));
    player_press_keys(ann, "...");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 5, 0);
    player_press_keys(ann, "L.....");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 2, 0);
    player_press_keys(ann, "d");
    assert_int_equal(player_get_damage_taken(ann), 1);
}

static void test_lurker_is_held_by_any_watching_hero(void **) {
    TestPlayer *ann =
        script_fixture_open("@....x..", SUBJECT("traits = lurker, darksight\nsight = 5"));
    TestPlayer *bob = script_fixture_add_stranger(ann, "bob", 7);
    player_press_keys(ann, "L");
    player_press_keys(bob, "L");
    player_press_keys(ann, ".");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 5, 0);
}

static void test_shade_is_visible_only_to_unlit_hero(void **) {
    TestPlayer *ann = script_fixture_open("@...x", SUBJECT("traits = shade, rooted")),
               *bob = script_fixture_add_companion(ann, "bob", 1);
    assert_null(player_find_creature(ann, 4, 0));
    assert_null(player_find_creature(bob, 4, 0));
    player_press_keys(bob, "L");
    assert_null(player_find_creature(ann, 4, 0));
    assert_non_null(player_find_creature(bob, 4, 0));
}

static void test_light_shy_monster_keeps_to_darkness(void **) {
    TestPlayer *ann = script_fixture_open(
        "@...x.....", SUBJECT("traits = light_shy, darksight\nsight = 9\nmelee.damage = 1"));
    player_press_keys(ann, "......");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 7, 0);
    player_press_keys(ann, "L..........");
    assert_true(player_get_damage_taken(ann) > 0);
}

static void test_light_seeker_walks_to_light(void **) {
    static const char records[] = SUBJECT("traits = light_seeker, guard\nsight = 1");
    TestPlayer *ann = script_fixture_open("@.........x", records);
    player_press_keys(ann, "...");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 7, 0);
    ann = script_fixture_open("@.........x", records);
    player_press_keys(ann, "L..");
    ASSERT_POSITION(player_find_monster(ann, 'x'), 10, 0);
}

static void test_light_eater_heals_by_putting_out_lights(void **) {
    TestPlayer *ann = script_fixture_open(
        "@.x*", SUBJECT("traits = rooted")
                    ABILITY("eat", "reach = self\nif = self lit\neffects = heal 10, darken within "
                                   "2, tile floor from brazier within 2"));
    player_find_monster(ann, 'x')->creature.health = 50;
    player_press_keys(ann, "...");
    assert_int_equal(player_get_monster_damage(ann, 'x'), 40);
    assert_true(ann->hero->record.is_light_out);
    assert_string_equal(player_get_tile_id(ann, 3, 0), "floor");
}

static void test_monster_goes_around_hazard_but_crosses_one_in_corridor(void **) {
    TestPlayer *ann = script_fixture_open("@.{w\n....", "");
    player_press_keys(ann, "...");
    assert_int_equal(player_get_monster_damage(ann, 'w'), 0);
    assert_true(player_get_damage_taken(ann) > 0);

    ann = script_fixture_open("@.{w", "");
    player_press_keys(ann, "...");
    assert_int_equal(player_get_monster_damage(ann, 'w'), 7);
    assert_true(player_get_damage_taken(ann) > 0);
}

static void test_monster_in_fire_pursues_through_it(void **) {
    TestPlayer *ann =
        script_fixture_run_device("@..1.w", DEVICE("effects = field fire 9 within 2 at one"));
    player_press_keys(ann, "....");
    assert_true(player_get_damage_taken(ann) > 0);
}

static const char two_levels[] = "@>x\nend\nlevel|2|Below\n<..";

static TestPlayer *descend_next_to_subject(const char *record_text) {
    TestPlayer *ann = script_fixture_open(two_levels, record_text);
    player_press_keys(ann, "d>");
    assert_int_equal(ann->hero->record.depth, 2);
    return ann;
}

static void test_climber_follows_down_and_up_stairs(void **) {
    TestPlayer *ann = descend_next_to_subject(SUBJECT("traits = climber\nmelee.damage = 1"));
    ASSERT_POSITION(player_find_monster(ann, 'x'), 1, 0);
    assert_int_equal(player_count_messages(ann, NOTE_FOE_FOLLOWS), 1);
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 0);
    assert_int_equal(player_get_damage_taken(ann), 1);
    player_press_keys(ann, ".");
    assert_int_equal(player_get_damage_taken(ann), 2);
    player_press_keys(ann, "<");
    assert_int_equal(ann->hero->record.depth, 1);
    assert_int_equal(game_fixture_count_monsters(ann->fixture), 1);
}

static void test_other_monsters_do_not_follow_on_stairs(void **) {
    assert_null(player_find_monster(descend_next_to_subject(SUBJECT("")), 'x'));
    assert_null(
        player_find_monster(descend_next_to_subject(SUBJECT("traits = climber, boss")), 'x'));
    assert_null(player_find_monster(
        descend_next_to_subject(SUBJECT("traits = climber\neach_turn = apply stun 5")), 'x'));
}

static void test_proper_name_is_marked_in_messages(void **) {
    TestPlayer *ann = script_fixture_open("@x", SUBJECT("proper = yes\nmelee.damage = 1"));
    player_press_keys(ann, ".");
    assert_true(ann->messages.items[ann->messages.count - 1].who.is_proper);
}

static void test_invisible_hero_is_not_named_by_swap(void **) {
    TestPlayer *ann = script_fixture_open("@.", ""),
               *bob = script_fixture_add_stranger(ann, "bob", 1);
    player_apply_status(ann, &ann->hero->creature, "invisible", 9);
    player_press_keys(ann, "d");
    assert_int_equal(bob->messages.items[0].id, NOTE_SWAPPED);
    assert_int_equal(bob->messages.items[0].who.id, NOTE_SOMETHING);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lurker_moves_only_while_unseen),
        cmocka_unit_test(test_lurker_is_held_by_any_watching_hero),
        cmocka_unit_test(test_shade_is_visible_only_to_unlit_hero),
        cmocka_unit_test(test_light_shy_monster_keeps_to_darkness),
        cmocka_unit_test(test_light_seeker_walks_to_light),
        cmocka_unit_test(test_light_eater_heals_by_putting_out_lights),
        cmocka_unit_test(test_monster_goes_around_hazard_but_crosses_one_in_corridor),
        cmocka_unit_test(test_monster_in_fire_pursues_through_it),
        cmocka_unit_test(test_climber_follows_down_and_up_stairs),
        cmocka_unit_test(test_other_monsters_do_not_follow_on_stairs),
        cmocka_unit_test(test_proper_name_is_marked_in_messages),
        cmocka_unit_test(test_invisible_hero_is_not_named_by_swap),
    };
    return RUN_GAME_TESTS(tests);
}
