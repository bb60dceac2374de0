// Checks the built-in world's difficulty: a careful bot wins, and a reckless bot dies. With a seed
// count as its argument, prints the table in docs/rules.md instead of testing.
#include <stdio.h>

#include "base/count_of.h"
#include "base/int_math.h"
#include "bot.h"
#include "game_fixture.h"

static constexpr int MAX_BOT_STEPS = 20'000;
static constexpr int BOSS_DEPTH = 3;
static constexpr int TEST_SEED_COUNT = 3;

typedef struct {
    bool has_killed_boss; // before the first death
    bool has_died_before_boss;
    bool has_finished_quests;
    int rank, turn_count; // when the boss was killed
} PlaythroughResult;

typedef struct {
    TestPlayer *player;
    BalanceBot bot;
} BotPlayer;

static bool run_command(void *context, Command command) {
    static const MessageId rejection_messages[] = {
        NOTE_NO_WAY,        NOTE_NO_WAY_DOWN,  NOTE_NO_WAY_UP, NOTE_ALL_EXPLORED,    NOTE_NO_TARGET,
        NOTE_NO_CLEAR_LINE, NOTE_OUT_OF_RANGE, NOTE_BLOCKED,   NOTE_NO_RANGED_WEAPON};
    BotPlayer *bot_player = context;
    TestPlayer *player = bot_player->player;
    player->messages.count = 0;
    game_fixture_advance_time(player->fixture, ACTION_INTERVAL_MS);
    player_send_command(player, command);
    for (int step_count = 0; player->hero->turn.auto_action.type; step_count++) {
        assert_true(step_count < MAX_BOT_STEPS);
        if (player->hero->creature.level->has_npcs)
            bot_record_npcs(&bot_player->bot);
        game_fixture_advance_time(player->fixture, ACTION_INTERVAL_MS);
    }
    for (int i = 0; i < COUNT_OF(rejection_messages); i++)
        if (player_count_messages(player, rejection_messages[i]))
            return true;
    return false;
}

static const View *build_view(void *context) {
    return player_build_view(((BotPlayer *)context)->player);
}

static bool has_killed_boss(const TestPlayer *player) {
    const World *world = player->fixture->world;
    const Quest *quest = world_find_quest(world, "king");
    return player->hero->record.quests[quest - world->quests.items].stage_number >=
           quest->stages.count;
}

static bool has_finished_quests(TestPlayer *player) {
    int completed_count = 0;
    VEC_EACH (entry, player_build_view(player)->journal)
        completed_count += entry->task == MESSAGE_ID_NONE;
    return completed_count == player->fixture->world->quests.count;
}

static PlaythroughResult run_playthrough(const char *class_id, int seed, bool is_reckless) {
    GameFixture *fixture = game_fixture_open_builtin((uint64_t)seed);
    Time start_time_ms = fixture->now_ms;
    TestPlayer *player = game_fixture_add_player_as(fixture, "bot", class_id);
    BotPlayer bot_player = {player,
                            {{run_command, build_view, &bot_player},
                             .is_reckless = is_reckless,
                             .trip_depth = is_reckless ? BOSS_DEPTH : 1}};
    PlaythroughResult result = {};
    for (int i = 0; i < MAX_BOT_STEPS && !result.has_finished_quests; i++) {
        bot_run_step(&bot_player.bot);
        if (!result.has_killed_boss && !result.has_died_before_boss) {
            result = (PlaythroughResult){
                has_killed_boss(player), player->death_count > 0, false, player->hero->rank,
                (int)((fixture->now_ms - start_time_ms) / ACTION_INTERVAL_MS)};
        } else if (is_reckless) {
            break;
        }
        result.has_finished_quests = has_finished_quests(player);
    }
    bot_free(&bot_player.bot);
    return result;
}

typedef struct {
    int win_count, completion_count, reckless_death_count, rank_sum, turn_sum;
} ClassStatistics;

