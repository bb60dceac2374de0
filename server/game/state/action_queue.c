#include "game/state/action_queue.h"

#include "game/state/dirty_tracking.h"

static constexpr int MAX_VISITED_ITEM_CELLS = 256;

void action_queue_push(Hero *hero, const Command *command) {
    // Otherwise a fast typist would commit to many rounds while one slow round waits.
    if (hero->turn.busy_round_count && encounter_is_shared(hero))
        hero->turn.action_queue.count = 0;
    if (hero->turn.action_queue.count < MAX_QUEUED_ACTIONS)
        VEC_PUSH(hero->turn.action_queue, *command);
}

void action_queue_retry(Game *game, Hero *hero, Command command) {
    VEC_PUSH(hero->turn.action_queue, command);
    memmove(hero->turn.action_queue.items + 1, hero->turn.action_queue.items,
            (size_t)(hero->turn.action_queue.count - 1) * sizeof command);
    hero->turn.action_queue.items[0] = command;
    hero->turn.next_action_time_ms = game->now_ms + ACTION_INTERVAL_MS;
}

void action_queue_stop_auto_action(Game *game, Hero *hero) {
    if (hero->turn.auto_action.type)
        dirty_mark_own_view(game, hero);
    hero->turn.auto_action.type = AUTO_ACTION_NONE;
    if (game->step.searching_hero == hero)
        game->step.searching_hero = nullptr;
}

void action_queue_mark_item_visited(Hero *hero) {
    if (!explored_map_get_cell(hero->perception.explored_map, hero->creature.position).item)
        return;
    VEC_EACH (visited_cell, hero->turn.visited_item_cells)
        if (point_equal(*visited_cell, hero->creature.position))
            return;
    if (hero->turn.visited_item_cells.count == MAX_VISITED_ITEM_CELLS)
        VEC_REMOVE(hero->turn.visited_item_cells, 0);
    VEC_PUSH(hero->turn.visited_item_cells, hero->creature.position);
}
