// Trades, which exchange both sides or nothing.
#include "game/state/item_query.h"
#include "social_fixture.h"

static const char market_level[] = "#@..........+....d#\n";

static void add_to_trade(TestPlayer *player, const TestPlayer *partner, const char *item_id,
                         int count) {
    player_send_command(player, (Command){COMMAND_TRADE,
                                          .item = world_find_item(player->fixture->world, item_id),
                                          .count = count, .target = partner->hero->creature.id});
}

static void confirm_trade(TestPlayer *player, const TestPlayer *partner) {
    player_send_named_command(player, COMMAND_ACCEPT, partner->hero->folded_name);
}

// Ann has 100 gold, and Bob has three antidotes.
static TestGroup open_market(void) {
    TestGroup group = OPEN_STRANGERS(market_level, {10, 0}, {11, 0}, {9, 0});
    player_add_item(group.ann, "gold", 100);
    player_add_item(group.bob, "antidote", 3);
    return group;
}

// Ann offers 30 gold, and Bob two antidotes.
static TestGroup open_trade(void) {
    TestGroup group = open_market();
    add_to_trade(group.ann, group.bob, "gold", 30);
    add_to_trade(group.bob, group.ann, "antidote", 2);
    return group;
}

static void confirm_both_sides(const TestGroup *group) {
    confirm_trade(group->ann, group->bob);
    confirm_trade(group->bob, group->ann);
}

static void assert_nothing_exchanged(const TestGroup *group) {
    assert_int_equal(player_count_items(group->ann, "antidote"), 0);
    assert_int_equal(group->bob->hero->record.gold, 0);
}

// The test world has fewer items than an inventory has slots, so this repeats one stack.
static void fill_inventory(TestPlayer *player) {
    HeroRecord *record = &player->hero->record;
    while (record->inventory_count < INVENTORY_MAX_STACKS)
        record->inventory[record->inventory_count++] =
            (ItemStack){world_find_item(player->fixture->world, "bomb"), 1};
}

static void test_both_sides_are_exchanged_on_second_confirmation(void **) {
    TestGroup group = open_trade();
    confirm_trade(group.ann, group.bob);
    confirm_trade(group.ann, group.bob);
    assert_nothing_exchanged(&group);
    assert_int_equal(player_count_messages(group.bob, NOTE_THEY_CONFIRM_TRADE), 1);

    confirm_trade(group.bob, group.ann);
    confirm_both_sides(&group);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_DONE), 1);
    assert_int_equal(group.ann->hero->record.gold, 70);
    assert_int_equal(group.bob->hero->record.gold, 30);
    assert_int_equal(player_count_items(group.ann, "antidote"), 2);
    assert_int_equal(player_count_items(group.bob, "antidote"), 1);
}

static void test_one_side_may_be_empty(void **) {
    TestGroup group = open_market();
    add_to_trade(group.ann, group.bob, "gold", 30);
    confirm_both_sides(&group);
    assert_int_equal(group.bob->hero->record.gold, 30);
}

static void test_change_to_either_side_resets_confirmations(void **) {
    TestGroup group = open_trade();
    confirm_trade(group.ann, group.bob);
    add_to_trade(group.bob, group.ann, "antidote", 1);
    confirm_trade(group.bob, group.ann);
    assert_nothing_exchanged(&group);
    add_to_trade(group.bob, group.ann, "antidote", 0);
    confirm_trade(group.ann, group.bob);
    assert_nothing_exchanged(&group);
    confirm_trade(group.bob, group.ann);
    assert_int_equal(player_count_items(group.ann, "antidote"), 3);
}

static void test_side_cannot_exceed_carried_count(void **) {
    TestGroup group = open_trade();
    add_to_trade(group.bob, group.ann, "antidote", 2);
    assert_int_equal(player_count_messages(group.bob, NOTE_NOT_ENOUGH), 1);
    confirm_both_sides(&group);
    assert_int_equal(player_count_items(group.ann, "antidote"), 2);
}

static void test_trade_fails_if_offered_item_was_dropped(void **) {
    TestGroup group = open_trade();
    confirm_trade(group.bob, group.ann);
    player_run_command(group.bob,
                       (Command){COMMAND_DROP,
                                 .item = world_find_item(group.fixture->world, "antidote"),
                                 .count = 2});
    confirm_trade(group.ann, group.bob);
    assert_nothing_exchanged(&group);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_FAILED), 1);
    assert_int_equal(player_count_messages(group.bob, NOTE_TRADE_FAILED), 1);
}

static void test_restarting_trade_with_smaller_side_clears_partner_side(void **) {
    TestGroup group = open_trade();
    player_send_named_command(group.bob, COMMAND_DECLINE, "ann");
    add_to_trade(group.bob, group.ann, "antidote", 1);
    confirm_both_sides(&group);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_CANCELLED), 1);
    assert_int_equal(group.ann->hero->record.gold, 100);
}

