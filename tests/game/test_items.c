// Inventory, equipment and trading.
#include "game_fixture.h"

static void run_item_command(TestPlayer *player, CommandType type, const char *item_id, int count) {
    player_run_command(
        player,
        (Command){type, .item = world_find_item(player->fixture->world, item_id), .count = count});
}

static void fill_inventory(TestPlayer *player) {
    static ItemDefinition filler_items[INVENTORY_MAX_STACKS];
    for (int i = player->hero->record.inventory_count; i < INVENTORY_MAX_STACKS; i++)
        inventory_add_stack(player->fixture->game, player->hero, (ItemStack){&filler_items[i], 1});
}

static const char shop_level[] = "level|1|Shop\n"
                                 "#1@2.#\n"
                                 "legend|1|person|trader\n"
                                 "legend|2|item|antidote|2\n"
                                 "end\n";

static void test_spawned_items_are_picked_up_automatically_but_dropped_items_are_not(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    player_press_keys(ann, "d");
    assert_int_equal(player_count_items(ann, "antidote"), 2);
    run_item_command(ann, COMMAND_DROP, "antidote", 1);
    player_press_keys(ann, "da");
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    player_press_keys(ann, "g");
    assert_int_equal(player_count_items(ann, "antidote"), 2);
    assert_string_equal(player_get_explored_item(ann, 3, 0), "");
}

static void test_full_inventory_loses_no_items_or_gold(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    player_add_item(ann, "gold", 100);
    fill_inventory(ann);
    player_press_keys(ann, "d");
    assert_string_equal(player_get_explored_item(ann, 3, 0), "antidote");
    run_item_command(ann, COMMAND_UNEQUIP, "club", 0);
    assert_non_null(ann->hero->record.equipped[SLOT_WEAPON]);
    player_press_keys(ann, "aa");
    player_choose_option(ann, 1);
    player_choose_option(ann, 0);
    assert_int_equal(ann->hero->record.gold, 100);
}

static void test_equipping_swaps_with_inventory_and_applies_bonus(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    player_add_and_use_item(ann, "lantern");
    assert_int_equal(player_count_items(ann, "torch"), 1);
    assert_int_equal(player_count_items(ann, "lantern"), 0);

    player_add_and_use_item(ann, "ring_life");
    player_add_and_use_item(ann, "potion_heal");
    assert_int_equal(ann->hero->creature.health, 110);
    run_item_command(ann, COMMAND_DROP, "ring_life", 0);
    assert_int_equal(player_count_messages(ann, NOTE_STILL_WORN), 1);
    run_item_command(ann, COMMAND_UNEQUIP, "ring_life", 0);
    assert_int_equal(ann->hero->creature.health, 100);
}

static void test_item_not_carried_cannot_be_used_or_dropped(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    run_item_command(ann, COMMAND_USE_ITEM, "potion_heal", 0);
    run_item_command(ann, COMMAND_DROP, "gold", 5);
    assert_int_equal(player_count_messages(ann, NOTE_NOT_CARRIED), 2);
}

static void test_give_transfers_items_only_to_visible_hero(void **) {
    GameFixture *fixture = game_fixture_open("#@..#.#\n");
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = game_fixture_add_player_at(fixture, "bob", 3, 0);
    TestPlayer *cat = game_fixture_add_player_at(fixture, "cat", 5, 0);
    player_add_item(ann, "antidote", 3);
    Command give_command = {COMMAND_GIVE, .item = world_find_item(fixture->world, "antidote"),
                            .count = 2};
    give_command.target = cat->hero->creature.id;
    player_run_command(ann, give_command);
    give_command.target = bob->hero->creature.id;
    player_run_command(ann, give_command);
    player_run_command(ann, give_command); // count exceeds the remaining stack
    assert_int_equal(player_count_items(ann, "antidote"), 1);
    assert_int_equal(player_count_items(bob, "antidote"), 2);
    assert_int_equal(player_count_items(cat, "antidote"), 0);
}

static void test_shop_sells_at_full_price_and_buys_at_one_third(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    player_add_item(ann, "gold", 45);
    player_press_keys(ann, "a");
    player_choose_option(ann, 1);
    player_choose_option(ann, 0);
    player_choose_option(ann, 0);
    assert_int_equal(player_build_view(ann)->dialogue.speech.id, NOTE_TOO_DEAR);
    assert_int_equal(player_count_items(ann, "potion_heal"), 1);
    assert_int_equal(ann->hero->record.gold, 15);

    player_choose_option(ann, 1);
    player_choose_option(ann, 2);
    player_choose_option(ann, 0);
    assert_int_equal(player_count_items(ann, "potion_heal"), 0);
    assert_int_equal(ann->hero->record.gold, 25);
    player_press_keys(ann, "d");
    assert_int_equal(player_build_view(ann)->dialogue.speaker, MESSAGE_ID_NONE);
}

static void test_healer_restores_health_and_cures_poison(void **) {
    TestPlayer *ann = game_fixture_add_player(game_fixture_open(shop_level), "ann");
    ann->hero->creature.health = 5;
    const StatusDefinition *poison =
        catalog_find_status(&ann->fixture->world->definitions, "poison");
    creature_set_status_turns(&ann->hero->creature, poison, 9);
    player_press_keys(ann, "a");
    player_choose_option(ann, 0);
    assert_int_equal(ann->hero->creature.health, 100);
    assert_int_equal(creature_get_status_turns(&ann->hero->creature, poison), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_spawned_items_are_picked_up_automatically_but_dropped_items_are_not),
        cmocka_unit_test(test_full_inventory_loses_no_items_or_gold),
        cmocka_unit_test(test_equipping_swaps_with_inventory_and_applies_bonus),
        cmocka_unit_test(test_item_not_carried_cannot_be_used_or_dropped),
        cmocka_unit_test(test_give_transfers_items_only_to_visible_hero),
        cmocka_unit_test(test_shop_sells_at_full_price_and_buys_at_one_third),
        cmocka_unit_test(test_healer_restores_health_and_cures_poison),
    };
    return RUN_GAME_TESTS(tests);
}
