// Charges, fuel and enchantment.
#include "game/rules/item_state.h"
#include "item_fixture.h"

static const char target_level[] = "#@..d#\n";
static const char corridor_level[] = "#@.........#\n";

static int get_dummy_damage(const TestPlayer *player) {
    return 1000 - game_fixture_find_monster(player->fixture, 'd')->creature.health;
}

static void wait_turns(TestPlayer *player, int turn_count) {
    for (int i = 0; i < turn_count; i++)
        player_press_keys(player, ".");
}

static void test_wand_loses_one_charge_per_use_and_is_consumed_by_the_last(void **) {
    TestPlayer *ann = item_fixture_open(target_level);
    player_use_variant(ann, "wand");
    ASSERT_INVENTORY(ann->hero, "wand:2 x1");
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand:2");
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand:1");
    ASSERT_INVENTORY(ann->hero, "");
    assert_int_equal(get_dummy_damage(ann), 2 * 10 + 10 + 10); // the first is an ambush
    assert_int_equal(player_count_messages(ann, NOTE_USE_LAST_CHARGE), 1);
}

static void test_wand_without_target_keeps_its_charges(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    player_use_variant(ann, "wand");
    ASSERT_INVENTORY(ann->hero, "wand x1");
}

static void test_empty_item_is_kept_but_cannot_be_used(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    ann->hero->creature.health = 50;
    player_use_variant(ann, "rod:1");
    player_run_item_command(ann, COMMAND_USE_ITEM, "rod:0");
    ASSERT_INVENTORY(ann->hero, "rod:0 x1");
    assert_int_equal(ann->hero->creature.health, 55);
    assert_int_equal(player_count_messages(ann, NOTE_NO_CHARGES), 1);
}

static void test_use_splits_a_stack_and_merges_identical_items(void **) {
    TestPlayer *ann = item_fixture_open(target_level);
    player_add_variant(ann, "wand", 2);
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand");
    ASSERT_INVENTORY(ann->hero, "wand x1, wand:2 x1");
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand");
    ASSERT_INVENTORY(ann->hero, "wand:2 x2");
}

static void test_stack_is_not_split_in_a_full_inventory(void **) {
    TestPlayer *ann = item_fixture_open(target_level);
    Game *game = ann->fixture->game;
    player_add_variant(ann, "wand", 2);
    const ItemDefinition *torch = world_find_item(game->world, "torch");
    for (int i = 1; i < INVENTORY_MAX_STACKS; i++)
        inventory_add_stack(
            game, ann->hero,
            (ItemStack){item_registry_intern(game, torch, (ItemState){.remaining = i}), 1});
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand");
    assert_int_equal(player_count_messages(ann, NOTE_PACK_FULL), 1);
    assert_int_equal(ann->hero->record.inventory[0].count, 2);
    assert_int_equal(get_dummy_damage(ann), 0);
}

static void send_item_command(TestPlayer *player, CommandType type, const char *id) {
    player_send_command(player, player_make_item_command(player, type, id));
}

static void test_queued_commands_follow_the_item_through_its_changes(void **) {
    TestPlayer *ann = item_fixture_open(target_level);
    player_add_variant(ann, "wand:1", 1);
    player_add_variant(ann, "wand", 1);
    player_add_variant(ann, "rune", 1);
    player_press_keys(ann, ".");
    send_item_command(ann, COMMAND_USE_ITEM, "wand");
    send_item_command(ann, COMMAND_DROP, "wand");
    send_item_command(ann, COMMAND_USE_ITEM, "rune");
    send_item_command(ann, COMMAND_UNEQUIP, "sword");
    send_item_command(ann, COMMAND_UNEQUIP, "torch:99");
    assert_int_equal(ann->hero->turn.action_queue.count, 5);
    game_fixture_advance_time(ann->fixture, 1000);
    ASSERT_INVENTORY(ann->hero, "wand:1 x1, sword+2 x1, torch:97 x1");
    assert_string_equal(
        item_get_top_on_ground(ann->hero->creature.level, (Point){1, 0})->stack.item->id, "wand:2");
}

