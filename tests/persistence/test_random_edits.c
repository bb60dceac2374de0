// Property test: heroes play while the world is edited at random, reloaded and reverted. The test
// tracks their expected state by content id, and compares the game with it after each reload.
#include <stdio.h>

#include "cmocka_include.h"
#include "database_fixture.h"
#include "game/actions/skill_actions.h"
#include "game/rules/ground_items.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/rules/quest_progression.h"
#include "game/rules/respawn.h"
#include "game/rules/skill_learning.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/level.h"
#include "game/state/quest_query.h"
#include "game/turns/turn_scheduler.h"
#include "world_model.h"

static constexpr int SEED_COUNT = 3;
static constexpr int RELOAD_COUNT = 25;
static constexpr int MAX_EDITS_PER_RELOAD = 12;
static constexpr int HERO_COUNT = 3;
static constexpr int GENERATED_DEPTH = 2;
static constexpr int MAX_CELL_COUNT = 16'384;

// A TileMap cell holds one of these, or FIRST_TILE plus a tile's number. A removed tile may load as
// its substitute, so its cells become ANY_TILE.
enum { UNEXPLORED, ANY_TILE, FIRST_TILE };
typedef uint8_t TileMap[MAX_CELL_COUNT];

typedef struct {
    bool is_started, is_finished;
    int stage_number, event_count;
    unsigned completed_stage_mask; // one bit per stage number
} ExpectedQuest;

typedef struct {
    ExpectedQuest quests[MODEL_OWNER_COUNT];
    unsigned skill_mask;                  // one bit per skill number
    TileMap maps[MODEL_LAYOUT_COUNT + 1]; // by layout, then the generated level
} ExpectedHero;

typedef struct {
    Rng rng;
    DatabaseFixture fixture;
    WorldModel model;
    ExpectedHero heroes[HERO_COUNT];
    int item_counts[MODEL_RECORDS_PER_KIND]; // carried or dropped
    TileMap terrain;                         // of the generated level
    bool is_passable[MAX_CELL_COUNT];
} PropertyRun;

static int get_cell_count(const Level *level) {
    return level->level_template->width * level->level_template->height;
}

static Point get_cell(const Level *level, int index) {
    return (Point){index % level->level_template->width, index / level->level_template->width};
}

static uint8_t encode_tile(const PropertyRun *run, TileCode code) {
    return code ? (uint8_t)(FIRST_TILE + world_model_find_tile(&run->model, code)) : UNEXPLORED;
}

static bool is_removed_tile(const PropertyRun *run, int tile) {
    return tile >= FIRST_TILE && !run->model.is_present[RECORD_TILE][tile - FIRST_TILE];
}

// If `should_compare`, compares the hero's explored maps with the expected ones. Otherwise records
// them as expected.
static void compare_or_record_maps(PropertyRun *run, Hero *hero, bool should_compare) {
    VEC_EACH (entry, run->fixture.game->level_cache.levels) {
        const Level *level = *entry;
        int layout_index = level->level_template->depth == GENERATED_DEPTH
                               ? MODEL_LAYOUT_COUNT
                               : world_model_get_layout(&run->model);
        uint8_t *expected = run->heroes[hero->id - 1].maps[layout_index];
        ExploredMap *explored_map = hero_ensure_explored_map(hero, level->layout_hash);
        explored_map_unpack(explored_map, level->level_template->width,
                            level->level_template->height);
        for (int i = 0; i < get_cell_count(level); i++) {
            uint8_t actual =
                encode_tile(run, explored_map_get_tile(explored_map, get_cell(level, i)));
            if (is_removed_tile(run, expected[i]))
                expected[i] = ANY_TILE;
            if (expected[i] == ANY_TILE)
                assert_int_not_equal(actual, UNEXPLORED);
            else if (should_compare)
                assert_int_equal(actual, expected[i]);
            else
                expected[i] = actual;
        }
    }
}

static void check_terrain(const PropertyRun *run) {
    const Level *level = level_cache_find(run->fixture.game, GENERATED_DEPTH);
    for (int i = 0; i < get_cell_count(level); i++) {
        if (!is_removed_tile(run, run->terrain[i]))
            assert_int_equal(encode_tile(run, level->tiles[i]), run->terrain[i]);
        assert_int_equal(level_is_tile_passable(level_get_tile(level, get_cell(level, i))),
                         run->is_passable[i]);
    }
}

static int count_rewards(const Hero *hero, const Quest *quest) {
    return item_count_carried(hero, quest->reward_item);
}

