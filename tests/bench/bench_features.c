// Measures each feature from input bytes to output frame, on small and large inputs, to find any
// that blocks the event loop. Then measures one action as the hero count, level area or monster
// count grows tenfold.
#include <stdio.h>

#include "bench_fixture.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_transfer.h"
#include "game/state/level.h"

static constexpr int SMALL_LEVEL_SIDE = 50;
static constexpr int LARGE_LEVEL_SIDE = 500;
static constexpr int STEP_COUNT = 3000;
static constexpr int BATTLE_HERO_COUNT = 30;

static void print_timing_row(BenchFixture *fixture, const char *label, int side) {
    IterationTiming timing = bench_fixture_reset_timing(fixture);
    printf("| %s", label);
    if (side)
        printf(", %d×%d level", side, side);
    printf(" | %.0f | %.0f | %zu |\n", timing.total_us / timing.iteration_count, timing.longest_us,
           timing.output_byte_count / (size_t)timing.iteration_count);
}

static void add_item(BenchPlayer *player, const char *item_id, int count) {
    inventory_add_stack(player->fixture->game, player->hero,
                        (ItemStack){world_find_item(player->fixture->world, item_id), count});
}

// Usually keeps the previous direction, and never moves into a wall.
static void take_random_step(BenchPlayer *player, bool is_line_mode) {
    static const char *const line_commands[] = {"n\r",  "e\r",  "s\r",  "w\r",
                                                "ne\r", "se\r", "sw\r", "nw\r"};
    Hero *hero = player->hero;
    Direction *direction = &hero->turn.auto_action.direction;
    hero->creature.health = hero->creature.stats[STAT_HEALTH];
    while (rng_roll_percent(&player->fixture->rng, 12) ||
           level_get_tile(hero->creature.level, point_step(hero->creature.position, *direction))
                   ->code == '#')
        *direction = (Direction)rng_roll_below(&player->fixture->rng, DIRECTION_COUNT);
    bench_player_send_input(player, is_line_mode ? line_commands[*direction]
                                                 : (char[]){"kljhunby"[*direction], '\0'});
}

static void measure_walking(const char *label, int columns, int rows) {
    BenchFixture *fixture = bench_fixture_open_rooms(LARGE_LEVEL_SIDE, 0);
    BenchPlayer *player = bench_fixture_add_player(
        fixture, 1, bench_fixture_pick_walkable_cell(fixture, 0), columns, rows);
    bench_fixture_reset_timing(fixture);
    for (int i = 0; i < STEP_COUNT; i++)
        take_random_step(player, rows == 0);
    print_timing_row(fixture, label, 0);
    bench_fixture_close(fixture);
}

static void run_input_to_completion(BenchPlayer *player, const char *bytes) {
    bench_player_send_input(player, bytes);
    bench_player_finish_auto_action(player);
}

static void measure_navigation(int side) {
    BenchFixture *fixture = bench_fixture_open_rooms(side, 0);
    BenchPlayer *player = bench_fixture_add_player(fixture, 1, (Point){1, 1}, 80, 24);
    print_timing_row(fixture, "Entering", side);
    for (int step_count = -1;
         step_count != player->hero->turn.auto_action.step_count || step_count > 0;) {
        run_input_to_completion(player, "o");
        step_count = player->hero->turn.auto_action.step_count;
    }
    print_timing_row(fixture, "Exploring all of it", side);

    BenchPlayer *second_player = bench_fixture_add_player(fixture, 1, (Point){1, 1}, 80, 24);
    add_item(second_player, "scroll_map", 1);
    bench_fixture_reset_timing(fixture);
    run_input_to_completion(second_player, "/use surveyor\r");
    print_timing_row(fixture, "A map scroll", side);
    run_input_to_completion(second_player, ">");
    print_timing_row(fixture, "Travel from corner to corner", side);
    bench_player_send_input(second_player, "m");
    for (int i = 0; i < 100; i++)
        bench_player_send_input(second_player, "h");
    print_timing_row(fixture, "The map screen", side);

    BenchPlayer *third_player = bench_fixture_add_player(fixture, 1, (Point){1, 1}, 80, 0);
    bench_player_send_input(player, "/invite bot3\r");
    run_input_to_completion(third_player, "accept\r");
    bench_player_send_input(player, "/copymap\r");
    bench_fixture_reset_timing(fixture);
    run_input_to_completion(third_player, "accept\r");
    print_timing_row(fixture, "Copying a map", side);
    run_input_to_completion(third_player, "map\r");
    bench_player_send_input(third_player, "travel stairs\r");
    bench_player_finish_auto_action(third_player);
    print_timing_row(fixture, "Line mode's map and travel", side);
    bench_fixture_close(fixture);
}

static void measure_resizing(void) {
    BenchFixture *fixture = bench_fixture_open(nullptr);
    BenchPlayer *player = bench_fixture_add_player(fixture, 0, (Point){20, 8}, 80, 24);
    bench_fixture_reset_timing(fixture);
    for (int i = 0; i < 200; i++)
        bench_player_resize(player, 80 + i * 7 % 320, 24 + i * 5 % 126);
    print_timing_row(fixture, "Resizing, up to 400×150", 0);
    bench_fixture_close(fixture);
}

