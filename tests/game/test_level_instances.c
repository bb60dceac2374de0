// Instances of a crowded level, and broadcasts to many heroes.
#include "game_fixture.h"

#include <stdio.h>

#include "game/api/restore.h"
#include "game/rules/level_instances.h"
#include "game/rules/respawn.h"
#include "game/social/broadcast.h"

static const char square_level[] =
    "##########\n#@.......#\n#........#\n#........#\n#........#\n#........#\n"
    "#........#\n#........#\n#........#\n#........#\n#........#\n##########\n";

static const char vault_level[] = "level|1|Vault\n#@112"
                                  ".........................................."
                                  "..........................................#\n"
                                  "legend|1|gold|25|0\nlegend|2|item|relic|1\nend\n";

static GameFixture *open_crowded_level(const char *level_text, int hero_count) {
    GameFixture *fixture = game_fixture_open(level_text);
    for (int i = 0; i < hero_count; i++) {
        char name[16];
        snprintf(name, sizeof name, "h%d", i);
        game_fixture_add_player(fixture, name);
    }
    return fixture;
}

static GameFixture *open_crowded_square(int hero_count) {
    return open_crowded_level(square_level, hero_count);
}

static Level *get_player_level(const GameFixture *fixture, int player_index) {
    return fixture->players.items[player_index]->hero->creature.level;
}

static void commit_save_batch(GameFixture *fixture) {
    game_on_batch_encoded(fixture->game);
    game_on_batch_committed(fixture->game, fixture->game->dirty.batch_sequence);
}

static void test_no_instance_is_created_up_to_online_threshold(void **) {
    GameFixture *fixture = open_crowded_square(INSTANCE_ONLINE_THRESHOLD);
    assert_int_equal(get_player_level(fixture, 0)->heroes.count, INSTANCE_ONLINE_THRESHOLD);
    assert_int_equal(get_player_level(fixture, 0)->instances.count, 0);
}

static void test_new_heroes_fill_instances_in_order(void **) {
    GameFixture *fixture =
        open_crowded_square(INSTANCE_ONLINE_THRESHOLD + INSTANCE_MIN_CAPACITY + 1);
    const Level *first_instance = get_player_level(fixture, INSTANCE_ONLINE_THRESHOLD);
    assert_int_equal(first_instance->instance_number, 1);
    assert_int_equal(first_instance->heroes.count, INSTANCE_MIN_CAPACITY);
    assert_int_equal(first_instance->layout_hash, get_player_level(fixture, 0)->layout_hash);
    TestPlayer *last_player = fixture->players.items[fixture->players.count - 1];
    assert_int_equal(last_player->hero->creature.level->instance_number, 2);
    assert_int_equal(player_build_view(last_player)->creatures.count, 0);
    assert_int_equal(player_count_messages(last_player, NOTE_CROWDED), 1);

    player_disconnect(fixture->players.items[INSTANCE_ONLINE_THRESHOLD]);
    player_disconnect(last_player);
    assert_int_equal(game_fixture_add_player(fixture, "h72")->hero->creature.level->instance_number,
                     2);
}

static void test_party_shares_instance_and_hero_can_join_another(void **) {
    GameFixture *fixture = open_crowded_square(INSTANCE_ONLINE_THRESHOLD + INSTANCE_MIN_CAPACITY);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    TestPlayer *bob = fixture->players.items[0];
    player_press_keys(bob, "dd");
    int explored_count = player_count_explored_cells(bob);
    player_form_party(ann, bob);
    assert_ptr_equal(bob->hero->creature.level, ann->hero->creature.level);
    assert_true(player_count_explored_cells(bob) >= explored_count);
    player_disconnect(bob);
    commit_save_batch(fixture);

    TestPlayer *cat = fixture->players.items[1];
    player_send_command(cat, (Command){COMMAND_JOIN, .folded_name = "ann"});
    assert_ptr_equal(cat->hero->creature.level, ann->hero->creature.level);
    player_send_command(cat, (Command){COMMAND_JOIN, .folded_name = "h2"});
    assert_int_equal(player_count_messages(cat, NOTE_NOBODY_TO_JOIN), 1);

    player_form_party(fixture->players.items[2], ann);
    player_add_and_use_item(ann, "recall");
    assert_int_equal(ann->hero->creature.level->instance_number, 0);
}

