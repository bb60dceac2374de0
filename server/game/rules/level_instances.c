#include "game/rules/level_instances.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/perception/perception_query.h"
#include "game/rules/ground_items.h"
#include "game/rules/level_cache.h"
#include "game/rules/level_transfer.h"
#include "game/rules/monster_lifecycle.h"
#include "game/rules/respawn.h"
#include "game/state/dirty_tracking.h"

// Heroes that return to a level or ask to join it may fill it to this multiple of its capacity.
static constexpr int OVERFLOW_FACTOR = 2;

static bool has_capacity(const Level *level, int factor) {
    if (!level)
        return false;
    int capacity = level->walkable_cell_count * (level->has_npcs ? 2 : 1) / INSTANCE_CELLS_PER_HERO;
    return level->heroes.count < factor * max_int(capacity, INSTANCE_MIN_CAPACITY);
}

bool instance_has_overflow_capacity(const Level *level) {
    return has_capacity(level, OVERFLOW_FACTOR);
}

// Returns null if instance `number` is not open.
static Level *find_instance(Level *base_level, int number) {
    if (number == 0)
        return base_level;
    return number <= base_level->instances.count ? base_level->instances.items[number - 1]
                                                 : nullptr;
}

Level *instance_find_or_create(Game *game, Level *base_level, int number) {
    Level *instance = find_instance(base_level, number);
    if (instance)
        return instance;
    while (number > base_level->instances.count)
        VEC_PUSH(base_level->instances, nullptr);
    instance = base_level->instances.items[number - 1] = NEW(Level);
    level_init_instance(instance, base_level, number);
    instance->last_use_time_ms = game->now_ms;
    return instance;
}

static Level *open_instance(Game *game, Level *base_level) {
    int number = 1;
    while (find_instance(base_level, number))
        number++;
    Level *instance = instance_find_or_create(game, base_level, number);
    respawn_populate_level(game, instance);
    dirty_mark_new_level(game, instance);
    return instance;
}

static Level *select_instance(Game *game, const Hero *hero, Level *base_level) {
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if (*member != hero && (*member)->creature.level &&
                (*member)->creature.level->base_level == base_level)
                return (*member)->creature.level;
    // Prefer the previous instance, so that reconnecting does not yield a freshly populated one.
    Level *previous = hero->record.layout_hash == base_level->layout_hash
                          ? find_instance(base_level, hero->record.instance_number)
                          : nullptr;
    if (instance_has_overflow_capacity(previous))
        return previous;
    if (game->heroes.online.count <= INSTANCE_ONLINE_THRESHOLD)
        return base_level;
    for (int number = 0; number <= base_level->instances.count; number++)
        if (has_capacity(find_instance(base_level, number), 1))
            return find_instance(base_level, number);
    return open_instance(game, base_level);
}

Level *instance_assign_hero(Game *game, Hero *hero, Level *base_level) {
    Level *level = select_instance(game, hero, base_level);
    if (level->instance_number && !hero->social.party && !hero->social.has_seen_instance_notice)
        notify_hero(game, hero, (Message){.id = NOTE_CROWDED});
    hero->social.has_seen_instance_notice |= level->instance_number != 0;
    return level;
}

void instance_move_to_hero(Game *game, Hero *hero, const Hero *target) {
    for (PerceptionIterator perceived = perception_iterate(hero);
         perception_next_creature(&perceived);) {
        if (perception_is_threat(&perceived)) {
            notify_hero(game, hero, (Message){.id = NOTE_NOT_WITH_FOES});
            return;
        }
    }
    notify_hero(game, hero, (Message){NOTE_CROSS_OVER, .who = make_hero_name(target)});
    level_transfer_enter(game, hero, target->creature.level, hero->creature.position);
}

// The caller removes `ground_item` from `instance` in the same save batch, so after a crash it is
// on exactly one level.
static void add_to_base_level(Game *game, const Level *instance, GroundItem ground_item) {
    if (!level_get_tile(instance->base_level, ground_item.position)->is_walkable)
        ground_item.position = level_find_nearest_free_cell(
            instance->base_level, game->step.path_map, ground_item.position);
    ground_item_drop(game, instance->base_level, ground_item);
}

static void transfer_hero_drops(Game *game, Level *instance) {
    for (int i = 0; i < instance->sector_count; i++) {
        Sector *sector = &instance->sectors[i];
        for (int index = 0; index < sector->ground_items.count;) {
            if (sector->ground_items.items[index].is_hero_drop)
                add_to_base_level(game, instance, ground_item_remove(game, sector, index));
            else
                index++;
        }
    }
}

// Until every respawn is due, replacing the instance with a new one would duplicate its items.
static bool has_pending_respawn(const Game *game, const Level *instance) {
    for (int i = 0; i < instance->sector_count; i++)
        VEC_EACH (spawn, instance->sectors[i].spawns)
            if (spawn->respawn_deadline_ms > game->now_ms)
                return true;
    return false;
}

// Returns how much of `ground_item` its cell's spawn can have created. The rest was dropped.
static int get_spawned_count(const Level *level, const GroundItem *ground_item) {
    const Spawn *spawn = level_find_spawn(level, ground_item->position);
    bool is_spawned = !ground_item->is_hero_drop && spawn && !spawn->respawn_deadline_ms &&
                      item_has_same_base(spawn->definition->item, ground_item->stack.item);
    return is_spawned ? spawn->definition->amount.high : 0;
}

static void close_instance(Game *game, Level *instance) {
    for (int i = 0; i < instance->sector_count; i++) {
        VEC_EACH (ground_item, instance->sectors[i].ground_items) {
            GroundItem dropped = *ground_item;
            dropped.stack.count -= get_spawned_count(instance, ground_item);
            add_to_base_level(game, instance, dropped);
        }
    }
    VEC_PUSH(game->dirty.closed_instances,
             (InstanceKey){instance->level_template->key, instance->instance_number,
                           instance->layout_hash});
    // Keeps the base level in memory until the deletion is committed. Reloading it sooner would
    // restore the instance.
    dirty_mark_sector(game, instance->base_level->sectors);
    instance->base_level->instances.items[instance->instance_number - 1] = nullptr;
    level_free(instance);
}

static bool drop_stolen_items(Game *game, const Level *instance) {
    bool has_dropped = false;
    for (int i = 0; i < instance->sector_count; i++) {
        VEC_EACH (monster, instance->sectors[i].monsters) {
            has_dropped |= (*monster)->loot.count > 0;
            monster_drop_loot(game, *monster);
        }
    }
    return has_dropped;
}

static void close_if_idle(Game *game, Level *instance) {
    // An instance that was loaded before the game's first step starts its idle timeout now.
    if (!instance->last_use_time_ms)
        instance->last_use_time_ms = game->now_ms;
    if (!level_cache_is_idle(game, instance))
        return;
    if (drop_stolen_items(game, instance))
        return; // the instance is no longer idle, until that is committed
    if (has_pending_respawn(game, instance))
        transfer_hero_drops(game, instance);
    else
        close_instance(game, instance);
}

void instance_close_idle(Game *game) {
    VEC_EACH (level, game->level_cache.levels) {
        LevelList *instances = &(*level)->instances;
        VEC_EACH (instance, *instances)
            if (*instance)
                close_if_idle(game, *instance);
        while (instances->count && !instances->items[instances->count - 1])
            instances->count--;
    }
}
