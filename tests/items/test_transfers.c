// Where items get their state, and that they keep it when they change owner.
#include "game/rules/hero_stats.h"
#include "game/rules/item_generation.h"
#include "item_fixture.h"

#define LEGEND_LEVEL(grid, legend) "level|1|Test\n" grid "\nlegend|1|" legend "\nend\n"

static constexpr int SEED_COUNT = 12;
static const char shop_level[] = LEGEND_LEVEL("#1@#", "person|smith");

static void choose_reply(TestPlayer *player, MessageId text_id) {
    const DialogueView *dialogue = &player_build_view(player)->dialogue;
    int index = 0;
    while (index < dialogue->choices.count && dialogue->choices.items[index].text.id != text_id)
        index++;
    assert_true(index < dialogue->choices.count);
    player_choose_option(player, index);
}

static void test_rolls_respect_limits_slots_and_depths(void **) {
    Game *game = item_fixture_open("@")->fixture->game;
    const ItemDefinition *axe = world_find_item(game->world, "rare_axe");
    const ItemDefinition *rod = world_find_item(game->world, "rod");
    Rng rng = {1};
    unsigned enchantment_mask = 0, charge_mask = 0;
    int affix_count = 0;
    for (int i = 0; i < 1000; i++) {
        int depth = 1 + i % 10;
        const ItemDefinition *item = item_roll_variant(game, axe, depth, &rng);
        enchantment_mask |= 1U << item->state.enchantment;
        affix_count += item->affix != nullptr;
        if (item->affix)
            assert_string_equal(item->affix->id, depth <= 5 ? "flaming" : depth <= 9 ? "deep" : "");
        charge_mask |= 1U << item_get_remaining(item_roll_variant(game, rod, depth, &rng));
    }
    assert_int_equal(enchantment_mask, 0b1111);
    assert_int_equal(charge_mask, 0b11110);
    assert_in_range(affix_count, 400, 500);
}

static void test_item_without_roll_keys_consumes_no_random_numbers(void **) {
    Game *game = item_fixture_open("@")->fixture->game;
    Rng rng = {1};
    VEC_EACH (item, game->world->definitions.items)
        if (strcmp(item->id, "rare_axe") != 0 && strcmp(item->id, "rod") != 0)
            assert_ptr_equal(item_roll_variant(game, item, 1, &rng), item);
    assert_int_equal(rng.state, 1);
}

// Returns how many of the seeds give an axe with state. Asserts that each seed is repeatable.
static int count_rolled_axes(const char *level_text, const char *keys) {
    int rolled_count = 0;
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        char *inventories[2];
        for (int i = 0; i < 2; i++) {
            TestPlayer *ann = item_fixture_open_with_seed(level_text, seed);
            player_press_keys(ann, keys);
            assert_int_equal(player_count_items(ann, "rare_axe"), 1);
            inventories[i] = alloc_string(item_fixture_list_inventory(ann->hero));
        }
        assert_string_equal(inventories[0], inventories[1]);
        rolled_count += !strstr(inventories[0], "rare_axe x1");
        free(inventories[0]);
        free(inventories[1]);
    }
    return rolled_count;
}

static void test_spawns_and_drops_roll_deterministically_unless_exact(void **) {
    assert_in_range(count_rolled_axes(LEGEND_LEVEL("#@1#", "item|rare_axe"), "d"), 1,
                    SEED_COUNT - 1);
    assert_in_range(count_rolled_axes("#@h#\n", "dd"), 1, SEED_COUNT - 1);
    assert_in_range(count_rolled_axes("#@&#\n", "dg"), 1, SEED_COUNT - 1);
    assert_int_equal(count_rolled_axes(LEGEND_LEVEL("#@1#", "item|rare_axe+0"), "d"), 0);
}