static void test_use_accepts_outdated_charges_but_drop_does_not(void **) {
    TestPlayer *ann = item_fixture_open(target_level);
    player_add_variant(ann, "wand:2", 1);
    player_run_item_command(ann, COMMAND_DROP, "wand");
    player_run_item_command(ann, COMMAND_USE_ITEM, "wand");
    ASSERT_INVENTORY(ann->hero, "wand:1 x1");
}

static void test_recharge_fills_the_emptiest_item_up_to_its_capacity(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    player_add_variant(ann, "wand:2", 1);
    player_add_variant(ann, "rod:0", 1);
    player_use_variant(ann, "crystal");
    ASSERT_INVENTORY(ann->hero, "wand:2 x1, rod:2 x1");
    player_use_variant(ann, "crystal");
    player_use_variant(ann, "crystal");
    ASSERT_INVENTORY(ann->hero, "wand x1, rod x1");
    player_use_variant(ann, "crystal");
    ASSERT_INVENTORY(ann->hero, "wand x1, rod x1, crystal x1");
    assert_int_equal(player_count_messages(ann, NOTE_NOTHING_TO_IMPROVE), 1);
}

static void test_light_burns_one_unit_per_turn_warns_and_goes_out(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    wait_turns(ann, 179);
    assert_int_equal(item_state_get_fuel(ann->hero), 21);
    assert_int_equal(player_count_messages(ann, NOTE_FUEL_LOW), 0);
    wait_turns(ann, 20);
    assert_int_equal(player_count_messages(ann, NOTE_FUEL_LOW), 2);
    assert_int_equal(player_get_visibility(ann, 7, 0), VISIBILITY_CLEAR);
    wait_turns(ann, 3);
    assert_int_equal(player_count_messages(ann, NOTE_FUEL_OUT), 1);
    assert_int_equal(player_get_visibility(ann, 4, 0), VISIBILITY_NONE);
    player_press_keys(ann, "L");
    assert_int_equal(player_count_messages(ann, NOTE_NO_FUEL), 1);
}

static void test_other_hero_sees_a_light_go_out(void **) {
    TestPlayer *ann = item_fixture_open("#@...............#\n");
    TestPlayer *bob = game_fixture_add_player_at(ann->fixture, "bob", 10, 0);
    player_use_variant(ann, "torch:1");
    assert_non_null(player_find_creature(bob, 1, 0));
    wait_turns(ann, 1);
    assert_null(player_find_creature(bob, 1, 0));
}

static void test_unlit_or_fuelless_light_burns_nothing(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    player_press_keys(ann, "L.....");
    assert_int_equal(item_state_get_fuel(ann->hero), 200);
    player_use_variant(ann, "sunstone");
    wait_turns(ann, 300);
    ASSERT_EQUIPPED(ann->hero, SLOT_LIGHT, "sunstone");
    ASSERT_INVENTORY(ann->hero, "torch x1");
}

static void test_waiting_for_a_round_or_being_paused_burns_nothing(void **) {
    TestPlayer *ann = item_fixture_open("#@b.#\n");
    TestPlayer *bob = game_fixture_add_player_at(ann->fixture, "bob", 3, 0);
    player_press_keys(bob, "a");
    player_press_keys(ann, "d");
    game_fixture_advance_time(ann->fixture, 2 * DEFAULT_TURN_TIMEOUT_MS);
    player_press_keys(bob, "a");
    int ann_fuel = item_state_get_fuel(ann->hero), bob_fuel = item_state_get_fuel(bob->hero);
    game_fixture_advance_time(ann->fixture, 2 * DEFAULT_TURN_TIMEOUT_MS);
    assert_true(ann->hero->turn.is_paused);
    wait_turns(bob, 3);
    assert_int_equal(item_state_get_fuel(ann->hero), ann_fuel);
    assert_in_range(item_state_get_fuel(bob->hero), bob_fuel - 4, bob_fuel - 3);
}

