#include "game/rules/knockout.h"

#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/rules/aggro.h"
#include "game/rules/hero_stats.h"
#include "game/rules/status_effects.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"

static constexpr int REVIVED_HEALTH_DIVISOR = 4;

// Returns null if no companion on the level is standing and present.
static const Hero *find_nearest_rescuer(const Hero *hero) {
    HeroGroup group = party_get_reward_group(hero);
    const Hero *nearest = nullptr;
    for (int i = 1; i < group.count; i++)
        if (!hero_is_down(group.heroes[i]) &&
            (!nearest ||
             point_is_nearer(hero->creature.position, group.heroes[i]->creature.position,
                             nearest->creature.position)))
            nearest = group.heroes[i];
    return nearest;
}

void knockout_defeat_hero(Game *game, Hero *hero, const Creature *killer) {
    if (!find_nearest_rescuer(hero)) {
        hero_die(game, hero, killer);
        return;
    }
    // The round of the knockout also counts down.
    hero->record.down_rounds_left = KNOCKOUT_ROUNDS + 1;
    hero->turn.busy_round_count = 0;
    hero->turn.dialogue = (DialogueState){};
    aggro_release_hero(game, hero);
    status_remove_all(game, &hero->creature);
    notify_hero(game, hero, (Message){NOTE_DOWN, .n = KNOCKOUT_ROUNDS});
    notify_party(game, hero,
                 (Message){NOTE_THEY_ARE_DOWN, make_hero_name(hero), .n = KNOCKOUT_ROUNDS});
    dirty_mark_hero(game, hero);
    // An auto-action would use up the rounds before its player could read the message.
    HeroGroup group = party_get_reward_group(hero);
    for (int i = 1; i < group.count; i++)
        if (group.heroes[i]->turn.follow.leader_id != hero->id)
            action_queue_stop_auto_action(game, group.heroes[i]);
}

void knockout_count_round(Game *game, const Hero *hero) {
    if (!hero->social.party)
        return;
    VEC_EACH (member, hero->social.party->members) {
        if (!hero_is_down(*member) || find_nearest_rescuer(*member) != hero)
            continue;
        dirty_mark_hero(game, *member);
        if (--(*member)->record.down_rounds_left == 0)
            hero_die(game, *member, nullptr);
    }
}

void knockout_check_abandoned(Game *game, Hero *hero) {
    // After a restart, the companions of a hero that has just entered play may be about to follow.
    if (hero_is_down(hero) && !hero->turn.is_arriving && !find_nearest_rescuer(hero))
        hero_die(game, hero, nullptr);
}

void knockout_revive_hero(Game *game, const Hero *rescuer, Hero *hero) {
    hero->record.down_rounds_left = 0;
    hero->creature.health = max_int(hero->creature.stats[STAT_HEALTH] / REVIVED_HEALTH_DIVISOR, 1);
    // As on entering a level, the hero acts before any monster can attack it.
    hero->turn.is_arriving = true;
    perception_mark_creature_changed(game, &hero->creature);
    dirty_mark_view_change(game, hero, VIEW_CHANGE_URGENT);
    notify_hero(game, hero, (Message){NOTE_REVIVED, .who = make_hero_name(rescuer)});
    VEC_EACH (member, rescuer->social.party->members)
        if (*member != hero)
            notify_hero(game, *member,
                        (Message){*member == rescuer ? NOTE_YOU_REVIVE : NOTE_THEY_REVIVE,
                                  make_hero_name(rescuer), .what = make_hero_name(hero),
                                  .is_private = !hero->record.preferences.allows_spectators});
}
