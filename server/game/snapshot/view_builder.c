#include "game/snapshot/view_builder.h"

#include "base/int_math.h"
#include "game/actions/dialogue.h"
#include "game/perception/perception_query.h"
#include "game/rules/hero_stats.h"
#include "game/rules/skill_learning.h"
#include "game/snapshot/creature_view.h"
#include "game/snapshot/hazard_view.h"
#include "game/snapshot/tutorial_hint.h"
#include "game/social/ping.h"
#include "game/state/quest_query.h"
#include "game/state/spatial_query.h"

static void fill_surroundings(const Game *game, HeroGroup group, View *view) {
    const Hero *hero = group.heroes[0];
    const Level *level = hero->creature.level;
    view->level_name = level->level_template->name;
    view->depth = level->level_template->depth;
    view->explored_map = hero->perception.explored_map;
    view->vision_count = group.count;
    for (int i = 0; i < group.count; i++)
        view->visions[i] = &group.heroes[i]->perception.sight;

    creature_view_fill(game, group, view);
    hazard_view_fill(level, view);
}

static void fill_hero_status(const Hero *hero, View *view) {
    view->name = hero->name;
    view->class = hero->record.class;
    view->position = hero->creature.position;
    view->colour = hero->social.party ? hero->social.colour : COLOUR_WHITE;
    view->rank = hero->rank;
    view->experience = hero->record.experience;
    view->rank_start_experience = hero_get_rank_threshold(hero->rank);
    view->next_rank_experience = hero_get_rank_threshold(hero->rank + 1);
    view->health = hero->creature.health;
    view->mana = hero->record.mana;
    view->gold = hero->record.gold;
    view->stats = hero->creature.stats;
    view->statuses = hero->creature.statuses;
    view->equipped = hero->record.equipped;
    view->inventory = hero->record.inventory;
    view->inventory_count = hero->record.inventory_count;
    view->is_light_off = hero->record.is_light_out;
    view->presence = creature_view_get_presence(hero);
    view->down_rounds_left = hero->record.down_rounds_left;
    view->has_queued_action = hero->turn.action_queue.count > 0;
    view->is_sharing_vision = hero->record.is_sharing_vision;
    view->has_auto_action = hero->turn.auto_action.type != AUTO_ACTION_NONE;

    view->skill_count = hero->record.class->skill_count;
    view->skill_points = skill_get_unspent_points(hero);
    for (int i = 0; i < view->skill_count; i++)
        view->skills[i] = (SkillState){&hero->record.class->skills[i], skill_is_known(hero, i),
                                       view->skill_points && skill_is_learnable(hero, i)};
}

static void fill_owned_gold(const Level *level, View *view) {
    view->owned_gold.count = 0;
    for (SpatialIterator nearby = spatial_query_bounds(level, view->visions[0]->bounds);
         level->may_have_owned_gold && spatial_next_sector(&nearby);)
        VEC_EACH (ground_item, nearby.sector->ground_items)
            if (ground_item->owner_id && view_get_visibility(view, ground_item->position))
                VEC_PUSH(view->owned_gold,
                         (OwnedGoldView){ground_item->owner_name, ground_item->position});
}

static void fill_encounter(const Game *game, const Hero *hero, View *view) {
    view->awaited_names.count = 0;
    view->is_awaited = hero->turn.round_deadline_ms > game->now_ms;
    Time deadline_ms = hero->turn.round_deadline_ms;
    if (hero->turn.busy_round_count && encounter_is_shared(hero)) {
        Encounter encounter = {};
        encounter_collect(hero, &encounter);
        VEC_EACH (member, encounter.heroes) {
            if ((*member)->turn.round_deadline_ms > game->now_ms)
                VEC_PUSH(view->awaited_names, (*member)->name);
            deadline_ms = max_int64(deadline_ms, (*member)->turn.round_deadline_ms);
        }
        encounter_free(&encounter);
    }
    view->round_ms_left = (int)max_int64(deadline_ms - game->now_ms, 0);
    view->lifetime_ms = view->round_ms_left ? (view->round_ms_left - 1) % 1000 + 1 : 0;
}