static ClassStatistics collect_statistics(const char *class_id, int seed_count) {
    ClassStatistics statistics = {};
    for (int seed = 1; seed <= seed_count; seed++) {
        PlaythroughResult careful_result = run_playthrough(class_id, seed, false);
        statistics.win_count += careful_result.has_killed_boss;
        statistics.completion_count += careful_result.has_finished_quests;
        statistics.rank_sum += careful_result.has_killed_boss ? careful_result.rank : 0;
        statistics.turn_sum += careful_result.has_killed_boss ? careful_result.turn_count : 0;
        statistics.reckless_death_count +=
            run_playthrough(class_id, seed, true).has_died_before_boss;
    }
    return statistics;
}

static const char *const class_ids[] = {"barbarian", "archer", "caster"};

static void test_careful_bot_wins_and_reckless_bot_dies(void **) {
    for (int i = 0; i < COUNT_OF(class_ids); i++) {
        ClassStatistics statistics = collect_statistics(class_ids[i], TEST_SEED_COUNT);
        assert_true(statistics.win_count * 2 > TEST_SEED_COUNT);
        assert_true(statistics.reckless_death_count * 2 > TEST_SEED_COUNT);
        assert_int_equal(statistics.completion_count, TEST_SEED_COUNT);
    }
}

// Returns a new careful bot's player once it has explored depth 1.
static const TestPlayer *explore_first_level(GameFixture *fixture, const char *name) {
    TestPlayer *player = game_fixture_add_player_as(fixture, name, "barbarian");
    BotPlayer bot_player = {player, {{run_command, build_view, &bot_player}, .trip_depth = 1}};
    for (int i = 0; i < MAX_BOT_STEPS && !bot_player.bot.is_returning; i++)
        bot_run_step(&bot_player.bot);
    assert_true(bot_player.bot.is_returning);
    bot_free(&bot_player.bot);
    return player;
}

static void test_newcomer_five_minutes_behind_gains_as_much_as_first_hero(void **) {
    int gold_sums[2] = {}, experience_sums[2] = {};
    for (int seed = 1; seed <= TEST_SEED_COUNT; seed++) {
        GameFixture *fixture = game_fixture_open_builtin((uint64_t)seed);
        Time newcomer_time_ms = fixture->now_ms + 5 * 60'000;
        for (int i = 0; i < 2; i++) {
            const HeroRecord *record =
                &explore_first_level(fixture, i ? "second" : "first")->hero->record;
            gold_sums[i] += record->gold;
            experience_sums[i] += record->experience;
            game_fixture_advance_time(fixture,
                                      (int)max_int64(newcomer_time_ms - fixture->now_ms, 0));
        }
    }
    assert_true(gold_sums[1] * 4 > gold_sums[0] * 3);
    assert_true(experience_sums[1] * 4 > experience_sums[0] * 3);
}

static int print_statistics(int seed_count) {
    puts("| Class | Careful: boss beaten, no death | Level, turns by then | Careful: every quest | "
         "Charging: dies first |\n|---|---|---|---|---|");
    for (int i = 0; i < COUNT_OF(class_ids); i++) {
        ClassStatistics statistics = collect_statistics(class_ids[i], seed_count);
        int win_count = max_int(statistics.win_count, 1);
        printf("| %s | %d | %.1f, %d | %d | %d |\n", class_ids[i], statistics.win_count,
               (double)statistics.rank_sum / win_count, statistics.turn_sum / win_count,
               statistics.completion_count, statistics.reckless_death_count);
    }
    return game_fixture_close(nullptr);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return print_statistics((int)strtol(argv[1], nullptr, 10));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_careful_bot_wins_and_reckless_bot_dies),
        cmocka_unit_test(test_newcomer_five_minutes_behind_gains_as_much_as_first_hero),
    };
    return RUN_GAME_TESTS(tests);
}
