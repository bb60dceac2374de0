// Checks creature placement and heroes' deadlines.
#include "base/int_math.h"
#include "game/rules/hero_stats.h"
#include "game/state/level.h"
#include "oracle.h"
#include "session/core/session_state.h"

static uint64_t read_row(const BitGrid *grid, Point first) {
    uint64_t row = 0;
    bitgrid_read_rows(grid, first, 1, &row);
    return row;
}

// The simulation has too few heroes to fill a built-in level, so no cell may be shared.
static void check_cell(Sim *sim, const Sector *sector, const Creature *creature,
                       BitGrid *occupied_cells) {
    const Level *level = sector->level;
    Point position = creature->position;
    if (creature->level != level || level_get_sector(level, position) != sector ||
        bitgrid_get(occupied_cells, position) || !level_get_tile(level, position)->is_walkable ||
        (creature->health <= 0) != (creature->hero && hero_is_down(creature->hero)))
        sim_report_violation(sim, INVARIANT_ONE_CREATURE_PER_CELL,
                             "%s has an invalid health or position at %d:%d,%d",
                             creature->hero ? creature->hero->name
                                            : creature->monster->definition->id,
                             level->level_template->depth, position.x, position.y);
    bitgrid_set(occupied_cells, position, true);
}

static void check_level(Sim *sim, const Level *level, HeroList *placed_heroes) {
    const LevelTemplate *level_template = level->level_template;
    BitGrid occupied_cells = bitgrid_new(level_template->width, level_template->height, true);
    VEC_EACH (spawn, level_template->spawns)
        bitgrid_set(&occupied_cells, spawn->position, spawn->type == SPAWN_NPC);
    for (const Sector *sector = level->sectors; sector < level->sectors + level->sector_count;
         sector++) {
        VEC_EACH (monster, sector->monsters)
            check_cell(sim, sector, &(*monster)->creature, &occupied_cells);
        VEC_EACH (hero, sector->heroes) {
            check_cell(sim, sector, &(*hero)->creature, &occupied_cells);
            VEC_PUSH(*placed_heroes, *hero);
        }
    }
    for (Point first = {0, 0}; first.y < level_template->height; first.y++)
        for (first.x = 0; first.x < level_template->width; first.x += 32)
            if ((read_row(&occupied_cells, first) ^ read_row(&level->occupied_cells, first)) &
                ((UINT64_C(1) << min_int(level_template->width - first.x, 32)) - 1))
                sim_report_violation(sim, INVARIANT_ONE_CREATURE_PER_CELL,
                                     "occupied_cells is wrong at depth %d, row %d",
                                     level_template->depth, first.y);
    bitgrid_free(&occupied_cells);
}

static int count_heroes_with_id(const HeroList *heroes, int64_t id) {
    int count = 0;
    VEC_EACH (hero, *heroes)
        count += (*hero)->id == id;
    return count;
}

void oracle_check_creatures(Sim *sim) {
    HeroList placed_heroes = {}, session_heroes = {};
    VEC_EACH (level, sim->server.game->level_cache.levels) {
        check_level(sim, *level, &placed_heroes);
        VEC_EACH (instance, (*level)->instances)
            if (*instance)
                check_level(sim, *instance, &placed_heroes);
    }
    VEC_EACH (session, sim->server.clients.session_manager->sessions)
        if ((*session)->hero)
            VEC_PUSH(session_heroes, (*session)->hero);
    VEC_EACH (entry, sim->server.game->heroes.all) {
        const Hero *hero = *entry;
        int record_count = count_heroes_with_id(&sim->server.game->heroes.all, hero->id);
        int creature_count = count_heroes_with_id(&placed_heroes, hero->id),
            session_count = count_heroes_with_id(&session_heroes, hero->id);
        if (record_count != 1 || creature_count != (hero->creature.level != nullptr) ||
            session_count > creature_count ||
            session_count != count_heroes_with_id(&sim->server.game->heroes.online, hero->id))
            sim_report_violation(sim, INVARIANT_UNIQUE_HERO,
                                 "%s has %d records, %d creatures and %d sessions", hero->name,
                                 record_count, creature_count, session_count);
    }
    VEC_FREE(placed_heroes);
    VEC_FREE(session_heroes);
}

static bool has_expired_deadline(const Sim *sim, const Hero *hero) {
    bool has_work = hero->turn.action_queue.count || hero->turn.auto_action.type;
    return (!hero->turn.busy_round_count && has_work &&
            sim->now_ms >= hero->turn.next_action_time_ms) ||
           (!hero->listener && sim->now_ms >= hero->turn.removal_deadline_ms);
}

void oracle_check_deadlines(Sim *sim) {
    VEC_EACH (entry, sim->server.game->heroes.all) {
        Hero *hero = *entry;
        if (!hero->creature.level)
            continue;
        if (has_expired_deadline(sim, hero))
            sim_report_violation(sim, INVARIANT_NO_MISSED_DEADLINE,
                                 "%s has an expired deadline, %d ms after its last action",
                                 hero->name, (int)(sim->now_ms - hero->turn.last_action_time_ms));
        oracle_check_round(sim, hero);
        oracle_check_pause(sim, hero);
    }
}
