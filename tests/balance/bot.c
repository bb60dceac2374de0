#include "bot.h"

#include "base/int_math.h"

static constexpr int MAX_TRIP_DEPTH = 7;
static constexpr int MAX_PATROL_DEPTH = 2;
static constexpr int MONSTER_WAYPOINT_SPACING = 3;

bool bot_try_command(BalanceBot *bot, Command command) {
    bool is_rejected = bot->callbacks.run_command(bot->callbacks.context, command);
    bot->view = bot->callbacks.build_view(bot->callbacks.context);
    return !is_rejected;
}

void bot_free(BalanceBot *bot) {
    VEC_FREE(bot->waypoints);
}

static void add_waypoint(BalanceBot *bot, Point position, int spacing) {
    VEC_EACH (waypoint, bot->waypoints)
        if (waypoint->depth == bot->view->depth &&
            point_count_steps(waypoint->position, position) <= spacing)
            return;
    VEC_PUSH(bot->waypoints, (Waypoint){bot->view->depth, position});
}

void bot_record_npcs(BalanceBot *bot) {
    bot->view = bot->callbacks.build_view(bot->callbacks.context);
    VEC_EACH (creature, bot->view->creatures)
        if (creature->type == VISIBLE_NPC || creature->type == VISIBLE_SHAPE)
            add_waypoint(bot, creature->position, 0);
}

static void record_observations(BalanceBot *bot) {
    const View *view = bot->view;
    if (view->depth != bot->depth) {
        bot->depth = view->depth;
        bot->is_level_explored = bot->has_last_enemy_position = false;
        bot->next_waypoint_index = 0;
    }
    VEC_EACH (creature, view->creatures)
        if (creature->type == VISIBLE_MONSTER && creature->alert_state != ALERT_NONE)
            add_waypoint(bot, creature->position, MONSTER_WAYPOINT_SPACING);
}

static void add_blood_waypoints(BalanceBot *bot) {
    const ExploredMap *explored_map = bot->view->explored_map;
    for (Point cell = {0, 0}; cell.y < explored_map->height; cell.y++)
        for (cell.x = 0; cell.x < explored_map->width; cell.x++)
            if (bot->view->definitions->tiles[explored_map_get_cell(explored_map, cell).tile]
                    .is_blood)
                add_waypoint(bot, cell, 1);
}

static bool visit_next_waypoint(BalanceBot *bot) {
    for (; bot->next_waypoint_index < bot->waypoints.count; bot->next_waypoint_index++) {
        Waypoint waypoint = bot->waypoints.items[bot->next_waypoint_index];
        if (waypoint.depth != bot->depth || point_equal(waypoint.position, bot->view->position) ||
            !bot_try_command(bot, (Command){COMMAND_TRAVEL, .cell = waypoint.position}))
            continue;
        bot->next_waypoint_index += bot->view->dialogue.speaker != MESSAGE_ID_NONE;
        return true;
    }
    return false;
}

static void descend_or_explore(BalanceBot *bot) {
    if (bot->view->depth >= bot->trip_depth ||
        !bot_try_command(bot, (Command){.type = COMMAND_DESCEND}))
        bot_try_command(bot, (Command){.type = COMMAND_EXPLORE});
}

static void continue_trip(BalanceBot *bot) {
    if (bot->depth == 0 && bot->is_returning) {
        bot->is_returning = false;
        bot->trip_depth = min_int(bot->trip_depth + (bot->trip_depth <= MAX_PATROL_DEPTH ? 1 : 2),
                                  MAX_TRIP_DEPTH);
    }
    if (!bot->is_level_explored) {
        if (bot_try_command(bot, (Command){.type = COMMAND_EXPLORE}))
            return;
        bot->is_level_explored = true;
        add_blood_waypoints(bot);
    }
    if (!bot->is_returning && bot->depth <= MAX_PATROL_DEPTH && visit_next_waypoint(bot))
        return;
    bot->is_returning |= bot->depth >= bot->trip_depth;
    if (!bot_try_command(bot,
                         (Command){.type = bot->is_returning ? COMMAND_ASCEND : COMMAND_DESCEND}))
        bot_try_command(bot, (Command){.type = COMMAND_WAIT});
}

void bot_run_step(BalanceBot *bot) {
    bot_record_npcs(bot);
    record_observations(bot);
    if (bot_try_combat(bot))
        return;
    if (bot->is_reckless)
        descend_or_explore(bot);
    else if (!bot_try_dialogue(bot) && !bot_try_maintenance(bot))
        continue_trip(bot);
}
