#include "game/rules/displacement.h"

#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/rules/wind_up.h"
#include "game/state/dirty_tracking.h"

static constexpr int MAX_DISPLACEMENT_STEPS = 2;

void displacement_move(Game *game, Creature *creature, Point cell) {
    mutation_move_creature(game, creature, cell);
    Hero *hero = creature->hero;
    if (!hero) {
        wind_up_cancel(game, creature->monster);
        return;
    }
    hero->turn.dialogue = (DialogueState){};
    hero->turn.anchor_position = cell;
    notify_interrupt(game, hero);
    dirty_mark_view_change(game, hero, VIEW_CHANGE_URGENT);
}

Point displacement_find_swap_cell(Game *game, const Creature *mover, const Hero *hero) {
    Point anchor = hero->turn.anchor_position;
    int displacement = point_count_steps(mover->position, anchor);
    if (displacement <= MAX_DISPLACEMENT_STEPS)
        return mover->position;
    Point free_cell = level_find_nearest_free_cell(mover->level, game->step.path_map, anchor);
    return point_count_steps(free_cell, anchor) < displacement &&
                   level_is_cell_free(mover->level, free_cell)
               ? free_cell
               : mover->position;
}

void displacement_swap(Game *game, Creature *mover, Hero *hero) {
    hero->turn.dialogue = (DialogueState){};
    Point cell = hero->creature.position,
          destination = displacement_find_swap_cell(game, mover, hero);
    if (point_equal(destination, mover->position)) {
        mutation_swap_creatures(game, mover, &hero->creature);
    } else {
        mutation_move_creature(game, &hero->creature, destination);
        mutation_move_creature(game, mover, cell);
    }
}