static void measure_level_generation(void) {
    BenchFixture *fixture = bench_fixture_open(nullptr);
    BenchPlayer *player = bench_fixture_add_player(
        fixture, 3, fixture->game->level_cache.levels.items[3]->stairs_down, 80, 24);
    IterationTiming stairs_timing = {};
    for (int i = 0; i < 100; i++) {
        Level *level = player->hero->creature.level;
        level_transfer_enter(fixture->game, player->hero, level, level->stairs_down);
        bench_player_send_input(player, "");
        fixture->timing = stairs_timing;
        bench_player_send_input(player, ">");
        stairs_timing = fixture->timing;
    }
    print_timing_row(fixture, "Stairs onto a level not yet generated", 0);
    bench_fixture_close(fixture);
}

static void measure_battle(void) {
    Buffer level_text = {};
    for (int y = 0; y < 12; y++)
        buffer_append_text(&level_text,
                           y % 3 ? "....................\n" : "O.O.O.O.O.O.O.O.O.O.\n");
    BenchFixture *fixture = bench_fixture_open(buffer_get_text(&level_text));
    buffer_free(&level_text);
    for (int i = 0; i < BATTLE_HERO_COUNT; i++)
        bench_fixture_add_player(fixture, 1, bench_fixture_pick_walkable_cell(fixture, 0), 80, 24);
    bench_fixture_reset_timing(fixture);
    for (int i = 0; i < STEP_COUNT; i++)
        take_random_step(fixture->players.items[i % BATTLE_HERO_COUNT], false);
    print_timing_row(fixture, "30 heroes fighting 40 monsters", 0);
    VEC_EACH (player, fixture->players) {
        add_item(*player, "bomb", 1);
        bench_player_send_input(*player, "/use blasting\r");
        bench_player_send_input(*player, "\r");
    }
    print_timing_row(fixture, "Explosions among them", 0);
    bench_fixture_close(fixture);
}

static void measure_scaling(int hero_count, int side, int monster_count) {
    BenchFixture *fixture = bench_fixture_open_rooms(side, monster_count);
    for (int i = 0; i < hero_count; i++)
        bench_fixture_add_player(fixture, 1, bench_fixture_pick_walkable_cell(fixture, 0), 80, 24);
    bench_fixture_reset_timing(fixture);
    for (int i = 0; i < 10 * STEP_COUNT; i++)
        take_random_step(fixture->players.items[i % hero_count], false);
    IterationTiming timing = bench_fixture_reset_timing(fixture);
    printf("| %d | %d×%d | %d | %.1f |\n", hero_count, side, side, monster_count,
           timing.total_us / timing.iteration_count);
    bench_fixture_close(fixture);
}

// Distributes the heroes over the built-in world's levels and their instances, as the load
// benchmark does.
static BenchFixture *open_populated_world(int hero_count) {
    BenchFixture *fixture = bench_fixture_open(nullptr);
    for (int i = 0; i < hero_count; i++)
        bench_fixture_add_player(fixture, i % 4, bench_fixture_pick_walkable_cell(fixture, i % 4),
                                 80, 24);
    bench_fixture_reset_timing(fixture);
    return fixture;
}

static void measure_populated_world(int hero_count) {
    BenchFixture *fixture = open_populated_world(hero_count);
    for (int i = 0; i < 20 * hero_count; i++)
        take_random_step(fixture->players.items[i % hero_count], false);
    IterationTiming timing = bench_fixture_reset_timing(fixture);
    printf("| %d | built-in | | %.1f |\n", hero_count, timing.total_us / timing.iteration_count);
    bench_fixture_close(fixture);
}

static void measure_chat(void) {
    BenchFixture *fixture = open_populated_world(10'000);
    bench_fixture_advance_time(fixture, 2000);
    bench_fixture_reset_timing(fixture);
    bench_player_send_input(fixture->players.items[0], "/shout Is anyone else down here?\r");
    bench_fixture_advance_time(fixture, 700);
    print_timing_row(fixture, "A shout to 10,000", 0);
    for (int i = 0; i < 100; i++)
        bench_player_send_input(fixture->players.items[i], "/tell bot9999 hello\r/who\r");
    print_timing_row(fixture, "/tell and /who among 10,000", 0);
    bench_fixture_close(fixture);
}

int main(void) {
    puts("| Feature | Mean µs per iteration | Longest µs | Bytes per iteration |\n"
         "|---|---|---|---|");
    measure_walking("A step at 80×24", 80, 24);
    measure_walking("A step at 300×100", 300, 100);
    measure_walking("A step in line mode", 80, 0);
    measure_resizing();
    measure_level_generation();
    measure_battle();
    measure_navigation(SMALL_LEVEL_SIDE);
    measure_navigation(LARGE_LEVEL_SIDE);
    measure_navigation(LEVEL_MAX_SIDE);
    measure_chat();

    puts("\n| Heroes | Level | Monsters | µs per action |\n|---|---|---|---|");
    measure_scaling(20, 300, 50);
    measure_scaling(200, 300, 50);
    measure_scaling(20, 950, 50);
    measure_scaling(20, 300, 500);
    measure_scaling(200, 950, 500);
    measure_populated_world(1000);
    measure_populated_world(10'000);
    return 0;
}
