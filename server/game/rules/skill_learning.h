// Which skills a hero knows and may learn. A skill is identified by its index in the hero's class.
#pragma once

#include "game/state/game_state.h"

// False if `index` is out of range.
static inline bool skill_is_known(const Hero *hero, int index) {
    return index >= 0 && index < hero->record.class->skill_count &&
           (hero->record.skill_mask >> index & 1);
}

// Grants the skills of rank 1, which cost no point.
void skill_grant_innate(Hero *hero);
// A hero earns one point for each rank after the first.
int skill_get_unspent_points(const Hero *hero);
// Returns the reason that the skill cannot be learnt, or an empty message.
Message skill_get_rejection_reason(const Hero *hero, int index);
bool skill_is_learnable(const Hero *hero, int index);
// Returns a message with the name of `skill` as {what}.
Message skill_make_message(MessageId message_id, const Skill *skill, int n);

// The rest is for loading a hero. A learnt skill that the class now lacks is dormant, and its point
// is refunded. Dormant skills beyond MAX_DORMANT_SKILLS are discarded.
static constexpr int MAX_DORMANT_SKILLS = 4 * CLASS_MAX_SKILLS;
void skill_restore_learnt(Hero *hero, const char *id);
void skill_restore_dormant(Hero *hero, const char *id);
// Each dormant skill that the class has again costs an unspent point, or is discarded without one.
void skill_reactivate_dormant(Hero *hero);
