#include "game/state/dirty_tracking.h"

void dirty_mark_view_change(Game *game, Hero *hero, ViewChange change) {
    if (!hero->perception.view_change)
        VEC_PUSH(game->step.stale_views, hero);
    if (change > hero->perception.view_change)
        hero->perception.view_change = change;
}

void dirty_mark_hero_record(Game *game, Hero *hero) {
    if (!hero->is_dirty)
        VEC_PUSH(game->dirty.heroes, hero);
    hero->is_dirty = true;
}

void dirty_mark_hero(Game *game, Hero *hero) {
    dirty_mark_hero_record(game, hero);
    dirty_mark_party_views(game, hero);
}

void dirty_mark_party_views(Game *game, Hero *hero) {
    dirty_mark_view(game, hero);
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members) {
            dirty_mark_view(game, *member);
            (*member)->perception.has_stale_threats = true; // the vision group may have shrunk
        }
}

void dirty_mark_sector(Game *game, Sector *sector) {
    if (!sector->is_dirty)
        VEC_PUSH(game->dirty.sectors, sector);
    sector->is_dirty = true;
}

void dirty_mark_new_level(Game *game, Level *level) {
    level->is_new = true;
    VEC_PUSH(game->dirty.new_levels, level);
    for (int i = 0; i < level->sector_count; i++)
        dirty_mark_sector(game, &level->sectors[i]);
}

void dirty_mark_monster(Game *game, const Monster *monster) {
    dirty_mark_sector(game, level_get_sector(monster->creature.level, monster->creature.position));
}

void dirty_mark_encounter(Game *game, Hero *hero) {
    VEC_PUSH(game->step.encounters_to_check, hero);
}
