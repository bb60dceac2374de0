#include "turn_model.h"

#include <assert.h>

#include "base/int_math.h"
#include "sim_internal.h"

static constexpr Time NORMAL_PACE_MS = 10'000;
static constexpr Time SLOW_PACE_MS = 60'000;

// Each client creates at most one account, and account ids are consecutive from 1.
HeroModel *model_get_hero(const Sim *sim, int64_t hero_id) {
    assert(hero_id >= 1 && hero_id <= sim->settings.client_count);
    return &sim->hero_models[hero_id - 1];
}

void model_reset(Sim *sim) {
    for (int i = 0; i < sim->settings.client_count; i++) {
        VEC_FREE(sim->hero_models[i].paused_pursuer_ids);
        VEC_FREE(sim->hero_models[i].visible_ids);
        sim->hero_models[i] = (HeroModel){};
    }
}

Vitals model_get_vitals(const Hero *hero) {
    const ItemDefinition *light = hero->record.equipped[SLOT_LIGHT];
    Vitals vitals = {.health = hero->creature.health,
                     .mana = hero->record.mana,
                     .fuel_percent = light ? item_get_remaining(light) : 0,
                     .surplus_fuel = hero->record.surplus_fuel};
    VEC_EACH (active, hero->creature.statuses) {
        for (const char *character = active->definition->id; *character; character++)
            vitals.status_hash = rng_mix(vitals.status_hash, (uint64_t)*character);
        vitals.status_hash = rng_mix(vitals.status_hash, (uint64_t)active->turns_left);
    }
    return vitals;
}

bool model_has_vitals(const Hero *hero, const Vitals *expected) {
    Vitals actual = model_get_vitals(hero);
    return memcmp(&actual, expected, sizeof actual) == 0;
}

bool model_has_status_flag(const Creature *creature, StatusFlag flag) {
    VEC_EACH (active, creature->statuses)
        if (active->definition->flags & flag)
            return true;
    return false;
}

bool model_has_trait(const Creature *creature, MonsterTrait trait) {
    const Monster *monster = creature->monster;
    return monster && ((monster->definition->traits & trait) ||
                       (monster->phase && (monster->phase->traits & trait)));
}

int model_count_carried(const Hero *hero, const ItemDefinition *item) {
    int count = item->index == ITEM_GOLD ? hero->record.gold : 0;
    for (int i = 0; i < hero->record.inventory_count; i++)
        if (hero->record.inventory[i].item->index == item->index)
            count += hero->record.inventory[i].count;
    return count;
}

bool model_are_companions(const Hero *one, const Hero *other) {
    return other && one->record.party_id && one->record.party_id == other->record.party_id;
}

Time model_get_pace_ms(const Sim *sim, const Hero *hero) {
    if (!hero->social.party)
        return 0;
    if (hero->social.party->pace == PACE_FAST)
        return sim->server_settings.game.turn_timeout_ms;
    return hero->social.party->pace == PACE_SLOW ? SLOW_PACE_MS : NORMAL_PACE_MS;
}

bool model_contains_id(const CreatureIdList *ids, CreatureId id) {
    VEC_EACH (entry, *ids)
        if (*entry == id)
            return true;
    return false;
}

const EncounterMember *model_find_member(const ReferenceEncounter *encounter, const Hero *hero) {
    VEC_EACH (member, encounter->members)
        if (member->hero == hero)
            return member;
    return nullptr;
}

bool model_contains_monster(const MonsterList *monsters, const Monster *monster) {
    VEC_EACH (entry, *monsters)
        if (*entry == monster)
            return true;
    return false;
}

static void compute_deadline(const Sim *sim, const ReferenceEncounter *encounter,
                             EncounterMember *awaited) {
    Time timeout_ms = sim->server_settings.game.turn_timeout_ms;
    Time pace_ms = awaited->hero->listener ? model_get_pace_ms(sim, awaited->hero) : timeout_ms;
    Time stranger_deadline_ms = TIME_NEVER, companion_deadline_ms = TIME_NEVER;
    VEC_EACH (member, encounter->members) {
        const HeroModel *model = model_get_hero(sim, member->hero->id);
        if (!model->owed_round_count)
            continue;
        if (model_are_companions(member->hero, awaited->hero))
            companion_deadline_ms =
                min_int64(companion_deadline_ms, model->wait_start_time_ms + pace_ms);
        else
            stranger_deadline_ms =
                min_int64(stranger_deadline_ms, model->wait_start_time_ms + timeout_ms);
    }
    awaited->deadline_ms = min_int64(stranger_deadline_ms, companion_deadline_ms);
    awaited->is_pace = companion_deadline_ms < stranger_deadline_ms;
}

void model_collect_encounter(const Sim *sim, Hero *hero, ReferenceEncounter *encounter) {
    encounter->members.count = encounter->monsters.count = 0;
    encounter->has_begun = false;
    VEC_PUSH(encounter->members, (EncounterMember){.hero = hero});
    for (int i = 0; i < encounter->members.count; i++) {
        const Hero *member = encounter->members.items[i].hero;
        encounter->has_begun |= model_get_hero(sim, member->id)->owed_round_count > 0;
        VEC_EACH (pursuer, member->turn.pursuers) {
            if (!model_contains_monster(&encounter->monsters, *pursuer))
                VEC_PUSH(encounter->monsters, *pursuer);
            VEC_EACH (target, (*pursuer)->targets)
                if (!model_find_member(encounter, target->hero))
                    VEC_PUSH(encounter->members, (EncounterMember){.hero = target->hero});
        }
    }
    VEC_EACH (member, encounter->members)
        if (encounter->has_begun && !model_get_hero(sim, member->hero->id)->owed_round_count)
            compute_deadline(sim, encounter, member);
}

void model_free_encounter(ReferenceEncounter *encounter) {
    VEC_FREE(encounter->members);
    VEC_FREE(encounter->monsters);
}
