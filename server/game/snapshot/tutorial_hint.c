#include "game/snapshot/tutorial_hint.h"

#include "base/count_of.h"
#include "game/state/hint_progress.h"

// Above this rank, only situational hints are shown.
static constexpr int MAX_BEGINNER_RANK = 3;

static bool has_visible_creature(const View *view, VisibleCreatureType type, int max_distance) {
    VEC_EACH (visible, view->creatures)
        if (visible->type == type &&
            point_count_steps(visible->position, view->position) <= max_distance)
            return true;
    return false;
}

static bool has_visible_sleeper(const View *view) {
    VEC_EACH (visible, view->creatures)
        if (visible->alert_state == ALERT_ASLEEP)
            return true;
    return false;
}

static bool has_healing_item(const View *view) {
    for (int i = 0; i < view->inventory_count; i++)
        if (!view->inventory[i].item->slot &&
            ability_get_amount(&view->inventory[i].item->ability, EFFECT_HEAL))
            return true;
    return false;
}

static bool has_equipment_upgrade(const View *view) {
    for (int i = 0; i < view->inventory_count; i++) {
        const ItemDefinition *item = view->inventory[i].item;
        const ItemDefinition *equipped = view->equipped[item->slot];
        if (item->slot && (!equipped || equipped->price < item->price))
            return true;
    }
    return false;
}

static bool has_learnable_skill(const View *view) {
    for (int i = 0; i < view->skill_count; i++)
        if (view->skills[i].is_learnable)
            return true;
    return false;
}

TutorialHint tutorial_hint_select(const Hero *hero, const View *view) {
    bool sees_monster = has_visible_creature(view, VISIBLE_MONSTER, FOV_MAX_RADIUS);
    bool is_beginner = view->rank <= MAX_BEGINNER_RANK;
    bool is_in_town = has_visible_creature(view, VISIBLE_NPC, FOV_MAX_RADIUS) ||
                      hero->creature.level->level_template->has_daylight;
    int health_percent = view->health * 100 / view->stats[STAT_HEALTH];
    int depth_delta =
        view->definitions->tiles[explored_map_get_tile(view->explored_map, view->position)]
            .depth_delta;

    // In decreasing order of priority.
    const struct {
        TutorialHint hint;
        bool is_applicable;
    } hints[] = {
        {HINT_HEAL, sees_monster && health_percent < 40 && has_healing_item(view)},
        {HINT_MOVE, true},
        {HINT_SHOOT, is_beginner && sees_monster && view->equipped[SLOT_RANGED] &&
                         !has_visible_creature(view, VISIBLE_MONSTER, 1)},
        {HINT_FIGHT, is_beginner && sees_monster},
        {HINT_LIGHT, has_visible_sleeper(view) && !view->is_light_off},
        {HINT_SKILL, is_beginner && sees_monster && view->skill_count},
        {HINT_USE_STAIRS, depth_delta > 0},
        {HINT_LEARN, !sees_monster && has_learnable_skill(view)},
        {HINT_REST, !sees_monster && health_percent < 70},
        {HINT_EQUIP, !sees_monster && has_equipment_upgrade(view)},
        {HINT_TALK, is_beginner && has_visible_creature(view, VISIBLE_NPC, FOV_MAX_RADIUS)},
        {HINT_CHAT, is_beginner && !sees_monster && !is_in_town &&
                        has_visible_creature(view, VISIBLE_HERO, FOV_MAX_RADIUS)},
        {HINT_FIND_STAIRS, is_in_town},
        {HINT_EXPLORE, is_beginner && !sees_monster && !is_in_town},
        {HINT_CHAT, is_beginner && !sees_monster},
    };
    for (int i = 0; i < COUNT_OF(hints); i++)
        if (hints[i].is_applicable && !hint_is_completed(hero, hints[i].hint))
            return hints[i].hint;
    return HINT_NONE;
}
