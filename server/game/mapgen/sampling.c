// Random choices of cells, tiles and table entries.
#include <limits.h>

#include "game/mapgen/generator_internal.h"

static constexpr int MAX_OPEN_AREA_ATTEMPTS = 200;

// The bits of a cell's score in generator_find_open_area(), in order of importance.
enum { SCORE_OPEN = 1, SCORE_FLOOR = 2, SCORE_SAFE = 4, SCORE_USABLE = 8, SCORE_MAX = 15 };

Point generator_roll_cell_between(GeneratorState *generator, Point low, Point high) {
    int x = rng_roll_range(&generator->rng, low.x, high.x);
    return (Point){x, rng_roll_range(&generator->rng, low.y, high.y)};
}

Point generator_roll_cell(GeneratorState *generator) {
    return generator_roll_cell_between(generator, (Point){1, 1},
                                       (Point){generator->width - 2, generator->height - 2});
}

int generator_roll_count(GeneratorState *generator, IntRange range) {
    return range.low == range.high ? range.low : random_roll_range(&generator->rng, range);
}

int generator_roll_draw_count(GeneratorState *generator, const WeightedTable *table) {
    return table->entries.count > 0 ? generator_roll_count(generator, table->count) : 0;
}

// Weighted reservoir sampling, which restarts at each entry that is nearer to the level's depth.
const void *generator_draw_entry(GeneratorState *generator, const WeightedTable *table) {
    int depth = generator->level_template.depth;
    int min_distance = table->uses_nearest_depth ? INT_MAX : 0;
    int total_weight = 0;
    const void *chosen = nullptr;
    VEC_EACH (entry, table->entries) {
        int distance = abs(depth - clamp_int(depth, entry->depths.low, entry->depths.high));
        if (distance > min_distance)
            continue;
        total_weight = entry->weight + (distance == min_distance ? total_weight : 0);
        min_distance = distance;
        if (rng_roll_below(&generator->rng, total_weight) < entry->weight)
            chosen = entry->definition;
    }
    return chosen;
}

TileCode generator_pick_tile(GeneratorState *generator, const TileList *tiles) {
    TileCode chosen = 0;
    for (int i = 0; i < tiles->count; i++)
        if (rng_roll_below(&generator->rng, i + 1) == 0)
            chosen = tiles->items[i];
    return chosen;
}

static bool is_near_monster(const GeneratorState *generator, Point cell) {
    VEC_EACH (spawn, generator->level_template.spawns)
        if (spawn->monster && point_count_steps(spawn->position, cell) < SAFE_DISTANCE)
            return true;
    return false;
}

static int score_cell(const GeneratorState *generator, Point cell, bool avoids_monsters) {
    if (!generator_is_editable(generator, cell) ||
        generator_get_tile_definition(generator, cell)->depth_delta)
        return 0;
    int score = SCORE_USABLE;
    if (!avoids_monsters || !is_near_monster(generator, cell))
        score |= SCORE_SAFE;
    if (!generator_is_floor(generator, cell))
        return score;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        if (!generator_is_floor(generator, point_step(cell, direction)))
            return score | SCORE_FLOOR;
    return score | SCORE_FLOOR | SCORE_OPEN;
}

Point generator_find_open_area(GeneratorState *generator, bool avoids_monsters) {
    Point best = {};
    int best_score = 0;
    // The margins of vaults leave usable cells, so the loop ends.
    for (int attempt = 0;
         best_score == 0 || (attempt < MAX_OPEN_AREA_ATTEMPTS && best_score < SCORE_MAX);
         attempt++) {
        Point cell = generator_roll_cell(generator);
        int score = score_cell(generator, cell, avoids_monsters);
        if (score > best_score) {
            best = cell;
            best_score = score;
        }
    }
    return best;
}
