#include "game/rules/skill_learning.h"

#include "base/int_math.h"
#include "game/perception/notify.h"

static bool is_innate(const Skill *skill) {
    return skill->minimum_rank <= 1;
}

void skill_grant_innate(Hero *hero) {
    for (int i = 0; i < hero->record.class->skill_count; i++)
        if (is_innate(&hero->record.class->skills[i]))
            hero->record.skill_mask |= 1U << i;
}

int skill_get_unspent_points(const Hero *hero) {
    int points = hero->rank - 1;
    for (int i = 0; i < hero->record.class->skill_count; i++)
        points -= skill_is_known(hero, i) && !is_innate(&hero->record.class->skills[i]);
    return max_int(points, 0);
}

// Returns the index of skill `id` in `class`, or -1.
static int find_skill(const HeroClass *class, const char *id) {
    for (int i = 0; i < class->skill_count; i++)
        if (strcmp(class->skills[i].id, id) == 0)
            return i;
    return -1;
}

void skill_restore_dormant(Hero *hero, const char *id) {
    if (hero->record.dormant_skills.count < MAX_DORMANT_SKILLS)
        VEC_PUSH(hero->record.dormant_skills, alloc_string(id));
}

void skill_restore_learnt(Hero *hero, const char *id) {
    int index = find_skill(hero->record.class, id);
    if (index >= 0)
        hero->record.skill_mask |= 1U << index;
    else
        skill_restore_dormant(hero, id);
}

void skill_reactivate_dormant(Hero *hero) {
    int kept_count = 0;
    VEC_EACH (id, hero->record.dormant_skills) {
        int index = find_skill(hero->record.class, *id);
        if (index < 0) {
            hero->record.dormant_skills.items[kept_count++] = *id;
            continue;
        }
        if (skill_get_unspent_points(hero) > 0)
            hero->record.skill_mask |= 1U << index;
        free(*id);
    }
    hero->record.dormant_skills.count = kept_count;
}

Message skill_make_message(MessageId message_id, const Skill *skill, int n) {
    return (Message){message_id, .what = make_translated_name(skill->name), .n = n};
}

Message skill_get_rejection_reason(const Hero *hero, int index) {
    const Skill *skill = &hero->record.class->skills[index];
    if (skill_is_known(hero, index))
        return skill_make_message(NOTE_ALREADY_LEARNT, skill, 0);
    if (skill->prerequisite &&
        !skill_is_known(hero, (int)(skill->prerequisite - hero->record.class->skills)))
        return skill_make_message(NOTE_LEARN_FIRST, skill->prerequisite, 0);
    if (hero->rank < skill->minimum_rank)
        return skill_make_message(NOTE_RANK_TOO_LOW, skill, skill->minimum_rank);
    return (Message){.id = skill_get_unspent_points(hero) ? MESSAGE_ID_NONE : NOTE_NO_SKILL_POINTS};
}

bool skill_is_learnable(const Hero *hero, int index) {
    return skill_get_rejection_reason(hero, index).id == MESSAGE_ID_NONE;
}