static void test_swapping_lights_never_gains_fuel(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    wait_turns(ann, 51);
    player_use_variant(ann, "torch");
    assert_int_equal(item_state_get_fuel(ann->hero), 199);
    ASSERT_INVENTORY(ann->hero, "torch:74 x1");
    player_run_item_command(ann, COMMAND_USE_ITEM, "torch:74");
    assert_int_equal(item_state_get_fuel(ann->hero), 147);
}

static void test_refuel_relights_only_the_named_light(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    player_use_variant(ann, "torch:0");
    assert_int_equal(player_get_visibility(ann, 7, 0), VISIBILITY_NONE);
    player_use_variant(ann, "oil");
    assert_int_equal(item_state_get_fuel(ann->hero), 49);
    assert_int_equal(player_get_visibility(ann, 7, 0), VISIBILITY_CLEAR);
    player_use_variant(ann, "torch:90");
    player_use_variant(ann, "oil");
    assert_int_equal(item_state_get_fuel(ann->hero), 199);
    player_use_variant(ann, "sunstone");
    player_use_variant(ann, "oil");
    assert_int_equal(player_count_items(ann, "oil"), 1);
}

static void test_enchant_improves_the_least_enchanted_equipment_up_to_its_limit(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    player_use_variant(ann, "sword+4");
    player_use_variant(ann, "ring+3");
    player_use_variant(ann, "rune");
    ASSERT_EQUIPPED(ann->hero, SLOT_RING, "ring+5");
    assert_int_equal(ann->hero->creature.stats[STAT_HEALTH], 150);
    player_use_variant(ann, "rune");
    ASSERT_EQUIPPED(ann->hero, SLOT_WEAPON, "sword+5");
    assert_int_equal(ann->hero->creature.stats[STAT_MELEE_DAMAGE], 5);
    player_use_variant(ann, "rune");
    assert_int_equal(player_count_items(ann, "rune"), 1);
}

static void test_burning_a_light_interns_at_most_one_variant_per_percent(void **) {
    TestPlayer *ann = item_fixture_open(corridor_level);
    wait_turns(ann, 200);
    player_use_variant(ann, "torch");
    wait_turns(ann, 200);
    assert_int_equal(ann->fixture->game->interned_items.count, ITEM_FUEL_STEPS);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wand_loses_one_charge_per_use_and_is_consumed_by_the_last),
        cmocka_unit_test(test_wand_without_target_keeps_its_charges),
        cmocka_unit_test(test_empty_item_is_kept_but_cannot_be_used),
        cmocka_unit_test(test_use_splits_a_stack_and_merges_identical_items),
        cmocka_unit_test(test_stack_is_not_split_in_a_full_inventory),
        cmocka_unit_test(test_queued_commands_follow_the_item_through_its_changes),
        cmocka_unit_test(test_use_accepts_outdated_charges_but_drop_does_not),
        cmocka_unit_test(test_recharge_fills_the_emptiest_item_up_to_its_capacity),
        cmocka_unit_test(test_light_burns_one_unit_per_turn_warns_and_goes_out),
        cmocka_unit_test(test_other_hero_sees_a_light_go_out),
        cmocka_unit_test(test_unlit_or_fuelless_light_burns_nothing),
        cmocka_unit_test(test_waiting_for_a_round_or_being_paused_burns_nothing),
        cmocka_unit_test(test_swapping_lights_never_gains_fuel),
        cmocka_unit_test(test_refuel_relights_only_the_named_light),
        cmocka_unit_test(test_enchant_improves_the_least_enchanted_equipment_up_to_its_limit),
        cmocka_unit_test(test_burning_a_light_interns_at_most_one_variant_per_percent),
    };
    return RUN_GAME_TESTS(tests);
}
