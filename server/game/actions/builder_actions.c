#include "game/actions/builder_actions.h"

#include "base/int_math.h"
#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_transfer.h"
#include "game/rules/monster_lifecycle.h"
#include "game/state/dirty_tracking.h"
#include "game/state/item_query.h"
#include "game/state/item_registry.h"

static constexpr int MAX_SPAWNED_MONSTERS = 20;
static constexpr int MAX_SPAWN_STEPS = 5;

int builder_warp_to_level(Game *game, Hero *hero, const Command *command) {
    TeleportStatus status = level_transfer_teleport(game, hero, command->index, nullptr);
    if (status == TELEPORT_NO_LEVEL)
        return notify_rejection(game, hero, (Message){.id = NOTE_STAIRS_BLOCKED});
    return status == TELEPORT_DONE;
}

void builder_warp_to_marker(Game *game, Hero *hero, const Command *command) {
    const char *marker = command->text ? command->text : "";
    Level *level = hero->creature.level;
    MarkerSpan markers = level_template_find_markers(level->level_template, marker);
    if (!markers.count) {
        notify_hero(game, hero, (Message){NOTE_UNKNOWN_DESTINATION, .text = marker});
        return;
    }
    Point cell = markers.items->position;
    if (!point_equal(cell, hero->creature.position))
        mutation_move_creature(game, &hero->creature,
                               level_find_nearest_free_cell(level, game->step.path_map, cell));
    hero->turn.dialogue = (DialogueState){};
    hero->turn.anchor_position = hero->creature.position;
    notify_hero(game, hero, (Message){.id = NOTE_TELEPORTED});
}

static void spawn_monsters(Game *game, Hero *hero, const MonsterDefinition *definition, int count) {
    Level *level = hero->creature.level;
    for (int i = 0; i < count; i++) {
        Point cell;
        if (!level_find_free_cell_within(level, game->step.path_map, hero->creature.position,
                                         MAX_SPAWN_STEPS, &cell)) {
            notify_hero(game, hero, (Message){.id = NOTE_NO_CELL_TO_SPAWN});
            return;
        }
        monster_summon(game, level, definition, cell, &hero->creature.rng);
        // Unlike a summoned monster, it has drops and fires kill triggers, which need testing too.
        Creature *creature = level_find_creature(level, cell);
        if (creature && creature->monster)
            creature->monster->is_summoned = false;
    }
}

static const char *skip_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

void builder_spawn_definition(Game *game, Hero *hero, const Command *command) {
    const char *id = command->text ? command->text : "";
    const MonsterDefinition *monster = world_find_monster(game->world, skip_prefix(id, "monster."));
    const ItemDefinition *item =
        monster ? nullptr : item_registry_restore(game, skip_prefix(id, "item."));
    if (monster)
        spawn_monsters(game, hero, monster, clamp_int(command->count, 1, MAX_SPAWNED_MONSTERS));
    else if (item->index != ITEM_UNKNOWN)
        inventory_grant_stack(game, hero,
                              (ItemStack){item, clamp_int(command->count, 1, MAX_STACK_COUNT)});
    else
        notify_hero(game, hero, (Message){NOTE_UNKNOWN_SPAWN_ID, .text = id});
    dirty_mark_hero(game, hero);
}