static void test_trade_fails_if_inventory_is_full(void **) {
    TestGroup group = open_trade();
    fill_inventory(group.ann);
    confirm_both_sides(&group);
    assert_nothing_exchanged(&group);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_FAILED), 1);
}

static void test_full_inventories_can_exchange_whole_stacks(void **) {
    TestGroup group = open_market();
    player_add_item(group.ann, "lantern", 1);
    fill_inventory(group.ann);
    fill_inventory(group.bob);
    add_to_trade(group.ann, group.bob, "lantern", 1);
    add_to_trade(group.bob, group.ann, "antidote", 0);
    confirm_both_sides(&group);
    assert_int_equal(player_count_items(group.ann, "antidote"), 3);
    assert_int_equal(player_count_items(group.bob, "lantern"), 1);
}

static void test_trade_fails_if_gold_would_overflow(void **) {
    TestGroup group = open_trade();
    player_add_item(group.bob, "gold", MAX_STACK_COUNT - 29);
    confirm_both_sides(&group);
    assert_int_equal(group.ann->hero->record.gold, 100);
}

static void test_disconnect_cancels_trade(void **) {
    TestGroup group = open_trade();
    confirm_trade(group.bob, group.ann);
    player_disconnect(group.bob);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_CANCELLED), 1);
    group.bob = game_fixture_add_player(group.fixture, "bob");
    confirm_both_sides(&group);
    assert_nothing_exchanged(&group);
}

static void test_trade_requires_line_of_sight(void **) {
    TestGroup group = open_trade();
    confirm_trade(group.bob, group.ann);
    player_press_keys(group.bob, "dddc");
    confirm_trade(group.ann, group.bob);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_NOT_NOW), 1);
    assert_nothing_exchanged(&group);
}

static void test_trade_is_rejected_during_fight(void **) {
    TestGroup group = open_trade();
    player_press_keys(group.bob, "dd");
    confirm_both_sides(&group);
    assert_int_equal(player_count_messages(group.ann, NOTE_TRADE_NOT_NOW), 1);
    assert_nothing_exchanged(&group);
}

static void test_trade_with_third_hero_cancels_first_trade(void **) {
    TestGroup group = open_trade();
    add_to_trade(group.ann, group.cat, "gold", 100);
    assert_int_equal(player_count_messages(group.bob, NOTE_TRADE_CANCELLED), 1);
    confirm_both_sides(&group);
    assert_nothing_exchanged(&group);
}

static void test_invalid_offer_to_third_hero_keeps_first_trade(void **) {
    TestGroup group = open_trade();
    add_to_trade(group.ann, group.cat, "lantern", 1);
    confirm_both_sides(&group);
    assert_int_equal(group.bob->hero->record.gold, 30);
}

static void test_expired_trade_does_not_carry_over(void **) {
    TestGroup group = open_trade();
    game_fixture_advance_time(group.fixture, 5 * 60'000);
    add_to_trade(group.ann, group.bob, "gold", 5);
    confirm_both_sides(&group);
    assert_int_equal(group.bob->hero->record.gold, 5);
    assert_int_equal(player_count_items(group.ann, "antidote"), 0);
}

static void test_ignored_hero_cannot_offer_or_cancel_trade_visibly(void **) {
    TestGroup group = open_market();
    player_send_named_command(group.bob, COMMAND_IGNORE, "ann");
    int message_count = group.bob->messages.count;
    add_to_trade(group.ann, group.bob, "gold", 30);
    confirm_trade(group.ann, group.bob);
    player_send_named_command(group.ann, COMMAND_DECLINE, "bob");
    assert_int_equal(group.bob->messages.count, message_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_both_sides_are_exchanged_on_second_confirmation),
        cmocka_unit_test(test_one_side_may_be_empty),
        cmocka_unit_test(test_change_to_either_side_resets_confirmations),
        cmocka_unit_test(test_side_cannot_exceed_carried_count),
        cmocka_unit_test(test_trade_fails_if_offered_item_was_dropped),
        cmocka_unit_test(test_restarting_trade_with_smaller_side_clears_partner_side),
        cmocka_unit_test(test_trade_fails_if_inventory_is_full),
        cmocka_unit_test(test_full_inventories_can_exchange_whole_stacks),
        cmocka_unit_test(test_trade_fails_if_gold_would_overflow),
        cmocka_unit_test(test_disconnect_cancels_trade),
        cmocka_unit_test(test_trade_requires_line_of_sight),
        cmocka_unit_test(test_trade_is_rejected_during_fight),
        cmocka_unit_test(test_trade_with_third_hero_cancels_first_trade),
        cmocka_unit_test(test_invalid_offer_to_third_hero_keeps_first_trade),
        cmocka_unit_test(test_expired_trade_does_not_carry_over),
        cmocka_unit_test(test_ignored_hero_cannot_offer_or_cancel_trade_visibly),
    };
    return RUN_GAME_TESTS(tests);
}
