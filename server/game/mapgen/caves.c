// Generates caves with a cellular automaton.
#include "game/mapgen/generator_internal.h"

static constexpr int AUTOMATON_STEP_PAIRS = 2;

// A cell becomes wall if at least five cells of its 3x3 neighbourhood are wall.
static void apply_automaton_step(const GeneratorState *generator, const bool *is_wall, bool *next) {
    int width = generator->width;
    for (int y = 1; y < generator->height - 1; y++) {
        int column_sums[3] = {};
        for (int x = 0; x < width; x++) {
            int i = y * width + x;
            column_sums[x % 3] = is_wall[i - width] + is_wall[i] + is_wall[i + width];
            if (x >= 2)
                next[i - 1] = column_sums[0] + column_sums[1] + column_sums[2] >= 5;
        }
    }
}

void generator_carve_caves(GeneratorState *generator) {
    bool *is_wall = NEW_ARRAY(bool, generator->cell_count);
    bool *scratch = NEW_ARRAY(bool, generator->cell_count);
    int wall_percent =
        generator_roll_count(generator, generator->region->parameters.caves.wall_percent);
    for (int i = 0; i < generator->cell_count; i++)
        is_wall[i] = scratch[i] =
            !generator_is_editable(generator, generator_index_to_cell(generator, i)) ||
            rng_roll_percent(&generator->rng, wall_percent);
    for (int i = 0; i < AUTOMATON_STEP_PAIRS; i++) {
        apply_automaton_step(generator, is_wall, scratch);
        apply_automaton_step(generator, scratch, is_wall);
    }
    for (int i = 0; i < generator->cell_count; i++)
        if (!is_wall[i])
            generator->level_template.tiles[i] = generator->floor_code;
    free(is_wall);
    free(scratch);
}
