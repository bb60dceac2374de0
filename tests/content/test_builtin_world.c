#include "world_fixture.h"

static int load_builtin_world(void **state) {
    *state = world_fixture_load_builtin();
    return 0;
}

static int free_world(void **state) {
    world_loader_free_world(*state);
    return 0;
}

static void test_builtin_world_keeps_ids_that_level_files_use(void **state) {
    const World *world = *state;
    for (const char *code = "#.+'~<>,"; *code; code++)
        assert_int_equal(world->definitions.tiles[(int)*code].appearance.glyph, *code);
    assert_int_equal(world->definitions.tiles['?'].disguise_code, '#');
    assert_int_equal(world_find_monster(world, "rat")->appearance.glyph, 'r');
    assert_int_equal(world_find_monster(world, "goblin")->appearance.glyph, 'g');
    world_loader_free_world(
        world_fixture_load_levels("swL12\nlegend|1|item|antidote|1\nlegend|2|item|ring_life|1"));
    assert_int_equal(world_find_item(world, "torch")->stat_bonuses[STAT_LIGHT], 6);
    assert_int_equal(world_find_item(world, "lantern")->stat_bonuses[STAT_LIGHT], 8);
}

static void test_every_class_starts_with_a_torch_and_a_usable_skill(void **state) {
    const World *world = *state;
    VEC_EACH (class, world->definitions.classes) {
        int torch_count = 0;
        VEC_EACH (stack, class->starting_items)
            torch_count += stack->item == world_find_item(world, "torch");
        assert_int_equal(torch_count, 1);
        assert_true(class->skills[0].minimum_rank == 1 &&
                    class->skills[0].ability.targeting != TARGETING_NONE);
        for (int i = 0; i < class->skill_count; i++)
            assert_true(class->skills[i].branch &&
                        class->skills[i].mana_cost <= class->base_stats[STAT_MANA]);
    }
}

static void test_village_has_no_monsters_and_starts_the_main_quest(void **state) {
    const World *world = *state;
    const LevelTemplate *village = &world->levels.items[0];
    assert_true(village->depth == 0 && village->has_daylight && village->quest);
    VEC_EACH (spawn, village->spawns)
        assert_null(spawn->monster);
}

static void test_every_walkable_cell_is_reachable(void **state) {
    const World *world = *state;
    PathSearch *paths = path_search_new();
    VEC_EACH (template, world->levels) {
        world_fixture_flood_level(world, template, true, paths);
        for (int i = 0; i < template->width * template->height; i++) {
            Point cell = {i % template->width, i / template->width};
            if (world->definitions.tiles[template->tiles[i]].is_walkable &&
                path_search_get_cost(paths, cell) < 0)
                fail_msg("level %d: %d,%d is unreachable", template->depth, cell.x, cell.y);
        }
        world_fixture_flood_level(world, template, false, paths);
        assert_true(path_search_get_cost(paths, world_fixture_find_stairs(world, template, 1)) > 0);
        if (template->depth > 0)
            assert_true(
                path_search_get_cost(paths, world_fixture_find_stairs(world, template, -1)) >= 0);
    }
    path_search_free(paths);
}

static bool matches_spawn(const SpawnDefinition *spawn, const SpawnDefinition *expected) {
    if (expected->marker)
        return spawn->marker && strcmp(spawn->marker, expected->marker) == 0;
    return spawn->monster == expected->monster && spawn->npc == expected->npc &&
           spawn->item == expected->item;
}

// Counts only the spawns that are reachable without finding a secret.
static int count_reachable_spawns(const World *world, SpawnDefinition expected) {
    PathSearch *paths = path_search_new();
    int count = 0;
    VEC_EACH (template, world->levels) {
        world_fixture_flood_level(world, template, false, paths);
        VEC_EACH (spawn, template->spawns)
            count += matches_spawn(spawn, &expected) &&
                     path_search_get_cost(paths, spawn->position) >= 0;
    }
    path_search_free(paths);
    return count;
}

static int count_blood_tiles(const World *world, int depth) {
    const LevelTemplate *template = &world->levels.items[depth];
    assert_int_equal(template->depth, depth);
    int count = 0;
    for (int i = 0; i < template->width * template->height; i++)
        count += world->definitions.tiles[template->tiles[i]].is_blood;
    return count;
}

static bool is_completable(const World *world, const Quest *quest, const QuestStage *stage) {
    if (stage->npc && count_reachable_spawns(world, (SpawnDefinition){.npc = stage->npc}) != 1)
        return false;
    switch (stage->goal) {
    case GOAL_ENTER:
        return count_reachable_spawns(world, (SpawnDefinition){.marker = stage->marker}) > 0;
    case GOAL_BLOOD:
        return count_blood_tiles(world, stage->depth) >= stage->count;
    case GOAL_DESCEND:
        return world->is_endless;
    case GOAL_KILL:
        return count_reachable_spawns(world, (SpawnDefinition){.monster = stage->monster}) >=
               stage->count;
    case GOAL_FETCH:
    case GOAL_DELIVER:
        return count_reachable_spawns(world, (SpawnDefinition){.item = stage->item}) +
                   (quest->delivery_item == stage->item) >=
               stage->count;
    case GOAL_TALK:
    case GOAL_CONDITION:
        return true;
    }
    return false;
}

static void test_every_quest_is_completable_and_every_goal_is_used(void **state) {
    const World *world = *state;
    unsigned goals = 0;
    VEC_EACH (quest, world->quests) {
        if (quest->giver)
            assert_int_equal(count_reachable_spawns(world, (SpawnDefinition){.npc = quest->giver}),
                             1);
        else
            assert_ptr_equal(quest, world->levels.items[0].quest);
        VEC_EACH (stage, quest->stages) {
            goals |= 1U << stage->goal;
            if (!is_completable(world, quest, stage))
                fail_msg("stage cannot be completed: %s",
                         world_fixture_get_text(world, "en", stage->task));
        }
    }
    assert_int_equal(goals, (1U << (GOAL_TALK + 1)) - 1);
}

static void test_every_monster_can_spawn(void **state) {
    const World *world = *state;
    VEC_EACH (monster, world->monsters) {
        if (!monster->spawn_weight &&
            !count_reachable_spawns(world, (SpawnDefinition){.monster = monster}))
            fail_msg("no level has a %s", monster->id);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_builtin_world_keeps_ids_that_level_files_use),
        cmocka_unit_test(test_every_class_starts_with_a_torch_and_a_usable_skill),
        cmocka_unit_test(test_village_has_no_monsters_and_starts_the_main_quest),
        cmocka_unit_test(test_every_walkable_cell_is_reachable),
        cmocka_unit_test(test_every_quest_is_completable_and_every_goal_is_used),
        cmocka_unit_test(test_every_monster_can_spawn),
    };
    return cmocka_run_group_tests(tests, load_builtin_world, free_world);
}
