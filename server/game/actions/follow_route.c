#include "game/actions/follow_route.h"

#include "game/actions/stairs.h"
#include "game/rules/level_cache.h"

// Returns LEVEL_KEY_NONE if there is no leader on another level, or no route to it.
static LevelKey find_next_level(const Game *game, const Hero *hero) {
    const Hero *leader = party_find_member(hero, hero->turn.follow.leader_id);
    LevelKey origin = level_cache_get_hero_key(hero);
    if (!leader || level_cache_get_hero_key(leader) == origin)
        return LEVEL_KEY_NONE;
    return level_graph_find_next_level(game->world, origin, level_cache_get_hero_key(leader));
}

static int get_recorded_direction(const Hero *hero) {
    return level_get_tile(hero->creature.level, hero->turn.follow.stairs_position)->depth_delta;
}

static StairsTarget get_recorded_target(const Game *game, const Hero *hero) {
    return stairs_get_target(game, hero->creature.level, hero->turn.follow.stairs_position,
                             get_recorded_direction(hero));
}

bool follow_route_has_recorded_stairs(const Game *game, const Hero *hero) {
    LevelKey next_key = find_next_level(game, hero);
    return next_key != LEVEL_KEY_NONE && hero->turn.follow.has_stairs &&
           get_recorded_direction(hero) && get_recorded_target(game, hero).key == next_key;
}

int follow_route_get_direction(const Game *game, const Hero *hero) {
    if (follow_route_has_recorded_stairs(game, hero))
        return get_recorded_direction(hero);
    const Level *level = hero->creature.level;
    LevelKey next_key = find_next_level(game, hero);
    if (next_key == LEVEL_KEY_NONE)
        return 0;
    VEC_EACH (stairs, level->level_template->linked_stairs)
        if (stairs->destination == next_key)
            return level_get_tile(level, stairs->position)->depth_delta;
    for (int depth_delta = -1; depth_delta <= 1; depth_delta += 2)
        if (level_graph_follow_plain_stairs(game->world, level->level_template->key, depth_delta)
                .key == next_key)
            return depth_delta;
    return 0;
}

static bool is_same_pair(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// Two pairs between the same levels may end in separate parts, so the leader's pair comes first.
bool follow_route_includes_stairs(const Game *game, const Hero *hero, Point cell, int depth_delta) {
    StairsTarget target = stairs_get_target(game, hero->creature.level, cell, depth_delta);
    return target.key == find_next_level(game, hero) &&
           (!follow_route_has_recorded_stairs(game, hero) ||
            is_same_pair(target.pair_name, get_recorded_target(game, hero).pair_name));
}