static ExpectedQuest *get_expected_quest(PropertyRun *run, const Hero *hero, const Quest *quest) {
    return &run->heroes[hero->id - 1].quests[world_model_parse_number(quest->id)];
}

static void check_quest(PropertyRun *run, const Hero *hero, const Quest *quest) {
    const Game *game = run->fixture.game;
    const ExpectedQuest *expected = get_expected_quest(run, hero, quest);
    assert_int_equal(quest_is_available(game, hero, quest), !expected->is_started);
    assert_int_equal(count_rewards(hero, quest), expected->is_finished);
    const QuestStage *stage = quest_get_current_stage(game, hero, quest);
    if (expected->is_finished) {
        assert_true(quest_is_complete(game, hero, quest));
    } else if (expected->is_started &&
               run->model.is_present[RECORD_STAGE][expected->stage_number]) {
        assert_non_null(stage);
        assert_int_equal(world_model_parse_number(stage->id), expected->stage_number);
        assert_int_equal(quest_get_stage_progress(game, hero, quest), expected->event_count);
    }
}

// Records the hero's quest progress as expected. Checks that each finished quest was rewarded once,
// and that no completed stage becomes current again.
static void record_quests(PropertyRun *run, const Hero *hero, bool has_killed) {
    const Game *game = run->fixture.game;
    VEC_EACH (quest, game->world->quests) {
        ExpectedQuest *expected = get_expected_quest(run, hero, quest);
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        if (has_killed && expected->is_started && expected->event_count == 1)
            expected->completed_stage_mask |= 1U << expected->stage_number;
        expected->is_started = !quest_is_available(game, hero, quest);
        expected->is_finished = quest_is_complete(game, hero, quest);
        assert_int_equal(count_rewards(hero, quest), expected->is_finished);
        if (stage) {
            expected->stage_number = world_model_parse_number(stage->id);
            expected->event_count = quest_get_stage_progress(game, hero, quest);
            assert_false(expected->completed_stage_mask >> expected->stage_number & 1);
        }
    }
}

static void check_skills(const PropertyRun *run, const Hero *hero) {
    for (int i = 0; i < hero->record.class->skill_count; i++) {
        int number = world_model_parse_number(hero->record.class->skills[i].id);
        assert_int_equal(skill_is_known(hero, i),
                         run->heroes[hero->id - 1].skill_mask >> number & 1);
    }
}

static void count_stack(ItemStack stack, int *counts) {
    if (stack.item->id[0] == 'i')
        counts[world_model_parse_number(stack.item->id)] += stack.count;
}

static void count_drops(const Level *level, int *counts) {
    for (int i = 0; level && i < level->sector_count; i++)
        VEC_EACH (ground_item, level->sectors[i].ground_items)
            if (ground_item->is_hero_drop)
                count_stack(ground_item->stack, counts);
}

// Heroes are loaded but not saved, so an inactive hero keeps its record from an older world.
static void check_loaded_state(PropertyRun *run) {
    Game *game = run->fixture.game;
    int item_counts[MODEL_RECORDS_PER_KIND] = {};
    for (int id = 1; id <= HERO_COUNT; id++) {
        Hero *hero = db_fixture_load_hero(&run->fixture, id);
        VEC_EACH (quest, game->world->quests)
            check_quest(run, hero, quest);
        check_skills(run, hero);
        compare_or_record_maps(run, hero, true);
        for (int i = 0; i < hero->record.inventory_count; i++)
            count_stack(hero->record.inventory[i], item_counts);
        game_discard_hero(game, hero);
    }
    VEC_EACH (level, game->level_cache.levels) {
        count_drops(*level, item_counts);
        VEC_EACH (instance, (*level)->instances)
            count_drops(*instance, item_counts);
    }
    assert_memory_equal(item_counts, run->item_counts, sizeof item_counts);
    check_terrain(run);
}

static void teleport_hero(PropertyRun *run, Hero *hero) {
    Game *game = run->fixture.game;
    Level *level = level_cache_find(game, rng_roll_range(&run->rng, 1, GENERATED_DEPTH));
    if (rng_roll_percent(&run->rng, 30)) {
        bool is_new = level->instances.count == 0;
        level = instance_find_or_create(game, level, 1);
        if (is_new) {
            respawn_populate_level(game, level);
            dirty_mark_new_level(game, level);
        }
    }
    level_transfer_enter(game, hero, level,
                         get_cell(level, rng_roll_below(&run->rng, get_cell_count(level))));
}

