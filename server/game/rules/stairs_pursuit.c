#include "game/rules/stairs_pursuit.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/rules/aggro.h"
#include "game/rules/monster_lifecycle.h"

static constexpr int MAX_ARRIVAL_STEPS = 3;

MonsterList pursuit_find_climbers(const Hero *hero) {
    MonsterList climbers = {};
    VEC_EACH (pursuer, hero->turn.pursuers) {
        const Creature *creature = &(*pursuer)->creature;
        // A boss respawns for a quest as soon as it has left, so there would be two.
        if (creature_has_trait(creature, TRAIT_CLIMBER) &&
            !creature_has_trait(creature, TRAIT_BOSS | TRAIT_ROOTED) &&
            !(creature->status_flags & (STATUS_STUNNED | STATUS_ROOTED)) &&
            point_count_steps(creature->position, hero->creature.position) == 1)
            VEC_PUSH(climbers, *pursuer);
    }
    return climbers;
}

void pursuit_move_climbers(Game *game, const Hero *hero, MonsterList *climbers) {
    Level *level = hero->creature.level;
    Point cell;
    VEC_EACH (climber, *climbers) {
        Monster *monster = *climber;
        if (level->has_npcs || monster->creature.level == level || monster->creature.health == 0 ||
            !level_find_free_cell_within(level, game->step.path_map, hero->creature.position,
                                         MAX_ARRIVAL_STEPS, &cell))
            continue;
        monster_leave_level(game, monster);
        level_add_creature(level, &monster->creature, cell);
        level->max_sight_radius =
            max_int(level->max_sight_radius, monster->definition->sight_radius);
        monster->creature.fov_cache.is_valid = false;
        monster->is_stray = true;
        monster->home_position = cell;
        monster_compute_stats(monster);
        aggro_draw_to_cell(game, monster, hero->creature.position);
        notify_observers(game, NOTE_FOE_FOLLOWS, &monster->creature, nullptr);
    }
    VEC_FREE(*climbers);
}
