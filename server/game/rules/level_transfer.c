#include "game/rules/level_transfer.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/vision.h"
#include "game/rules/aggro.h"
#include "game/rules/cell_triggers.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_reset.h"
#include "game/rules/quest_progression.h"
#include "game/rules/respawn.h"
#include "game/rules/triggers.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/leaderboard.h"

void level_transfer_leave(Game *game, Hero *hero) {
    Level *level = hero->creature.level;
    if (!level)
        return;
    aggro_release_hero(game, hero);
    action_queue_stop_auto_action(game, hero);
    perception_mark_observers(game, &hero->creature);
    Fov lit_cells = vision_get_lit_cells(game, hero);
    level_remove_creature(&hero->creature);
    VEC_REMOVE_VALUE(level->heroes, hero);
    hero->creature.level = nullptr;
    level->last_use_time_ms = level->base_level->last_use_time_ms = game->now_ms;
    perception_on_light_changed(game, level, hero, &lit_cells);

    vision_reset_hero(hero);
    hero->turn.dialogue = (DialogueState){};
    hero->turn.visited_item_cells.count = hero->turn.suspended_pursuer_ids.count = 0;
    hero->turn.follow.has_stairs = false;
    hero->turn.pending_teleport.deadline_ms = hero->social.ping_expiry_time_ms = 0;
    dirty_mark_hero(game, hero);
}

void level_transfer_enter(Game *game, Hero *hero, Level *level, Point cell) {
    level_transfer_leave(game, hero);
    level_add_creature(level, &hero->creature,
                       level_find_nearest_free_cell(level, game->step.path_map, cell));
    VEC_PUSH(level->heroes, hero);
    hero->record.branch_number = level_key_get_branch(level->level_template->key);
    hero->record.depth = level->level_template->depth;
    hero->record.max_depth = max_int(hero->record.max_depth, hero->record.depth);
    hero->record.layout_hash = level->layout_hash;
    hero->record.instance_number = level->instance_number;
    hero->record.level_reset_count = level->reset_count;
    hero->perception.explored_map = hero_ensure_explored_map(hero, level->layout_hash);
    explored_map_unpack(hero->perception.explored_map, level->level_template->width,
                        level->level_template->height);
    hero->turn.is_arriving = true;
    hero->turn.anchor_position = hero->creature.position;

    perception_refresh_hero(game, hero);
    perception_on_light_changed(game, level, hero, &(Fov){});
    perception_share_vision(game, hero);
    perception_mark_observers(game, &hero->creature);
    dirty_mark_hero(game, hero);

    notify_hero(game, hero,
                (Message){NOTE_ARRIVE, .what = make_translated_name(level->level_template->name)});
    if (level->level_template->quest)
        quest_start_automatically(game, hero, level->level_template->quest);
    quest_update(game, hero);
    respawn_update_level(game, level);
    level_cache_request_adjacent(game, level);
    leaderboard_update(game, leaderboard_make_entry(hero));
}

void level_transfer_enter_start(Game *game, Hero *hero) {
    Level *first_level = game->level_cache.levels.items[0];
    level_transfer_enter(game, hero, instance_assign_hero(game, hero, first_level),
                         first_level->level_template->start_position);
}

// Without this limit, a strong hero could restock a deep level by having new accounts join it.
static int get_max_restock_depth(const Hero *hero) {
    return 2 * hero->rank + 1;
}

void level_transfer_visit(Game *game, Hero *hero, Level *level, Point cell) {
    bool is_first_visit = !hero_find_explored_map(hero, level->layout_hash);
    level_reset_if_due(game, level, is_first_visit);
    if (is_first_visit && level->level_template->depth <= get_max_restock_depth(hero))
        respawn_restock_level(game, level);
    level_transfer_enter(game, hero, level, level_reset_get_arrival_cell(game, level, cell));
    trigger_on_arrival(game, hero);
}

TeleportStatus level_transfer_teleport(Game *game, Hero *hero, LevelKey key, const char *marker) {
    if (level_cache_is_unloaded(game, key)) {
        level_cache_request(game, key);
        hero->turn.pending_teleport =
            (typeof(hero->turn.pending_teleport)){key, marker, game->now_ms + TELEPORT_TIMEOUT_MS};
        return TELEPORT_LOADING;
    }
    Level *base_level = level_cache_get_or_generate(game, key);
    if (!base_level)
        return TELEPORT_NO_LEVEL;
    const LevelTemplate *template = base_level->level_template;
    MarkerSpan markers = marker ? level_template_find_markers(template, marker) : (MarkerSpan){};
    level_transfer_visit(game, hero, instance_assign_hero(game, hero, base_level),
                         markers.count ? markers.items[0].position : template->start_position);
    cell_triggers_run(game, hero);
    return TELEPORT_DONE;
}

void level_transfer_complete_teleports(Game *game, LevelKey key) {
    VEC_EACH (hero, game->heroes.online) {
        const typeof((*hero)->turn.pending_teleport) *pending = &(*hero)->turn.pending_teleport;
        if (pending->key == key && game->now_ms < pending->deadline_ms && !hero_is_down(*hero))
            level_transfer_teleport(game, *hero, key, pending->marker);
    }
}
