#include "game/turns/combat_round.h"

#include "game/ai/monster_ai.h"
#include "game/perception/notify.h"
#include "game/rules/equipment_effects.h"
#include "game/rules/fields.h"
#include "game/rules/knockout.h"
#include "game/rules/pause.h"
#include "game/rules/quest_progression.h"
#include "game/rules/status_effects.h"
#include "game/state/dirty_tracking.h"
#include "game/state/spatial_query.h"

// This order is unaffected by restarts and by events elsewhere in the game.
static int compare_home_positions(const void *left, const void *right) {
    const Monster *one = *(Monster *const *)left, *other = *(Monster *const *)right;
    // Strays may share a home.
    bool is_tied = point_equal(one->home_position, other->home_position);
    Point a = is_tied ? one->creature.position : one->home_position;
    Point b = is_tied ? other->creature.position : other->home_position;
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

// An idle monster acts only in the rounds of its nearest hero, so a crowd does not speed it up.
static bool is_nearest_hero(const Hero *hero, const Monster *monster) {
    Point position = monster->creature.position;
    SpatialIterator nearby = spatial_query_radius(hero->creature.level, position,
                                                  hero->creature.level->max_sight_radius);
    while (spatial_next_hero(&nearby))
        if (hero_is_targetable(nearby.hero) &&
            point_is_nearer(position, nearby.hero->creature.position, hero->creature.position))
            return false;
    return true;
}

static void add_idle_monsters(const Hero *hero, MonsterList *monsters) {
    const Level *level = hero->creature.level;
    SpatialIterator nearby =
        spatial_query_radius(level, hero->creature.position, level->max_sight_radius);
    while (spatial_next_monster(&nearby))
        if (!nearby.monster->targets.count && is_nearest_hero(hero, nearby.monster))
            VEC_PUSH(*monsters, nearby.monster);
}

static void end_hero_turn(Game *game, Hero *hero) {
    if (hero_is_targetable(hero))
        status_run_turn(game, &hero->creature);
    equipment_run_turn(game, hero);
    if (hero_is_targetable(hero)) // unless an effect has defeated or moved it
        field_run_round(game, hero);
    quest_update(game, hero);
    dirty_mark_hero(game, hero);
    // A hero that has let the party's pace run out still has its deadline.
    if (hero->turn.round_deadline_ms) {
        pause_begin(game, hero);
        dirty_mark_view_change(game, hero, VIEW_CHANGE_URGENT); // also restarts its away timer
    }
    if (hero->turn.busy_round_count) {
        dirty_mark_own_view(game, hero);
        hero->turn.last_action_time_ms = game->now_ms;
        // An action that costs several turns also uses the hero's next rounds.
        if (--hero->turn.busy_round_count)
            dirty_mark_encounter(game, hero);
    }
    hero->turn.round_deadline_ms = 0;
    knockout_count_round(game, hero);
}

static void resolve_round(Game *game, Encounter *encounter) {
    VEC_EACH (hero, encounter->heroes) {
        if (hero_is_targetable(*hero))
            add_idle_monsters(*hero, &encounter->monsters);
        if ((*hero)->turn.round_deadline_ms)
            notify_hero(game, *hero, (Message){.id = NOTE_MISSED_ROUND});
    }
    VEC_SORT(encounter->monsters, compare_home_positions);
    VEC_EACH (monster, encounter->monsters)
        if ((*monster)->creature.health > 0)
            monster_ai_take_turn(game, *monster);
    VEC_EACH (hero, encounter->heroes)
        end_hero_turn(game, *hero);
}

typedef struct {
    Time time_ms; // 0 if no hero has acted
    bool is_pace; // a companion's limit runs out first, rather than a stranger's
} RoundDeadline;

// Returns when the first hero that has acted will have waited its limit for `awaited`.
static RoundDeadline get_round_deadline(const Game *game, const Encounter *encounter,
                                        const Hero *awaited) {
    RoundDeadline earliest = {};
    if (awaited->turn.busy_round_count)
        return earliest;
    VEC_EACH (waiting, encounter->heroes) {
        if (!(*waiting)->turn.busy_round_count)
            continue;
        bool is_pace = party_are_companions(*waiting, awaited);
        // A hero without a player will not act, however long the party waits.
        Time time_ms = (*waiting)->turn.last_action_time_ms +
                       (is_pace && awaited->listener
                            ? party_get_pace_ms(awaited->social.party, &game->settings)
                            : game->settings.turn_timeout_ms);
        if (!earliest.time_ms || time_ms < earliest.time_ms ||
            (time_ms == earliest.time_ms && !is_pace))
            earliest = (RoundDeadline){time_ms, is_pace};
    }
    return earliest;
}

// Sets the deadline of each hero that the round waits for. Returns one that has missed a stranger's
// timeout, or null.
static Hero *update_round_deadlines(Game *game, const Encounter *encounter) {
    Hero *absent = nullptr;
    VEC_EACH (member, encounter->heroes) {
        RoundDeadline deadline = get_round_deadline(game, encounter, *member);
        bool has_changed = deadline.time_ms != (*member)->turn.round_deadline_ms;
        dirty_mark_view_change(game, *member,
                               has_changed ? VIEW_CHANGE_URGENT : VIEW_CHANGE_OBSERVED);
        (*member)->turn.round_deadline_ms = deadline.time_ms;
        if (deadline.time_ms && deadline.time_ms <= game->now_ms && !deadline.is_pace)
            absent = *member;
    }
    return absent;
}

void round_resolve_if_ready(Game *game, Hero *hero) {
    if (!hero->creature.level)
        return;
    Encounter *encounter = &game->step.encounter;
    encounter_collect(hero, encounter);
    Hero *absent = update_round_deadlines(game, encounter);
    if (absent) {
        // This splits the encounter, and schedules a check of each part.
        notify_hero(game, absent, (Message){.id = NOTE_MISSED_ROUND});
        pause_begin(game, absent);
        return;
    }
    bool has_begun = false, is_waiting = false;
    VEC_EACH (member, encounter->heroes) {
        has_begun |= (*member)->turn.busy_round_count > 0;
        is_waiting |= (*member)->turn.round_deadline_ms > game->now_ms;
    }
    if (has_begun && !is_waiting)
        resolve_round(game, encounter);
}
