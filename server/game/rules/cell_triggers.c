#include "game/rules/cell_triggers.h"

#include "game/rules/item_pickup.h"
#include "game/rules/quest_progression.h"
#include "game/state/action_queue.h"

void cell_triggers_run(Game *game, Hero *hero) {
    item_pickup_collect(game, hero, false);
    action_queue_mark_item_visited(hero);
    quest_count_cell(game, hero);
}
