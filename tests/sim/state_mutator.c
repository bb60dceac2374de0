// Changes a hero directly, to reach states that random input would take too long to reach.
#include "base/count_of.h"
#include "game/perception/perception_update.h"
#include "game/rules/hero_stats.h"
#include "game/rules/inventory_update.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_instances.h"
#include "game/rules/level_transfer.h"
#include "game/state/item_query.h"
#include "game/state/level.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"

static constexpr int TELEPORT_DEPTH_COUNT = 12;

static void grant_items(Sim *sim, Hero *hero) {
    const Definitions *definitions = &sim->server.world->definitions;
    int item_index = rng_roll_range(&sim->rng, ITEM_GOLD, definitions->items.count - 1);
    const ItemStack stacks[] = {{&definitions->items.items[item_index], 1},
                                item_make_gold_stack(sim->server.game, 50)};
    for (int i = 0; i < COUNT_OF(stacks); i++) {
        inventory_add_stack(sim->server.game, hero, stacks[i]);
        item_totals_add(&sim->item_totals, stacks[i].item, stacks[i].count);
    }
    if (hero->id % 3 == 0)
        hero_gain_experience(sim->server.game, hero, 60);
}

// To another hero, or to stairs, a spawn point or a shop on a level that is cached or new.
static void teleport_hero(Sim *sim, Hero *hero) {
    const Creature *other = &sim_pick_hero(sim)->creature;
    int depth = sim_roll_one_in(sim, 4) ? 0 : rng_roll_below(&sim->rng, TELEPORT_DEPTH_COUNT);
    if (sim_roll_one_in(sim, 2)) {
        level_transfer_enter(sim->server.game, hero, other->level, other->position);
        return;
    }
    Level *level = level_cache_get_or_generate(sim->server.game, depth);
    if (!level)
        return;
    Point cell = sim_roll_one_in(sim, 2) ? level->stairs_down : level->stairs_up;
    if (level->level_template->spawns.count && sim_roll_one_in(sim, 2))
        cell = level->level_template->spawns
                   .items[rng_roll_below(&sim->rng, level->level_template->spawns.count)]
                   .position;
    VEC_EACH (spawn, level->level_template->spawns)
        if (spawn->npc && spawn->npc->shop_items.count && sim_roll_one_in(sim, 2))
            cell = spawn->position;
    level_transfer_enter(sim->server.game, hero,
                         instance_assign_hero(sim->server.game, hero, level), cell);
}

static void teleport_companions(Sim *sim, const Hero *hero) {
    VEC_EACH (member, hero->social.party->members) {
        if (*member == hero || (*member)->turn.busy_round_count || hero_is_down(*member))
            continue;
        level_transfer_enter(sim->server.game, *member, hero->creature.level,
                             hero->creature.position);
        oracle_record_visible_cells(sim);
    }
}

void state_mutator_mutate_hero(Sim *sim, Hero *hero) {
    bool favors_parties = sim->settings.favors_parties;
    sim->server.game->now_ms = sim->now_ms;
    if (favors_parties && hero->turn.pursuers.count && sim_roll_one_in(sim, 2)) {
        hero->creature.health = 1;
        perception_mark_creature_changed(sim->server.game, &hero->creature);
    } else if (hero->turn.busy_round_count || hero_is_down(hero) || sim_roll_one_in(sim, 3)) {
        grant_items(sim, hero);
    } else {
        teleport_hero(sim, hero);
        oracle_record_visible_cells(sim);
        if (favors_parties && hero->social.party && !sim_roll_one_in(sim, 4))
            teleport_companions(sim, hero);
    }
    oracle_allow_vitals_change(sim, hero);
    turn_finish_step(sim->server.game);
    oracle_record_visible_cells(sim);
}

void state_mutator_run_scenario(Sim *sim, Hero *hero) {
    Game *game = sim->server.game;
    // As an input would, this ends a pause and discards the actions that are no longer meant.
    game_submit_command(game, hero, &(Command){.type = COMMAND_CANCEL}, sim->now_ms);
    if (hero->turn.busy_round_count || hero_is_down(hero))
        return;
    Command command = scenario_set_up(sim, hero);
    oracle_record_visible_cells(sim);
    if (hero->social.party && sim_roll_one_in(sim, 2))
        teleport_companions(sim, hero);
    turn_finish_step(game);
    game_submit_command(game, hero, &command, sim->now_ms);
}
