#include "game/rules/terrain.h"

#include "game/perception/level_mutation.h"
#include "game/perception/notify.h"
#include "game/rules/cell_triggers.h"
#include "game/rules/displacement.h"
#include "game/rules/effect_executor.h"
#include "game/rules/exposure.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_reset.h"
#include "game/rules/triggers.h"
#include "game/state/item_query.h"
#include "game/state/spatial_query.h"

static Message make_tile_message(MessageId message_id, const TileDefinition *tile) {
    return (Message){message_id, .what = make_translated_name(tile->appearance.name)};
}

bool terrain_replace_tile(Game *game, Level *level, Point cell, TileCode code) {
    const TileDefinition *old_tile = level_get_tile(level, cell),
                         *tile = &level->tile_definitions[code];
    if (old_tile == tile)
        return true;
    if (!level_contains_cell(level, cell) || old_tile->depth_delta || tile->depth_delta ||
        (!tile->is_walkable &&
         (item_get_top_on_ground(level, cell) || level_find_npc(level, cell))))
        return false;

    Creature *occupant = tile->is_walkable ? nullptr : level_find_creature(level, cell);
    if (occupant && occupant->hero && !exposure_includes_hero(game, occupant->hero))
        return false;
    if (occupant)
        displacement_move(game, occupant,
                          level_find_nearest_free_cell(level, game->step.path_map, cell));
    mutation_change_tile(game, level, cell, code);
    level_reset_record_change(game, level);
    return true;
}

void terrain_reveal_secret(Game *game, Level *level, Point cell) {
    const TileDefinition *secret = level_get_tile(level, cell);
    if (!secret->revealed_code)
        return;
    mutation_change_tile(game, level, cell, secret->revealed_code);
    if (secret->is_walkable)
        level_reset_record_change(game, level);
    for (SpatialIterator nearby = spatial_query_radius(level, cell, level->max_sight_radius);
         spatial_next_hero(&nearby);)
        if (fov_contains(&nearby.hero->perception.sight.cells, cell))
            notify_hero(game, nearby.hero,
                        make_tile_message(NOTE_REVEALED, level_get_tile(level, cell)));
}

void terrain_search_for_traps(Game *game, Hero *hero) {
    Level *level = hero->creature.level;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Point cell = point_step(hero->creature.position, direction);
        if (level_get_tile(level, cell)->is_walkable)
            terrain_reveal_secret(game, level, cell);
    }
}

// Returns the effects of the tile that `creature` has entered. Monsters step over hidden traps.
static EffectList spring_tile(Game *game, Creature *creature) {
    Level *level = creature->level;
    const TileDefinition *tile = level_get_tile(level, creature->position);
    if (!creature->hero || !tile->revealed_code)
        return level_get_apparent_tile(level, creature->position)->enter_effects;
    terrain_reveal_secret(game, level, creature->position);
    notify_interrupt(game, creature->hero);
    return tile->enter_effects.count ? tile->enter_effects
                                     : level->tile_definitions[tile->revealed_code].enter_effects;
}

static bool is_still_in_cell(EffectRecipient recipient, const EffectContext *context) {
    return effect_is_recipient_alive(recipient) && recipient.creature->level == context->level &&
           point_equal(recipient.creature->position, context->cell);
}

void terrain_enter_cell(Game *game, Creature *creature) {
    EffectRecipient recipient = effect_select_recipient(creature);
    EffectContext context = effect_context_at(nullptr, creature);
    effect_run_list(game, context, spring_tile(game, creature));
    if (creature->hero && is_still_in_cell(recipient, &context))
        cell_triggers_run(game, creature->hero);
    if (creature->hero && is_still_in_cell(recipient, &context))
        trigger_on_marker(game, creature->hero, TRIGGER_ON_ENTER, context.cell);
}

static bool run_bump_effects(Game *game, Hero *hero, const TileDefinition *tile, Point cell) {
    Level *level = hero->creature.level;
    EffectRecipient recipient = effect_select_recipient(&hero->creature);
    effect_run_list(game, (EffectContext){.target = &hero->creature, .level = level, .cell = cell},
                    tile->bump_effects);
    bool has_fired = effect_is_recipient_alive(recipient) && hero->creature.level == level &&
                     trigger_on_marker(game, hero, TRIGGER_ON_BUMP, cell);
    return has_fired || tile->bump_effects.count;
}

bool terrain_can_open(const Hero *hero, const TileDefinition *tile) {
    return tile->opened_code && (!tile->key_item || item_count_carried(hero, tile->key_item));
}

int terrain_open_door(Game *game, Hero *hero, Point cell) {
    Level *level = hero->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    if (!terrain_can_open(hero, tile))
        return notify_rejection(game, hero, make_item_message(NOTE_LOCKED, tile->key_item, 0));
    if (tile->key_item) {
        notify_hero(game, hero, make_item_message(NOTE_UNLOCK, tile->key_item, 0));
        if (!tile->keeps_key)
            inventory_remove_stack(game, hero, (ItemStack){tile->key_item, 1});
    }
    if (tile->key_item || tile->bump_effects.count)
        level_reset_record_change(game, level);
    mutation_change_tile(game, level, cell, tile->opened_code);
    run_bump_effects(game, hero, tile, cell);
    return 1;
}

int terrain_bump_cell(Game *game, Hero *hero, Point cell) {
    const Level *level = hero->creature.level;
    const TileDefinition *tile = level_get_apparent_tile(level, cell);
    return (level_contains_cell(level, cell) && run_bump_effects(game, hero, tile, cell)) ||
           notify_rejection(game, hero, make_tile_message(NOTE_BLOCKED, tile));
}
