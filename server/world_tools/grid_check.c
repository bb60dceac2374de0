#include "world_tools/grid_check.h"

#include "ui/message_formatter.h"
#include "world_tools/usage_check.h"

static const TileDefinition *get_tile(const World *world, const LevelTemplate *grid, Point cell) {
    return &world->definitions.tiles[*level_template_get_tile(grid, cell)];
}

static void report_unreachable(const World *world, const LevelTemplate *grid, Point cell,
                               const char *type_name, const char *name, ProblemReport *report) {
    problem_report_add(report, source_location_find_row(world, grid, cell.y),
                       "no hero can walk to the %s \"%s\" in cell %d", type_name, name, cell.x + 1);
}

void grid_check_stairs(const World *world, const LevelTemplate *grid, const BitGrid *reached,
                       ProblemReport *report) {
    MessageFormatter english = {.language = world->definitions.message_catalog.languages.items};
    for (int i = 0; i < grid->width * grid->height; i++) {
        Point cell = {i % grid->width, i / grid->width};
        const TileDefinition *tile = get_tile(world, grid, cell);
        if (tile->depth_delta && !bitgrid_get(reached, cell))
            report_unreachable(world, grid, cell, "tile",
                               formatter_format_name(&english, tile->appearance.name), report);
    }
    formatter_free(&english);
}

static bool is_within_reach(const BitGrid *reached, Point cell) {
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++)
        if (bitgrid_get(reached, point_step(cell, direction)))
            return true;
    return bitgrid_get(reached, cell);
}

static bool is_needed_for_quest(const World *world, const ItemDefinition *item) {
    VEC_EACH (quest, world->quests)
        VEC_EACH (stage, quest->stages)
            if (stage->item == item)
                return true;
    return item->is_quest_item;
}

void grid_check_spawns(const World *world, const LevelTemplate *grid, const BitGrid *reached,
                       ProblemReport *report) {
    VEC_EACH (spawn, grid->spawns) {
        if (is_within_reach(reached, spawn->position))
            continue;
        if (spawn->npc)
            report_unreachable(world, grid, spawn->position, "person", spawn->npc->id, report);
        else if (spawn->marker && !usage_is_marker_remote(world, spawn->marker))
            report_unreachable(world, grid, spawn->position, "marker", spawn->marker, report);
        else if (spawn->item && is_needed_for_quest(world, spawn->item))
            report_unreachable(world, grid, spawn->position, "quest item", spawn->item->id, report);
    }
}
