#include "game/state/level.h"

#include "base/count_of.h"
#include "definitions/random.h"
#include "game/state/fixed_lighting.h"
#include "game/state/spatial_query.h"

// Stored data is keyed by this hash, so its inputs must not change.
uint64_t level_hash_layout(const LevelTemplate *level_template, const TileNumbering *numbering) {
    uint64_t hash = rng_mix((uint64_t)level_template->key, (uint64_t)level_template->width);
    for (int i = 0; i < level_template->width * level_template->height; i++)
        hash = rng_mix(hash, numbering->numbers[level_template->tiles[i]]);
    VEC_EACH (definition, level_template->spawns) {
        if (definition->type != SPAWN_MONSTER && definition->type != SPAWN_ITEM)
            continue;
        hash = random_mix_cell(hash, definition->position);
        hash = random_mix_text(hash, definition->monster ? definition->monster->id
                                                         : definition->item->id);
    }
    return hash | 1;
}

static void copy_template_tiles(Level *level) {
    const LevelTemplate *level_template = level->level_template;
    level->stairs_up = level_template->stairs_up;
    level->stairs_down = level_template->stairs_down;
    for (Point cell = {0, 0}; cell.y < level_template->height; cell.y++) {
        for (cell.x = 0; cell.x < level_template->width; cell.x++) {
            level_set_tile(level, cell, *level_template_get_tile(level_template, cell));
            level->walkable_cell_count += level_get_tile(level, cell)->is_walkable;
        }
    }
}

// Initializes the state that an instance does not share with its base level.
static void init_instance_state(Level *level, const LevelTemplate *level_template) {
    level->level_template = level_template;
    level->max_sight_radius = FAR_SIGHT_RADIUS;
    level->tiles = NEW_ARRAY(TileCode, level_template->width * level_template->height);
    level->opaque_cells = bitgrid_new(level_template->width, level_template->height, true);
    level->occupied_cells = bitgrid_new(level_template->width, level_template->height, false);
    level->item_cells = bitgrid_new(level_template->width, level_template->height, false);
    copy_template_tiles(level);
    lighting_init(level);

    level->sector_count = sector_count_along_axis(level_template->width) *
                          sector_count_along_axis(level_template->height);
    level->sectors = NEW_ARRAY(Sector, level->sector_count);
    for (int i = 0; i < level->sector_count; i++)
        level->sectors[i] = (Sector){.level = level, .index = i};
    VEC_EACH (definition, level_template->spawns) {
        Sector *sector = level_get_sector(level, definition->position);
        VEC_PUSH(sector->spawns, (Spawn){.definition = definition});
        level->has_npcs |= definition->type == SPAWN_NPC;
        bitgrid_set(&level->occupied_cells, definition->position, definition->type == SPAWN_NPC);
    }
}

void level_init(Level *level, const World *world, const LevelTemplate *level_template,
                FovAlgorithm algorithm) {
    level->base_level = level;
    level->tile_definitions = world->definitions.tiles;
    level->fov_algorithm = algorithm;
    init_instance_state(level, level_template);
}

void level_init_instance(Level *level, Level *base_level, int number) {
    level->base_level = base_level;
    level->instance_number = number;
    level->layout_hash = base_level->layout_hash;
    level->tile_definitions = base_level->tile_definitions;
    level->fov_algorithm = base_level->fov_algorithm;
    init_instance_state(level, base_level->level_template);
}

void level_free(Level *level) {
    VEC_EACH (instance, level->instances)
        if (*instance)
            level_free(*instance);
    VEC_FREE(level->instances);
    for (int i = 0; i < level->sector_count; i++) {
        Sector *sector = &level->sectors[i];
        VEC_EACH (monster, sector->monsters)
            monster_free(*monster);
        VEC_FREE(sector->monsters);
        VEC_FREE(sector->heroes);
        VEC_FREE(sector->ground_items);
        VEC_FREE(sector->spawns);
        free(sector->fields);
    }
    free(level->sectors);
    free(level->tiles);
    bitgrid_free(&level->opaque_cells);
    bitgrid_free(&level->lit_cells);
    bitgrid_free(&level->light_blockers);
    flag_set_free(&level->flags);
    VEC_FREE(level->winding_monsters);
    bitgrid_free(&level->occupied_cells);
    bitgrid_free(&level->item_cells);
    VEC_FREE(level->heroes);
    level_template_free(&level->generated_template);
    free(level);
}

static void update_opacity(Level *level, Point cell) {
    const FieldCell *field = level_get_field(level, cell);
    bitgrid_set(&level->opaque_cells, cell,
                level_get_tile(level, cell)->is_opaque || (field && field->definition->is_opaque));
}

void level_set_tile(Level *level, Point cell, TileCode code) {
    const TileDefinition *old_tile = level_get_tile(level, cell);
    level->tiles[level_get_cell_index(level, cell)] = code;
    update_opacity(level, cell);
    if (level->lit_cells.width) // not while the level is initialized
        lighting_on_tile_changed(level, cell, old_tile);
}

