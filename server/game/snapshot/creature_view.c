#include "game/snapshot/creature_view.h"

#include "game/actions/dialogue.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/aggro.h"
#include "game/state/spatial_query.h"

static VisibleCreature make_unidentified_creature(CreatureId id, Point position) {
    return (VisibleCreature){id,
                             VISIBLE_SHAPE,
                             position,
                             VISIBILITY_DIM,
                             '?',
                             COLOUR_MIST,
                             make_translated_name(NOTE_SHAPE),
                             .health_percent = 100};
}

static AlertState get_alert_state(const Monster *monster) {
    if (monster->wind_up.ability)
        return ALERT_WINDING_UP;
    if (monster->is_asleep)
        return ALERT_ASLEEP;
    if (!aggro_is_alert(monster))
        return ALERT_UNAWARE;
    return monster_is_fleeing(monster) ? ALERT_FLEEING : ALERT_NONE;
}

AlertState creature_view_get_presence(const Hero *hero) {
    if (hero_is_down(hero))
        return ALERT_DOWN;
    if (hero->turn.is_away)
        return ALERT_AWAY;
    return hero->turn.is_paused ? ALERT_PAUSED : ALERT_NONE;
}

static VisibleCreature make_visible_creature(const Hero *viewer, const Creature *creature,
                                             Visibility sense) {
    if (sense == VISIBILITY_DIM)
        return make_unidentified_creature(creature->id, creature->position);
    int max_health = creature->stats[STAT_HEALTH];
    VisibleCreature visible = {.id = creature->id,
                               .position = creature->position,
                               .visibility = sense,
                               .name = make_creature_name(creature),
                               .health_percent =
                                   (creature->health * 100 + max_health - 1) / max_health};
    visible.statuses = creature->statuses;

    const Hero *hero = creature->hero;
    if (hero) {
        visible.type = VISIBLE_HERO;
        visible.glyph = '@';
        visible.colour = hero->social.party && hero->social.party == viewer->social.party
                             ? hero->social.colour
                             : COLOUR_YELLOW;
        visible.description = hero->record.class->name;
        visible.alert_state = creature_view_get_presence(hero);
    } else {
        const MonsterDefinition *definition = creature->monster->definition;
        visible.type = VISIBLE_MONSTER;
        visible.definition = definition;
        visible.phase = creature->monster->phase;
        visible.glyph = definition->appearance.glyph;
        visible.colour = definition->appearance.colour;
        visible.description = definition->description;
        visible.alert_state = get_alert_state(creature->monster);
    }
    return visible;
}

static void add_npc(const Game *game, const Hero *hero, const SpawnDefinition *definition,
                    View *view) {
    Visibility sense = view_get_visibility(view, definition->position);
    if (!sense || view_find_creature_at(view, definition->position))
        return;
    const Npc *npc = definition->npc;
    VisibleCreature visible = make_unidentified_creature(
        dialogue_get_npc_id(hero->creature.level, definition->position), definition->position);
    if (sense == VISIBILITY_CLEAR)
        visible =
            (VisibleCreature){visible.id,
                              VISIBLE_NPC,
                              definition->position,
                              sense,
                              npc->appearance.glyph,
                              npc->appearance.colour,
                              make_translated_name(npc->appearance.name),
                              npc->description,
                              100,
                              .has_quest_dialogue = dialogue_has_quest_option(game, hero, npc)};
    VEC_PUSH(view->creatures, visible);
}

// Other creatures come first, by distance. Heroes are sorted by name, so that the list is stable
// while a crowd moves.
static bool is_ordered_before(Point viewer, const VisibleCreature *one,
                              const VisibleCreature *other) {
    if (one->type == VISIBLE_HERO && other->type == VISIBLE_HERO)
        return strcmp(one->name.hero_name, other->name.hero_name) < 0;
    if (one->type == VISIBLE_HERO || other->type == VISIBLE_HERO)
        return other->type == VISIBLE_HERO;
    return point_is_nearer(viewer, one->position, other->position);
}

static void sort_visible_creatures(View *view) {
    VisibleCreature *creatures = view->creatures.items;
    for (int i = 1; i < view->creatures.count; i++) {
        VisibleCreature visible = creatures[i];
        int index = i;
        for (; index > 0 && is_ordered_before(view->position, &visible, &creatures[index - 1]);
             index--)
            creatures[index] = creatures[index - 1];
        creatures[index] = visible;
    }
}

void creature_view_fill(const Game *game, HeroGroup group, View *view) {
    const Hero *hero = group.heroes[0];
    const Level *level = hero->creature.level;
    view->creatures.count = 0;
    for (PerceptionIterator perceived = perception_iterate_group(group);
         perception_next_creature(&perceived);)
        VEC_PUSH(view->creatures, make_visible_creature(hero, perceived.creature, perceived.sense));
    for (int i = 0; level->has_npcs && i < group.count; i++) {
        const Fov *cells = &view->visions[i]->cells;
        for (SpatialIterator nearby = spatial_query_radius(level, cells->origin, cells->radius);
             spatial_next_sector(&nearby);)
            VEC_EACH (spawn, nearby.sector->spawns)
                if (spawn->definition->npc)
                    add_npc(game, hero, spawn->definition, view);
    }
    sort_visible_creatures(view);
}