static void test_dropped_items_move_to_base_level_when_instance_closes(void **) {
    GameFixture *fixture = open_crowded_square(INSTANCE_ONLINE_THRESHOLD);
    Level *base_level = get_player_level(fixture, 0);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_add_item(ann, "lantern", 2);
    player_run_command(ann,
                       (Command){COMMAND_DROP, .item = world_find_item(fixture->world, "lantern")});
    player_disconnect(ann);
    commit_save_batch(fixture);
    assert_int_equal(base_level->instances.count, 1);

    game_fixture_advance_time(fixture, 60'000);
    game_advance_time(fixture->game, fixture->now_ms);
    commit_save_batch(fixture);
    assert_true(base_level->sectors[0].is_dirty);
    assert_int_equal(base_level->instances.count, 0);
    assert_int_equal(item_get_top_on_ground(base_level, (Point){1, 1})->stack.count, 2);
}

static void commit_before_and_after_delay(GameFixture *fixture, int delay_ms) {
    commit_save_batch(fixture);
    game_fixture_advance_time(fixture, delay_ms);
    game_advance_time(fixture->game, fixture->now_ms);
    commit_save_batch(fixture);
}

// Returns a fixture in which a hero has picked up the gold at (2, 0) in an instance, dropped a
// lantern there, and disconnected.
static GameFixture *open_with_looted_instance(void) {
    GameFixture *fixture = open_crowded_level(vault_level, INSTANCE_ONLINE_THRESHOLD);
    TestPlayer *ann = game_fixture_add_player(fixture, "ann");
    player_press_keys(ann, "d");
    assert_int_equal(ann->hero->record.gold, 25);
    player_add_item(ann, "lantern", 1);
    player_run_command(ann,
                       (Command){COMMAND_DROP, .item = world_find_item(fixture->world, "lantern")});
    player_disconnect(ann);
    return fixture;
}

static void test_instance_stays_stocked_after_hero_drops_move(void **) {
    GameFixture *fixture = open_with_looted_instance();
    commit_before_and_after_delay(fixture, 60'000);
    assert_string_equal(
        item_get_top_on_ground(get_player_level(fixture, 0), (Point){2, 0})->stack.item->id,
        "lantern");

    const Level *instance = game_fixture_add_player(fixture, "bob")->hero->creature.level;
    assert_int_equal(instance->instance_number, 1);
    assert_null(item_get_top_on_ground(instance, (Point){2, 0}));
    assert_non_null(item_get_top_on_ground(instance, (Point){3, 0}));
    assert_non_null(item_get_top_on_ground(instance, (Point){4, 0}));
}

static void test_leaving_an_instance_does_not_respawn_its_treasure_early(void **) {
    GameFixture *fixture = open_with_looted_instance();
    for (int i = 0; i < 3; i++)
        commit_before_and_after_delay(fixture, 60'000);
    const Level *instance = game_fixture_add_player(fixture, "bob")->hero->creature.level;
    assert_int_equal(instance->instance_number, 1);
    assert_null(item_get_top_on_ground(instance, (Point){2, 0}));
}

static void test_closing_instance_moves_monster_drops_but_not_stock(void **) {
    GameFixture *fixture = open_with_looted_instance();
    Level *base_level = get_player_level(fixture, 0);
    ground_item_drop(fixture->game, base_level->instances.items[0],
                     (GroundItem){{3, 0}, .stack = item_make_gold_stack(fixture->game, 7)});
    commit_before_and_after_delay(fixture, ITEM_RESPAWN_DELAY_MS);
    assert_int_equal(base_level->instances.count, 0);
    assert_int_equal(item_get_top_on_ground(base_level, (Point){3, 0})->stack.count, 25 + 7);
    assert_int_equal(item_get_top_on_ground(base_level, (Point){4, 0})->stack.count, 1);
}

static void test_batched_shout_reaches_each_hero_once_despite_disconnects(void **) {
    GameFixture *fixture = open_crowded_square(3 * BROADCAST_BATCH_SIZE);
    TestPlayer **players = fixture->players.items;
    int last_index = fixture->players.count - 1;
    player_send_command(players[last_index], (Command){COMMAND_SHOUT, .text = "hello"});
    assert_int_equal(player_count_messages(players[last_index], NOTE_SHOUT), 1);
    assert_int_equal(player_count_messages(players[last_index - 1], NOTE_SHOUT), 0);
    player_disconnect(players[0]);
    player_disconnect(players[last_index]);
    commit_save_batch(fixture);
    game_fixture_advance_time(fixture, 5);
    VEC_EACH (player, fixture->players)
        assert_int_equal(player_count_messages(*player, NOTE_SHOUT), 1);
}

static void test_shout_is_rejected_when_broadcast_queue_is_full(void **) {
    GameFixture *fixture = open_crowded_square(2 * BROADCAST_BATCH_SIZE);
    for (int i = 0; i <= MAX_PENDING_BROADCASTS; i++) {
        player_send_command(fixture->players.items[i], (Command){COMMAND_SHOUT, .text = "hello"});
        assert_int_equal(player_count_messages(fixture->players.items[i], NOTE_SLOW_DOWN),
                         i == MAX_PENDING_BROADCASTS);
    }
    game_fixture_advance_time(fixture, 100);
    VEC_EACH (player, fixture->players)
        assert_int_equal(player_count_messages(*player, NOTE_SHOUT), MAX_PENDING_BROADCASTS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_instance_is_created_up_to_online_threshold),
        cmocka_unit_test(test_new_heroes_fill_instances_in_order),
        cmocka_unit_test(test_party_shares_instance_and_hero_can_join_another),
        cmocka_unit_test(test_dropped_items_move_to_base_level_when_instance_closes),
        cmocka_unit_test(test_instance_stays_stocked_after_hero_drops_move),
        cmocka_unit_test(test_leaving_an_instance_does_not_respawn_its_treasure_early),
        cmocka_unit_test(test_closing_instance_moves_monster_drops_but_not_stock),
        cmocka_unit_test(test_batched_shout_reaches_each_hero_once_despite_disconnects),
        cmocka_unit_test(test_shout_is_rejected_when_broadcast_queue_is_full),
    };
    return RUN_GAME_TESTS(tests);
}