void level_set_field(Level *level, Point cell, FieldCell field) {
    Sector *sector = level_get_sector(level, cell);
    int count_change = (field.definition != nullptr) - (level_get_field(level, cell) != nullptr);
    if (!sector->fields)
        sector->fields = NEW_ARRAY(FieldCell, SECTOR_CELLS);
    sector->fields[sector_get_offset(cell)] = field;
    sector->field_count += count_change;
    level->field_count += count_change;
    if (!sector->field_count) {
        free(sector->fields);
        sector->fields = nullptr;
    }
    update_opacity(level, cell);
}

bool level_is_hazard(const Level *level, Point cell) {
    const FieldCell *field = level_get_field(level, cell);
    return level_get_apparent_tile(level, cell)->is_hazard ||
           (field && field->definition->is_hazard);
}

void level_find_marker_cells(const Level *level, const char *marker, PointList *cells) {
    MarkerSpan markers = level_template_find_markers(level->level_template, marker);
    VEC_EACH (found, markers)
        VEC_PUSH(*cells, found->position);
}

Spawn *level_find_spawn(const Level *level, Point cell) {
    VEC_EACH (spawn, level_get_sector(level, cell)->spawns)
        if (point_equal(spawn->definition->position, cell))
            return spawn;
    return nullptr;
}

const Npc *level_find_npc(const Level *level, Point cell) {
    const Spawn *spawn =
        bitgrid_get(&level->occupied_cells, cell) ? level_find_spawn(level, cell) : nullptr;
    return spawn ? spawn->definition->npc : nullptr;
}

Creature *level_find_creature(const Level *level, Point cell) {
    if (!bitgrid_get(&level->occupied_cells, cell))
        return nullptr;
    SpatialIterator nearby = spatial_query_radius(level, cell, 0);
    return spatial_next_creature(&nearby) ? nearby.creature : nullptr;
}

void level_add_creature(Level *level, Creature *creature, Point cell) {
    creature->level = level;
    creature->position = cell;
    Sector *sector = level_get_sector(level, cell);
    if (creature->hero)
        VEC_PUSH(sector->heroes, creature->hero);
    else
        VEC_PUSH(sector->monsters, creature->monster);
    bitgrid_set(&level->occupied_cells, cell, true);
}

void level_remove_creature(Creature *creature) {
    Level *level = creature->level;
    Point cell = creature->position;
    Sector *sector = level_get_sector(level, cell);
    VEC_REMOVE_VALUE(sector->heroes, creature->hero);
    VEC_REMOVE_VALUE(sector->monsters, creature->monster);
    // Creatures share a cell during a swap, and on a full level.
    if (!level_find_creature(level, cell) && !level_find_npc(level, cell))
        bitgrid_set(&level->occupied_cells, cell, false);
}

bool level_search_paths(const Level *level, PathSearch *path_map, PathQuery query, Point *goal) {
    query.width = level->level_template->width;
    query.height = level->level_template->height;
    return path_search_run(path_map, &query, goal);
}

static int get_placement_cost(const void *context, Point cell) {
    const TileDefinition *tile = level_get_tile(context, cell);
    if (tile->is_walkable)
        return 1;
    // A door has the maximum cost, so that one room fills before the next.
    return tile_opens_freely(tile) ? PATH_MAX_STEP_COST : 0;
}

static bool is_free_cell(const void *context, Point cell) {
    return level_is_cell_free(context, cell);
}

bool level_find_free_cell_within(const Level *level, PathSearch *path_map, Point origin,
                                 int max_steps, Point *found) {
    PathQuery query = {.origin = origin,
                       .max_cost = max_steps,
                       .get_cost = get_placement_cost,
                       .is_goal = is_free_cell,
                       .context = level};
    return level_contains_cell(level, origin) && level_search_paths(level, path_map, query, found);
}

Point level_find_nearest_free_cell(const Level *level, PathSearch *path_map, Point cell) {
    static constexpr int UNLIMITED = 0;
    Point start = level->level_template->start_position, found;
    return level_find_free_cell_within(level, path_map, cell, UNLIMITED, &found) ||
                   level_find_free_cell_within(level, path_map, start, UNLIMITED, &found)
               ? found
               : start;
}

static int get_passable_cost(const void *context, Point cell) {
    return level_is_tile_passable(level_get_tile(context, cell));
}

void level_search_from_start(const Level *level, PathSearch *path_map) {
    PathQuery query = {.origin = level->level_template->start_position,
                       .get_cost = get_passable_cost,
                       .context = level};
    level_search_paths(level, path_map, query, nullptr);
}

bool level_is_within_walk(const Level *level, PathSearch *path_map, Point from, Point to,
                          int max_steps) {
    if (point_count_steps(from, to) > max_steps)
        return false;
    PathQuery query = {
        .origin = from, .max_cost = max_steps, .get_cost = get_passable_cost, .context = level};
    level_search_paths(level, path_map, query, nullptr);
    return path_search_get_cost(path_map, to) >= 0;
}

static bool is_start_cell(const void *context, Point cell) {
    return point_equal(cell, ((const Level *)context)->level_template->start_position);
}

bool level_is_connected_to_start(const Level *level, PathSearch *path_map, Point cell) {
    return get_passable_cost(level, cell) &&
           level_search_paths(level, path_map,
                              (PathQuery){.origin = cell,
                                          .get_cost = get_passable_cost,
                                          .is_goal = is_start_cell,
                                          .context = level},
                              &cell);
}
