#include "session/commands/navigation_commands.h"

#include <stdio.h>

#include "base/int_math.h"
#include "session/commands/party_commands.h"
#include "session/core/frame_scheduler.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

// At these limits, the oldest entry is removed.
static constexpr int MAX_KNOWN_NPCS = 16;
static constexpr int MAX_VISITED_CELLS = 256;
// Search radii in cells: for a trail's first drop, and for each later one.
static constexpr int TRAIL_START_RADIUS = 30;
static constexpr int TRAIL_CONTINUE_RADIUS = 6;
// Unexplored cells are investigated within this many cells of a drop.
static constexpr int FRONTIER_BLOOD_RADIUS = 3;

void navigation_free(NavigationState *navigation) {
    VEC_FREE(navigation->known_npcs);
    VEC_FREE(navigation->visited_cells);
}

static bool is_visited(const NavigationState *navigation, Point cell) {
    VEC_EACH (visited_cell, navigation->visited_cells)
        if (point_equal(*visited_cell, cell))
            return true;
    return false;
}

static void mark_visited(NavigationState *navigation, const View *view, Point cell) {
    if (navigation->trail_layout_hash != view->explored_map->layout_hash)
        navigation->visited_cells.count = 0;
    navigation->trail_layout_hash = view->explored_map->layout_hash;
    if (is_visited(navigation, cell))
        return;
    if (navigation->visited_cells.count == MAX_VISITED_CELLS)
        VEC_REMOVE(navigation->visited_cells, 0);
    VEC_PUSH(navigation->visited_cells, cell);
}

static bool is_blood(const View *view, Point cell) {
    const TileDefinition *tile = view_query_get_tile(view, cell);
    return tile && tile->is_blood;
}

void navigation_record_view(NavigationState *navigation, const View *view) {
    navigation->is_following_companion = view->leader_name != nullptr;
    if (view->leader_name)
        snprintf(navigation->last_leader, sizeof navigation->last_leader, "%s", view->leader_name);
    if (is_blood(view, view->position))
        mark_visited(navigation, view, view->position);
    VEC_EACH (creature, view->creatures) {
        if (creature->type != VISIBLE_NPC)
            continue;
        int index = 0;
        while (index < navigation->known_npcs.count &&
               navigation->known_npcs.items[index].name != creature->name.id)
            index++;
        if (index < navigation->known_npcs.count || index == MAX_KNOWN_NPCS)
            VEC_REMOVE(navigation->known_npcs, index % MAX_KNOWN_NPCS);
        VEC_PUSH(
            navigation->known_npcs,
            (KnownNpc){creature->name.id, view->explored_map->layout_hash, creature->position});
    }
}

static bool parse_bearing(const Session *session, const char *text, Point *cell) {
    do {
        char word[MATCHER_QUERY_SIZE];
        text = matcher_split_word(text, word);
        int distance = min_int(matcher_parse_number(word), LEVEL_MAX_SIDE);
        text = matcher_split_word(text, word);
        Direction direction = NORTH;
        if (!distance || !matcher_parse_direction(session, word, &direction))
            return false;
        while (distance-- > 0)
            *cell = point_step(*cell, direction);
    } while (*text);
    return true;
}

static void offer_destination(NameMatcher *matcher, DisplayName name, Point position, Point *best) {
    MatchQuality previous_quality = matcher->quality;
    matcher_add_candidate(matcher, name, 0);
    if (matcher->quality > previous_quality)
        *best = position;
}

static void offer_known_npcs(NameMatcher *matcher, const View *view, Point *best) {
    VEC_EACH (npc, matcher->session->navigation.known_npcs)
        if (npc->layout_hash == view->explored_map->layout_hash)
            offer_destination(matcher, (DisplayName){.id = npc->name}, npc->position, best);
}

// Offers down stairs first, so that "stairs" prefers them.
static void offer_landmarks(NameMatcher *matcher, const View *view, Point *best) {
    LandmarkList *landmarks = &matcher->session->manager->render_context.landmarks;
    view_query_list_explored_landmarks(view, landmarks);
    for (int is_downward = 1; is_downward >= 0; is_downward--)
        VEC_EACH (landmark, *landmarks)
            if ((landmark->tile && landmark->tile->depth_delta > 0) == is_downward)
                offer_destination(matcher, (DisplayName){.id = landmark->appearance->name},
                                  landmark->position, best);
}

static void travel_to_cell(Session *session, Point cell) {
    session_send_command(session,
                         (Command){.type = COMMAND_TRAVEL, .cell = cell, .is_aimed_at_cell = true});
}

typedef struct {
    bool is_found;
    Point cell;
    const PartyMemberView *companion; // or null; `cell` is invalid if it is on another level
} Destination;

static Destination find_destination(const Session *session, const View *view, const char *query) {
    Destination destination = {true, .cell = view->position};
    if (parse_bearing(session, query, &destination.cell))
        return destination;

    NameMatcher matcher = matcher_create(session, query);
    for (int i = 0; i < view->party_count; i++)
        matcher_add_candidate(&matcher, (DisplayName){.hero_name = view->party[i].name}, i);
    // A companion's name has priority, because it may equal one form of the word for a ping.
    if (matcher.quality != MATCH_EXACT && view->ping_count &&
        matcher_is_keyword(session, LABEL_WORD_PING, query))
        return (Destination){true, .cell = view->pings[0].position};
    NameMatcher companion_matcher = matcher;
    VEC_EACH (creature, view->creatures)
        offer_destination(&matcher, creature->name, creature->position, &destination.cell);
    offer_known_npcs(&matcher, view, &destination.cell);
    offer_landmarks(&matcher, view, &destination.cell);
    destination.is_found = matcher.quality != MATCH_NONE;
    if (destination.is_found && matcher.quality == companion_matcher.quality) {
        destination.companion = &view->party[companion_matcher.best_index];
        destination.cell = destination.companion->position;
    }
    return destination;
}

