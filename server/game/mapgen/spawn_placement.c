// Places the monsters, items and gold of a generated level.
#include "game/mapgen/generator_internal.h"

static constexpr IntRange PACK_FOLLOWER_COUNT = {2, 3};
static constexpr int PACK_SPREAD = 2;
static constexpr int GROUP_SPREAD = 3;
static constexpr int MAX_GOLD_SCALING_DEPTH = 100;

void generator_add_spawn(GeneratorState *generator, SpawnDefinition spawn) {
    generator->has_spawn[generator_cell_to_index(generator, spawn.position)] = true;
    VEC_PUSH(generator->level_template.spawns, spawn);
}

static bool can_place_spawn(const GeneratorState *generator, const SpawnDefinition *spawn) {
    return generator_is_floor(generator, spawn->position) &&
           !generator->has_spawn[generator_cell_to_index(generator, spawn->position)] &&
           (!spawn->monster ||
            point_count_steps(spawn->position, generator->level_template.start_position) >=
                SAFE_DISTANCE);
}

// Places a copy of `spawn` within `spread` cells of its position, or anywhere if `spread` is 0.
// Returns whether it found a free cell, which it stores in `*cell` unless that is null.
static bool try_place_spawn(GeneratorState *generator, SpawnDefinition spawn, int spread,
                            Point *cell) {
    Point low = {spawn.position.x - spread, spawn.position.y - spread};
    Point high = {spawn.position.x + spread, spawn.position.y + spread};
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++) {
        spawn.position = spread ? generator_roll_cell_between(generator, low, high)
                                : generator_roll_cell(generator);
        if (!can_place_spawn(generator, &spawn))
            continue;
        generator_add_spawn(generator, spawn);
        if (cell)
            *cell = spawn.position;
        return true;
    }
    return false;
}

static void place_monster(GeneratorState *generator, const MonsterDefinition *monster) {
    SpawnDefinition spawn = {.type = SPAWN_MONSTER, .monster = monster, .amount = {1, 1}};
    if (!monster || !try_place_spawn(generator, spawn, 0, &spawn.position) ||
        !(monster->traits & TRAIT_PACK))
        return;
    for (int i = random_roll_range(&generator->rng, PACK_FOLLOWER_COUNT); i > 0; i--)
        try_place_spawn(generator, spawn, PACK_SPREAD, nullptr);
}

// The other members surround the first.
static void place_group(GeneratorState *generator, const MonsterGroup *group) {
    SpawnDefinition spawn = {.type = SPAWN_MONSTER, .amount = {1, 1}};
    bool has_leader = false;
    for (int index = 0; group && index < group->members.count; index++) {
        spawn.monster = group->members.items[index].monster;
        for (int i = generator_roll_count(generator, group->members.items[index].count); i > 0;
             i--) {
            if (has_leader)
                try_place_spawn(generator, spawn, GROUP_SPREAD, nullptr);
            else
                has_leader = try_place_spawn(generator, spawn, 0, &spawn.position);
        }
    }
}

static void place_item(GeneratorState *generator, const ItemDefinition *item, IntRange amount) {
    if (item)
        try_place_spawn(generator,
                        (SpawnDefinition){.type = SPAWN_ITEM, .item = item, .amount = amount}, 0,
                        nullptr);
}

static IntRange get_gold_amount(const GeneratorState *generator) {
    int gold = 10 + 4 * min_int(generator->level_template.depth, MAX_GOLD_SCALING_DEPTH);
    return generator->region->gold.high ? generator->region->gold : (IntRange){gold, 2 * gold};
}

void generator_place_spawns(GeneratorState *generator) {
    const Region *region = generator->region;
    for (int i = generator_roll_draw_count(generator, &region->groups); i > 0; i--)
        place_group(generator, generator_draw_entry(generator, &region->groups));
    for (int i = generator_roll_draw_count(generator, &region->monsters); i > 0; i--)
        place_monster(generator, generator_draw_entry(generator, &region->monsters));
    for (int i = generator_roll_draw_count(generator, &region->items); i > 0; i--)
        place_item(generator, generator_draw_entry(generator, &region->items), (IntRange){1, 1});
    for (int i = generator_roll_count(generator, region->gold_count); i > 0; i--)
        place_item(generator, &generator->world->definitions.items.items[ITEM_GOLD],
                   get_gold_amount(generator));
}