// The parts of the party's state that a spectator does not see.
static void fill_private_party_state(const Game *game, const Hero *hero, View *view) {
    const Party *party = hero->social.party;
    const Hero *leader = party_find_member(hero, hero->turn.follow.leader_id);
    view->leader_name = leader && !hero->turn.follow.ends_on_arrival ? leader->name : nullptr;
    view->pace = party->pace;
    view->pace_ms = (int)party_get_pace_ms(party, &game->settings);
    VEC_EACH (entry, party->roster)
        if (!party_find_member(hero, entry->hero_id))
            VEC_PUSH(view->offline_member_names, entry->name);

    Time newest_time_ms = 0;
    VEC_EACH (member, party->members) {
        const SocialState *social = &(*member)->social;
        if (!ping_is_visible(game, *member, hero))
            continue;
        PingView ping = {(*member)->name, social->colour, social->ping_position};
        view->pings[view->ping_count++] = ping;
        int ms_left = (int)(social->ping_expiry_time_ms - game->now_ms);
        view->lifetime_ms = view->lifetime_ms ? min_int(view->lifetime_ms, ms_left) : ms_left;
        if (social->ping_expiry_time_ms > newest_time_ms) {
            newest_time_ms = social->ping_expiry_time_ms;
            view->pings[view->ping_count - 1] = view->pings[0];
            view->pings[0] = ping;
        }
    }
}

static void fill_party(const Hero *hero, bool is_for_spectator, View *view) {
    view->party_count = 0;
    for (int i = 0; hero->social.party && i < hero->social.party->members.count; i++) {
        const Hero *member = hero->social.party->members.items[i];
        if (member == hero || (is_for_spectator && !member->record.preferences.allows_spectators))
            continue;
        bool is_on_same_level = member->creature.level == hero->creature.level;
        view->party[view->party_count++] = (PartyMemberView){
            .name = member->name,
            .colour = member->social.colour,
            .health = member->creature.health,
            .max_health = member->creature.stats[STAT_HEALTH],
            .level_name = member->creature.level->level_template->name,
            .depth = member->record.depth,
            .is_on_same_level = is_on_same_level,
            .position = is_on_same_level ? member->creature.position : (Point){},
            .is_sharing_vision = member->record.is_sharing_vision,
            .presence = creature_view_get_presence(member),
        };
    }
}

// Quests in progress come before completed ones.
static void fill_journal(const Game *game, const Hero *hero, View *view) {
    view->journal.count = 0;
    VEC_EACH (quest, game->world->quests) {
        const QuestStage *stage = quest_get_current_stage(game, hero, quest);
        if (stage)
            VEC_PUSH(view->journal,
                     (JournalEntry){quest->title, stage->task,
                                    quest_get_stage_progress(game, hero, quest), stage->count});
    }
    VEC_EACH (quest, game->world->quests)
        if (quest_is_complete(game, hero, quest))
            VEC_PUSH(view->journal, (JournalEntry){.title = quest->title});
}

static void build_view(const Game *game, HeroGroup group, bool is_for_spectator, View *view) {
    const Hero *hero = group.heroes[0];
    view->definitions = &game->world->definitions;
    fill_hero_status(hero, view);
    fill_surroundings(game, group, view);
    fill_owned_gold(hero->creature.level, view);
    fill_encounter(game, hero, view);
    fill_party(hero, is_for_spectator, view);
    view->leader_name = nullptr;
    view->offline_member_names.count = view->ping_count = view->pace_ms = 0;
    if (hero->social.party && !is_for_spectator)
        fill_private_party_state(game, hero, view);
    fill_journal(game, hero, view);
    dialogue_build_view(game, hero, &view->dialogue);
    view->hint = tutorial_hint_select(hero, view);
}

void view_build_for_player(const Game *game, const Hero *hero, View *view) {
    build_view(game, perception_get_vision_group(hero), false, view);
}

static void limit_map_to_visible_cells(View *view) {
    const ExploredMap *explored_map = view->explored_map;
    if (view->spectator_map)
        explored_map_free(view->spectator_map);
    // A different layout hash forces a redraw when the limit begins or ends.
    view->spectator_map = explored_map_create(~explored_map->layout_hash);
    explored_map_unpack(view->spectator_map, explored_map->width, explored_map->height);
    for (int i = 0; i < view->vision_count; i++)
        for (FovIterator walk = {.fov = &view->visions[i]->cells}; fov_next_cell(&walk);)
            explored_map_set_cell(view->spectator_map, walk.position,
                                  explored_map_get_cell(explored_map, walk.position));
    view->explored_map = view->spectator_map;
}

void view_build_for_spectator(const Game *game, const Hero *hero, View *view) {
    HeroGroup group = perception_get_spectator_group(hero);
    build_view(game, group, true, view);
    // The explored map records what every sharing party member sees, which would reveal the omitted
    // members' positions.
    if (group.count < perception_get_vision_group(hero).count)
        limit_map_to_visible_cells(view);
}