static void test_exact_spawn_stacks_with_identical_item_and_respawns(void **) {
    TestPlayer *ann = item_fixture_open(LEGEND_LEVEL("#@1#", "item|Sword+2:flaming|2"));
    player_add_variant(ann, "sword+2:flaming", 1);
    player_add_variant(ann, "sword+2", 1);
    player_press_keys(ann, "d");
    ASSERT_INVENTORY(ann->hero, "sword+2:flaming x3, sword+2 x1");
    assert_true(level_find_spawn(ann->hero->creature.level, (Point){2, 0})->respawn_deadline_ms);
}

static void test_kit_and_drop_name_exact_variants(void **) {
    TestPlayer *ann = item_fixture_open("#@h.#\n");
    player_press_keys(ann, "dd");
    assert_non_null(strstr(item_fixture_list_inventory(ann->hero), "wand:1 x1"));
    TestPlayer *bob = game_fixture_add_player_as(ann->fixture, "bob", "veteran");
    assert_ptr_equal(bob->hero->record.equipped[SLOT_WEAPON],
                     item_registry_restore(ann->fixture->game, "sword+1"));
    ASSERT_INVENTORY(bob->hero, "sword+1 x1, wand:2 x1");
}

static void test_state_survives_dropping_giving_and_death(void **) {
    TestPlayer *ann = item_fixture_open("#@..#\n");
    TestPlayer *bob = game_fixture_add_player_at(ann->fixture, "bob", 3, 0);
    player_add_variant(ann, "wand:1", 1);
    player_add_variant(ann, "wand:2", 1);
    player_run_item_command(ann, COMMAND_DROP, "wand:1");
    player_run_item_command(ann, COMMAND_DROP, "wand:2");
    assert_string_equal(player_get_explored_item(bob, 1, 0), "wand");
    player_press_keys(ann, "g");
    Command give = player_make_item_command(ann, COMMAND_GIVE, "wand:1");
    give.target = bob->hero->creature.id;
    player_run_command(ann, give);
    hero_die(ann->fixture->game, bob->hero, nullptr);
    ASSERT_INVENTORY(ann->hero, "wand:2 x1");
    ASSERT_INVENTORY(bob->hero, "wand:1 x1");
}

static void trade_item(TestPlayer *giver, TestPlayer *receiver, const char *id, bool uses_it) {
    Command offer = player_make_item_command(giver, COMMAND_TRADE, id);
    offer.target = receiver->hero->creature.id;
    player_run_command(giver, offer);
    player_send_named_command(receiver, COMMAND_ACCEPT, giver->hero->folded_name);
    if (uses_it)
        player_run_item_command(giver, COMMAND_USE_ITEM, id);
    player_send_named_command(giver, COMMAND_ACCEPT, receiver->hero->folded_name);
}

static void test_trade_delivers_exactly_the_offered_state_or_fails(void **) {
    TestPlayer *ann = item_fixture_open("#@..#\n");
    TestPlayer *bob = game_fixture_add_player_at(ann->fixture, "bob", 3, 0);
    player_add_variant(ann, "rod", 1);
    trade_item(ann, bob, "rod", true);
    assert_int_equal(player_count_messages(bob, NOTE_TRADE_FAILED), 1);
    trade_item(ann, bob, "rod:3", false);
    ASSERT_INVENTORY(ann->hero, "");
    ASSERT_INVENTORY(bob->hero, "rod:3 x1");
}

static void test_thief_steals_any_variant_and_drops_it_unchanged(void **) {
    TestPlayer *ann = item_fixture_open("#@t#\n");
    player_add_variant(ann, "sword+2:flaming", 1);
    player_press_keys(ann, "...");
    ASSERT_INVENTORY(ann->hero, "");
    player_press_keys(ann, "ddg");
    ASSERT_INVENTORY(ann->hero, "sword+2:flaming x1");
}

