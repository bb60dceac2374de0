#include "game/actions/stairs.h"

#include "game/actions/auto_action.h"
#include "game/perception/notify.h"
#include "game/rules/cell_triggers.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/rules/stairs_pursuit.h"
#include "game/state/action_queue.h"
#include "game/state/hint_progress.h"

// Limits the retries of a stairs command while the destination level is unloaded.
static constexpr int MAX_STAIRS_RETRIES = 60;

bool stairs_find_usable(const Hero *hero, int depth_delta, Point *stairs) {
    const Level *level = hero->creature.level;
    *stairs = hero->creature.position;
    if (level_get_tile(level, *stairs)->depth_delta == depth_delta)
        return true;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        *stairs = point_step(hero->creature.position, direction);
        const Creature *occupant = level_get_tile(level, *stairs)->depth_delta == depth_delta
                                       ? level_find_creature(level, *stairs)
                                       : nullptr;
        if (occupant && occupant->hero)
            return true;
    }
    return false;
}

StairsTarget stairs_get_target(const Game *game, const Level *level, Point cell, int depth_delta) {
    return level_graph_follow_stairs(game->world, level->level_template, cell, depth_delta);
}

static void record_stairs_for_followers(const Hero *leader, Point stairs) {
    if (!leader->social.party)
        return;
    VEC_EACH (member, leader->social.party->members) {
        FollowState *follow = &(*member)->turn.follow;
        if (follow->leader_id == leader->id &&
            (*member)->creature.level == leader->creature.level) {
            follow->has_stairs = true;
            follow->stairs_position = stairs;
        }
    }
}

int stairs_take(Game *game, Hero *hero, const Command *command) {
    int depth_delta = command->type == COMMAND_DESCEND ? 1 : -1;
    Level *level = hero->creature.level;
    Point stairs;
    if (!stairs_find_usable(hero, depth_delta, &stairs))
        return auto_action_travel_to_stairs(game, hero, depth_delta);
    if (hero->creature.status_flags & STATUS_ROOTED)
        return notify_rejection(game, hero, (Message){.id = NOTE_ROOTED});
    StairsTarget target = stairs_get_target(game, level, stairs, depth_delta);
    if (level_cache_is_unloaded(game, target.key) && command->count < MAX_STAIRS_RETRIES) {
        level_cache_request(game, target.key);
        action_queue_retry(game, hero, (Command){command->type, .count = command->count + 1});
        return 0;
    }
    Level *destination = level_cache_get_or_generate(game, target.key);
    if (!destination)
        return notify_rejection(game, hero, (Message){.id = NOTE_STAIRS_BLOCKED});

    notify_observers(game, depth_delta > 0 ? NOTE_THEY_DESCEND : NOTE_THEY_ASCEND, &hero->creature,
                     nullptr);
    hint_mark_completed(game, hero, HINT_FIND_STAIRS);
    hint_mark_completed(game, hero, HINT_USE_STAIRS);
    record_stairs_for_followers(hero, stairs);
    MonsterList climbers = pursuit_find_climbers(hero);
    Point arrival = level_graph_find_arrival(
        destination->level_template, level->level_template->key, target.pair_name, depth_delta);
    level_transfer_visit(game, hero, instance_assign_hero(game, hero, destination), arrival);
    pursuit_move_climbers(game, hero, &climbers);
    cell_triggers_run(game, hero);
    return 1;
}