void navigation_travel(Session *session, int, const char *query) {
    const View *view = session_build_view(session);
    Destination destination = find_destination(session, view, query);
    if (!destination.is_found)
        OUTPUT_ERROR(session, *query ? LABEL_NO_SUCH_PLACE : LABEL_WHERE_TO, .text = query);
    else if (destination.companion)
        party_commands_send_to_member(session, COMMAND_TRAVEL_TO_HERO, destination.companion->name);
    else if (point_equal(destination.cell, view->position))
        OUTPUT_INFO(session, LABEL_ALREADY_THERE);
    else
        travel_to_cell(session, destination.cell);
}

void navigation_ping(Session *session, int, const char *query) {
    const View *view = session_build_view(session);
    Destination destination = *query ? find_destination(session, view, query)
                                     : (Destination){true, .cell = view->position};
    if (destination.is_found && (!destination.companion || destination.companion->is_on_same_level))
        session_send_command(session, (Command){COMMAND_PING, .cell = destination.cell});
    else
        OUTPUT_ERROR(session, LABEL_NO_SUCH_PLACE, .text = query);
}

void navigation_talk(Session *session, int, const char *name) {
    const View *view = session_build_view(session);
    char word[MATCHER_QUERY_SIZE];
    const char *rest = matcher_split_word(name, word);
    name = matcher_is_keyword(session, LABEL_AT, word) ? rest : name;
    const VisibleCreature *npc = matcher_find_creature(session, view, name, 1 << VISIBLE_NPC);
    NameMatcher matcher = matcher_create(session, name);
    Point cell = view->position;
    offer_known_npcs(&matcher, view, &cell);
    if (npc)
        session_send_command(session, (Command){.type = COMMAND_APPROACH, .target = npc->id});
    else if (matcher.quality)
        travel_to_cell(session, cell);
    else
        OUTPUT_ERROR(session, *name ? LABEL_NOT_IN_SIGHT : LABEL_NOBODY_TO_TALK_TO, .text = name);
}

static bool is_near_blood(const View *view, Point centre) {
    for (int y = centre.y - FRONTIER_BLOOD_RADIUS; y <= centre.y + FRONTIER_BLOOD_RADIUS; y++)
        for (int x = centre.x - FRONTIER_BLOOD_RADIUS; x <= centre.x + FRONTIER_BLOOD_RADIUS; x++)
            if (is_blood(view, (Point){x, y}))
                return true;
    return false;
}

// Whether `cell` is walkable, near blood and next to an unexplored cell. A trail that seems to end
// may continue around a corner.
static bool is_frontier_near_blood(const View *view, Point cell) {
    const TileDefinition *tile = view_query_get_tile(view, cell);
    for (Direction direction = NORTH; tile && tile->is_walkable && direction < DIRECTION_COUNT;
         direction++)
        if (!view_query_get_tile(view, point_step(cell, direction)))
            return is_near_blood(view, cell);
    return false;
}

static bool find_goal(NavigationState *navigation, const View *view, int radius,
                      bool (*is_candidate)(const View *, Point)) {
    int nearest = radius * radius + 1;
    for (int y = view->position.y - radius; y <= view->position.y + radius; y++) {
        for (int x = view->position.x - radius; x <= view->position.x + radius; x++) {
            Point cell = {x, y};
            int distance = point_get_distance_squared(view->position, cell);
            if (distance && distance < nearest && is_candidate(view, cell) &&
                !is_visited(navigation, cell)) {
                nearest = distance;
                navigation->goal = cell;
            }
        }
    }
    return nearest <= radius * radius;
}

static void follow_trail_within(Session *session, const View *view, int radius,
                                MessageId failure_message) {
    NavigationState *navigation = &session->navigation;
    mark_visited(navigation, view, view->position);
    navigation->is_following_trail =
        find_goal(navigation, view, TRAIL_CONTINUE_RADIUS, is_blood) ||
        find_goal(navigation, view, TRAIL_CONTINUE_RADIUS, is_frontier_near_blood) ||
        find_goal(navigation, view, radius, is_blood) ||
        find_goal(navigation, view, radius, is_frontier_near_blood);
    navigation->start_position = view->position;
    navigation->start_deadline_ms = session->manager->now_ms + LINE_INTERVAL_MS;
    if (navigation->is_following_trail)
        travel_to_cell(session, navigation->goal);
    else
        OUTPUT_INFO(session, failure_message);
}

void navigation_follow(Session *session, int, const char *name) {
    if (*name) {
        party_commands_follow(session, 0, name);
        return;
    }
    NavigationState *navigation = &session->navigation;
    follow_trail_within(session, session_build_view(session), TRAIL_START_RADIUS, LABEL_NO_TRAIL);
    if (!navigation->is_following_trail)
        navigation->visited_cells.count = 0;
}

void navigation_resume_trail(Session *session) {
    NavigationState *navigation = &session->navigation;
    while (navigation->is_following_trail && session->hero) {
        const View *view = session_build_view(session);
        if (view->has_auto_action)
            return;
        if (point_equal(view->position, navigation->goal)) {
            follow_trail_within(session, view, TRAIL_CONTINUE_RADIUS, LABEL_TRAIL_ENDS);
        } else if (session->manager->now_ms < navigation->start_deadline_ms) {
            frame_scheduler_request_by(session, navigation->start_deadline_ms);
            return;
        } else {
            navigation->is_following_trail = false;
            if (point_equal(view->position, navigation->start_position)) // the goal is unreachable
                mark_visited(navigation, view, navigation->goal);
        }
    }
}