static void test_shop_prices_and_delivers_variants(void **) {
    TestPlayer *ann = item_fixture_open(shop_level);
    player_add_variant(ann, "gold", 150);
    player_press_keys(ann, "a");
    choose_reply(ann, NOTE_CHOICE_BUY);
    player_choose_option(ann, 1);
    ASSERT_INVENTORY(ann->hero, "sword+2 x1");
    assert_int_equal(ann->hero->record.gold, 0);

    player_add_variant(ann, "sword+2:flaming", 1);
    player_add_variant(ann, "torch:50", 1);
    choose_reply(ann, NOTE_CHOICE_BACK);
    choose_reply(ann, NOTE_CHOICE_SELL);
    player_choose_option(ann, 1);
    player_choose_option(ann, 1);
    ASSERT_INVENTORY(ann->hero, "sword+2 x1");
    assert_int_equal(ann->hero->record.gold, 210 / 3 + 30 / 3);
}

static const ItemDefinition *get_rolled_ware(TestPlayer *player) {
    player_press_keys(player, ".a");
    choose_reply(player, NOTE_CHOICE_BUY);
    return player_build_view(player)->dialogue.choices.items[2].item;
}

static void test_shop_stock_changes_only_with_the_heros_depth(void **) {
    TestPlayer *ann = item_fixture_open(shop_level);
    const ItemDefinition *first_ware = get_rolled_ware(ann);
    int change_count = 0;
    for (int depth = 2; depth < 10; depth++) {
        ann->hero->record.max_depth = depth;
        const ItemDefinition *ware = get_rolled_ware(ann);
        assert_ptr_equal(get_rolled_ware(ann), ware);
        change_count += ware != first_ware;
    }
    assert_true(change_count > 0);
}

static void test_conditions_take_and_give_handle_variants(void **) {
    TestPlayer *ann = item_fixture_open(shop_level);
    player_use_variant(ann, "sword+1");
    player_add_variant(ann, "wand:1", 1);
    player_add_variant(ann, "wand:2", 2);
    player_press_keys(ann, "a");
    choose_reply(ann, world_find_npc(ann->fixture->world, "smith")->topics.items->question);
    ASSERT_INVENTORY(ann->hero, "sword x1, wand:2 x1, sword-1 x1");
}

static void test_quest_accepts_items_in_any_state(void **) {
    TestPlayer *ann = item_fixture_open(shop_level);
    player_add_variant(ann, "wand:2", 1);
    player_add_variant(ann, "wand", 1);
    player_press_keys(ann, "a");
    choose_reply(ann, NOTE_CHOICE_QUEST);
    choose_reply(ann, NOTE_CHOICE_ACCEPT);
    player_press_keys(ann, "a");
    ASSERT_INVENTORY(ann->hero, "wand:1 x1");
}

static void test_lock_accepts_key_in_any_state(void **) {
    TestPlayer *ann = item_fixture_open("#@+.#\n");
    player_add_variant(ann, "wand:2", 1);
    player_press_keys(ann, "dd");
    ASSERT_POSITION(ann->hero, 2, 0);
    ASSERT_INVENTORY(ann->hero, "");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rolls_respect_limits_slots_and_depths),
        cmocka_unit_test(test_item_without_roll_keys_consumes_no_random_numbers),
        cmocka_unit_test(test_spawns_and_drops_roll_deterministically_unless_exact),
        cmocka_unit_test(test_exact_spawn_stacks_with_identical_item_and_respawns),
        cmocka_unit_test(test_kit_and_drop_name_exact_variants),
        cmocka_unit_test(test_state_survives_dropping_giving_and_death),
        cmocka_unit_test(test_trade_delivers_exactly_the_offered_state_or_fails),
        cmocka_unit_test(test_thief_steals_any_variant_and_drops_it_unchanged),
        cmocka_unit_test(test_shop_prices_and_delivers_variants),
        cmocka_unit_test(test_shop_stock_changes_only_with_the_heros_depth),
        cmocka_unit_test(test_conditions_take_and_give_handle_variants),
        cmocka_unit_test(test_quest_accepts_items_in_any_state),
        cmocka_unit_test(test_lock_accepts_key_in_any_state),
    };
    return RUN_GAME_TESTS(tests);
}
