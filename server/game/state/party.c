#include "game/state/party.h"

#include "game/state/hero.h"

Time party_get_pace_ms(const Party *party, const GameSettings *settings) {
    static const Time durations_ms[PACE_COUNT] = {[PACE_NORMAL] = 10'000, [PACE_SLOW] = 60'000};
    return max_int64(durations_ms[party->pace], settings->turn_timeout_ms);
}

bool party_are_companions(const Hero *one, const Hero *other) {
    return one->social.party && one->social.party == other->social.party;
}

Hero *party_find_member(const Hero *hero, int64_t id) {
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if ((*member)->id == id)
                return *member;
    return nullptr;
}

int party_find_roster_index(const Party *party, int64_t hero_id) {
    for (int i = 0; i < party->roster.count; i++)
        if (party->roster.items[i].hero_id == hero_id)
            return i;
    return -1;
}

HeroGroup party_get_reward_group(const Hero *hero) {
    HeroGroup group = {{hero->creature.hero}, 1};
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if (*member != hero && (*member)->creature.level == hero->creature.level &&
                !(*member)->turn.is_away)
                group.heroes[group.count++] = *member;
    return group;
}
