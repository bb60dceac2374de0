#include "game/rules/exposure.h"

// A hero that a monster has only just noticed has had no chance to act in that monster's round.
static bool has_had_turn(const Game *game, const Hero *hero) {
    return hero->turn.busy_round_count ||
           (hero->turn.round_deadline_ms && hero->turn.round_deadline_ms <= game->now_ms);
}

bool exposure_includes_hero(const Game *game, const Hero *hero) {
    if (!hero_is_targetable(hero))
        return false;
    const Hero *actor = game->step.actor ? game->step.actor->hero : nullptr;
    return actor ? actor == hero || party_are_companions(actor, hero) : has_had_turn(game, hero);
}

bool exposure_is_cell_dangerous(const Level *level, Point cell) {
    VEC_EACH (monster, level->winding_monsters)
        VEC_EACH (marked_cell, (*monster)->wind_up.area.cells)
            if (point_equal(*marked_cell, cell))
                return true;
    const FieldCell *field = level_get_field(level, cell);
    return field && field->definition->is_hazard;
}
