#include "game/rules/kill_credit.h"

#include "game/rules/hero_stats.h"
#include "game/rules/quest_progression.h"
#include "game/state/hero_registry.h"

static constexpr int CREDIT_MAX_STEPS = 12;
// A hero this many ranks below the strongest attacker did not win the fight itself.
static constexpr int CARRIED_RANK_DIFFERENCE = 3;

static bool is_at_fight(Game *game, const Monster *monster, const Hero *hero) {
    VEC_EACH (target, monster->targets)
        if (target->hero == hero)
            return true;
    return hero->creature.level == monster->creature.level &&
           level_is_within_walk(hero->creature.level, game->step.path_map,
                                monster->creature.position, hero->creature.position,
                                CREDIT_MAX_STEPS);
}

static void credit_hero(Game *game, const Monster *monster, Hero *hero) {
    VEC_EACH (credited, game->step.credited_heroes)
        if (*credited == hero)
            return;
    if (is_at_fight(game, monster, hero))
        VEC_PUSH(game->step.credited_heroes, hero);
}

void credit_collect_heroes(Game *game, const Monster *monster) {
    game->step.credited_heroes.count = 0;
    VEC_EACH (attacker_id, monster->attacker_ids) {
        const Hero *attacker = hero_registry_find(game, *attacker_id);
        if (!attacker || attacker->creature.level != monster->creature.level)
            continue;
        HeroGroup group = party_get_reward_group(attacker);
        for (int i = 0; i < group.count; i++)
            credit_hero(game, monster, group.heroes[i]);
    }
}

// About what a common monster gives that a hero of `rank` can beat alone.
static int get_fair_experience(int rank) {
    return 4 + 3 * rank;
}

void credit_award_kill(Game *game, const Monster *monster, const HeroList *heroes, int experience) {
    VEC_EACH (hero, *heroes) {
        // Two heroes earn three quarters each, and many just over half, so the total grows with the
        // group.
        int share = (experience + experience / heroes->count + 1) / 2;
        if (monster->max_attacker_rank - (*hero)->rank >= CARRIED_RANK_DIFFERENCE)
            share = min_int(share, get_fair_experience((*hero)->rank));
        hero_gain_experience(game, *hero, share);
        quest_count_kill(game, *hero, monster->definition);
    }
}
