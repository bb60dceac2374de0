#include "game/rules/wind_up.h"

#include "game/perception/notify.h"
#include "game/perception/perception_update.h"

static void mark_views(Game *game, const Monster *monster) {
    Bounds bounds = {monster->creature.position, monster->creature.position};
    VEC_EACH (cell, monster->wind_up.area.cells)
        bounds = bounds_unite(bounds, (Bounds){*cell, *cell});
    perception_mark_area(game, monster->creature.level, bounds);
}

void wind_up_begin(Game *game, Monster *monster, const MonsterAbility *ability, AbilityArea area) {
    Level *level = monster->creature.level;
    monster->wind_up = (WindUp){ability, ability->windup_turns, area};
    VEC_PUSH(level->winding_monsters, monster);
    mark_views(game, monster);
    notify_observers(game, ability->warning ? ability->warning : NOTE_WIND_UP, &monster->creature,
                     nullptr);
    VEC_EACH (cell, area.cells) {
        const Creature *threatened = level_find_creature(level, *cell);
        if (threatened && threatened->hero && hero_is_targetable(threatened->hero))
            notify_interrupt(game, threatened->hero);
    }
}

AbilityArea wind_up_end(Game *game, Monster *monster) {
    mark_views(game, monster);
    VEC_REMOVE_VALUE(monster->creature.level->winding_monsters, monster);
    AbilityArea area = monster->wind_up.area;
    monster->wind_up = (WindUp){};
    return area;
}

void wind_up_cancel(Game *game, Monster *monster) {
    if (monster->wind_up.ability) {
        AbilityArea area = wind_up_end(game, monster);
        VEC_FREE(area.cells);
    }
}