static void give_and_drop_item(PropertyRun *run, Hero *hero) {
    Game *game = run->fixture.game;
    const Definitions *definitions = &game->world->definitions;
    ItemStack stack = {
        &definitions->items.items[rng_roll_below(&run->rng, definitions->items.count)], 1};
    if (stack.item->id[0] != 'i')
        return;
    inventory_add_stack(game, hero, stack);
    ground_item_drop(game, hero->creature.level,
                     (GroundItem){hero->creature.position, stack, .is_hero_drop = true});
    run->item_counts[world_model_parse_number(stack.item->id)] += 2;
}

static void play_hero(PropertyRun *run, Hero *hero) {
    Game *game = run->fixture.game;
    record_quests(run, hero, false);
    teleport_hero(run, hero);
    give_and_drop_item(run, hero);

    int skill_index = rng_roll_below(&run->rng, CLASS_MAX_SKILLS);
    skill_action_learn(game, hero, &(Command){.index = skill_index});
    if (skill_is_known(hero, skill_index))
        run->heroes[hero->id - 1].skill_mask |=
            1U << world_model_parse_number(hero->record.class->skills[skill_index].id);

    VEC_EACH (quest, game->world->quests)
        if (quest_is_available(game, hero, quest) && rng_roll_percent(&run->rng, 20))
            quest_start(game, hero, quest);
    record_quests(run, hero, false);
    quest_count_kill(game, hero, world_find_monster(game->world, "rat"));
    record_quests(run, hero, true);
    turn_finish_step(game);
    // The hero's light may have added to the maps of others.
    VEC_EACH (online, game->heroes.online)
        compare_or_record_maps(run, *online, false);
}

static void start_run(PropertyRun *run) {
    run->model = world_model_create(&run->rng);
    run->fixture = db_fixture_create(nullptr);
    db_fixture_start_game(&run->fixture, world_model_load(&run->model));
    const Level *level = level_cache_get_or_generate(run->fixture.game, GENERATED_DEPTH);
    assert_in_range(get_cell_count(level), 1, MAX_CELL_COUNT);
    for (int i = 0; i < get_cell_count(level); i++) {
        run->terrain[i] = encode_tile(run, level->tiles[i]);
        run->is_passable[i] = level_is_tile_passable(level_get_tile(level, get_cell(level, i)));
    }
    VEC_EACH (class, run->fixture.world->definitions.classes) {
        Hero *hero = db_fixture_sign_up(&run->fixture, class->id, class->id);
        hero_gain_experience(run->fixture.game, hero, hero_get_rank_threshold(CLASS_MAX_SKILLS));
        play_hero(run, hero);
    }
    db_fixture_commit(&run->fixture);
}

static void test_random_edits_lose_and_duplicate_nothing(void **state) {
    PropertyRun *run = NEW(PropertyRun);
    run->rng = *(const Rng *)*state;
    start_run(run);
    VEC(WorldModel) history = {};
    for (int reload = 0; reload < RELOAD_COUNT; reload++) {
        if (history.count && rng_roll_percent(&run->rng, 30)) {
            run->model = history.items[--history.count];
        } else {
            VEC_PUSH(history, run->model);
            for (int remaining_count = rng_roll_range(&run->rng, 1, MAX_EDITS_PER_RELOAD);
                 remaining_count > 0; remaining_count--)
                world_model_edit(&run->model, &run->rng);
        }
        db_fixture_start_game(&run->fixture, world_model_load(&run->model));
        if (rng_roll_percent(&run->rng, 20)) // a crash before the first commit
            db_fixture_start_game(&run->fixture, nullptr);
        check_loaded_state(run);
        for (int id = 1; id <= HERO_COUNT; id++)
            if (rng_roll_percent(&run->rng, 60))
                play_hero(run, db_fixture_enter_hero(&run->fixture, id));
        db_fixture_commit(&run->fixture);
    }
    VEC_FREE(history);
    db_fixture_free(&run->fixture);
    free(run);
}

int main(void) {
    struct CMUnitTest tests[SEED_COUNT];
    Rng seeds[SEED_COUNT];
    char names[SEED_COUNT][64];
    for (int i = 0; i < SEED_COUNT; i++) {
        seeds[i] = (Rng){(uint64_t)i + 1};
        snprintf(names[i], sizeof names[i], "test_random_edits_lose_and_duplicate_nothing, seed %d",
                 i + 1);
        tests[i] = (struct CMUnitTest){names[i], test_random_edits_lose_and_duplicate_nothing,
                                       .initial_state = &seeds[i]};
    }
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
