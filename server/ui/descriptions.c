#include "ui/descriptions.h"

#include "base/int_math.h"
#include "ui/effect_descriptions.h"
#include "ui/item_names.h"
#include "view/view_query.h"

// Each of these ranges of labels is in the order of its enum.
static_assert(LABEL_NORTH_WEST - LABEL_NORTH == DIRECTION_COUNT - 1, "one label per direction");
static_assert(LABEL_MOOD_WINDING_UP - LABEL_MOOD_ASLEEP == ALERT_WINDING_UP - ALERT_ASLEEP,
              "one label per alert state");
static_assert(LABEL_PACE_SLOW - LABEL_PACE_NORMAL == PACE_COUNT - 1, "one label per pace");
static_assert(LABEL_HINT_CHAT - LABEL_HINT_MOVE == HINT_COUNT - 2, "one label per hint");
static_assert(LABEL_TYPED_CHAT - LABEL_TYPED_MOVE == HINT_COUNT - 2,
              "one line-mode label per hint");

MessageId describe_get_direction_label(Direction direction) {
    return LABEL_NORTH + (MessageId)direction;
}

static const char *describe_axis_offset(MessageFormatter *formatter, int distance,
                                        Direction positive, Direction negative) {
    MessageId direction_label = describe_get_direction_label(distance > 0 ? positive : negative);
    return distance ? FORMAT_MESSAGE(formatter, LABEL_DISTANCE, .n = abs(distance),
                                     .what.id = direction_label)
                    : "";
}

const char *describe_bearing(MessageFormatter *formatter, Point from, Point to) {
    if (point_equal(from, to))
        return FORMAT_MESSAGE(formatter, LABEL_HERE);
    const char *horizontal = describe_axis_offset(formatter, to.x - from.x, EAST, WEST);
    return formatter_join_texts(formatter, horizontal, ", ",
                                describe_axis_offset(formatter, to.y - from.y, SOUTH, NORTH));
}

const char *describe_stack(MessageFormatter *formatter, ItemStack stack) {
    DisplayName name = item_make_name(stack.item);
    return stack.count > 1 ? FORMAT_MESSAGE(formatter, LABEL_STACK, .what = name, .n = stack.count)
                           : formatter_format_display_name(formatter, name);
}

const char *describe_alert_state(MessageFormatter *formatter, AlertState alert_state) {
    return alert_state ? FORMAT_MESSAGE(formatter,
                                        LABEL_MOOD_ASLEEP + (MessageId)(alert_state - ALERT_ASLEEP))
                       : "";
}

const char *describe_condition(MessageFormatter *formatter, const VisibleCreature *creature,
                               bool includes_full_health) {
    bool has_health = creature->type == VISIBLE_MONSTER || creature->type == VISIBLE_HERO;
    if (has_health && (includes_full_health || creature->health_percent < 100))
        ADD_TO_LIST(formatter, LABEL_HEALTH_PERCENT, .n = creature->health_percent);
    formatter_add_to_list(formatter, describe_alert_state(formatter, creature->alert_state));
    VEC_EACH (active, creature->statuses)
        formatter_add_to_list(formatter,
                              formatter_format_name(formatter, active->definition->name));
    if (creature->has_quest_dialogue)
        ADD_TO_LIST(formatter, LABEL_HAS_BUSINESS);
    if (creature->visibility == VISIBILITY_HEAT)
        ADD_TO_LIST(formatter, LABEL_BY_HEAT);
    return formatter_finish_list(formatter);
}

const char *describe_statuses(MessageFormatter *formatter, const View *view) {
    VEC_EACH (active, view->statuses)
        ADD_TO_LIST(formatter, LABEL_STATUS_TURNS, .what.id = active->definition->name,
                    .n = active->turns_left);
    formatter_add_to_list(formatter, item_name_format_fuel(formatter, view->equipped[SLOT_LIGHT]));
    if (view->is_light_off)
        ADD_TO_LIST(formatter, LABEL_LIGHT_OUT);
    return formatter_finish_list(formatter);
}

const char *describe_level(MessageFormatter *formatter, MessageId name, int depth) {
    return formatter_join_texts(formatter, formatter_format_title(formatter, name), ", ",
                                depth > 0 ? FORMAT_MESSAGE(formatter, LABEL_DEPTH, .n = depth)
                                          : "");
}

const char *describe_rough_bearing(MessageFormatter *formatter, Point from, Point to) {
    return FORMAT_MESSAGE(formatter, point_equal(from, to) ? LABEL_HERE : LABEL_DISTANCE,
                          .n = point_count_steps(from, to),
                          .what.id = describe_get_direction_label(point_get_direction(from, to)));
}

const char *describe_member_position(MessageFormatter *formatter, const View *view,
                                     const PartyMemberView *member) {
    if (member->is_on_same_level)
        return describe_rough_bearing(formatter, view->position, member->position);
    return member->depth > 0 ? FORMAT_MESSAGE(formatter, LABEL_DEPTH, .n = member->depth)
                             : formatter_format_title(formatter, member->level_name);
}

static const char *join_sentences(MessageFormatter *formatter, const char *first,
                                  const char *second) {
    return formatter_join_texts(formatter, first, " ", second);
}

// Joins `text` to a sentence that lists `effects`, if there are any.
static const char *append_effects(MessageFormatter *formatter, const char *text,
                                  const char *effects) {
    return *effects
               ? join_sentences(formatter, text,
                                FORMAT_SENTENCE(formatter, LABEL_LOOK_EFFECTS, .text = effects))
               : text;
}

// Returns "" if the hero sees no field at `cell`.
static const char *describe_field(MessageFormatter *formatter, const View *view, Point cell) {
    const FieldDefinition *field = view_query_get_field(view, cell);
    if (!field)
        return "";
    const char *effects = describe_effect_list(formatter, field->turn_effects);
    return append_effects(
        formatter, FORMAT_SENTENCE(formatter, LABEL_LOOK_SEEN, .what.id = field->appearance.name),
        effects);
}

static const char *describe_monster(MessageFormatter *formatter, const VisibleCreature *creature) {
    const char *abilities = describe_monster_abilities(formatter, creature->definition);
    const MonsterPhase *phase = creature->phase;
    return phase ? formatter_join_texts(formatter, abilities, ", ",
                                        describe_effects(formatter, &(Ability){},
                                                         phase->stat_bonuses, phase->resistances))
                 : abilities;
}

static const char *describe_creature(MessageFormatter *formatter, const VisibleCreature *creature) {
    const char *abilities = creature->definition ? describe_monster(formatter, creature) : "";
    const char *condition = describe_condition(formatter, creature, true);
    const char *name = creature->name.hero_name
                           ? creature->name.hero_name
                           : formatter_format_title(formatter, creature->name.id);
    const char *line = formatter_join_texts(formatter, name, ": ", condition);
    bool has_punctuation = *line && line[strlen(line) - 1] == '!';
    line = formatter_join_texts(formatter, line, "", has_punctuation ? "" : ".");
    line = append_effects(formatter, line, abilities);
    return join_sentences(formatter, line, FORMAT_SENTENCE(formatter, creature->description));
}

static const char *describe_ground(MessageFormatter *formatter, const View *view, Point cell) {
    ExploredCell explored_cell = explored_map_get_cell(view->explored_map, cell);
    if (!explored_cell.tile)
        return FORMAT_SENTENCE(formatter, LABEL_LOOK_UNKNOWN);

    Message message = {.id = LABEL_LOOK_SEEN,
                       .what.id = view_query_get_appearance(view, explored_cell)->name};
    if (point_equal(cell, view->position))
        message.id = LABEL_LOOK_UNDERFOOT;
    else if (view_get_visibility(view, cell) == VISIBILITY_NONE)
        message.id = LABEL_LOOK_REMEMBERED;
    // What a lever or a plate does is for the player to find out.
    const TileDefinition *tile = &view->definitions->tiles[explored_cell.tile];
    const char *effects =
        tile->is_hazard ? describe_effect_list(formatter, tile->enter_effects) : "";
    const char *text = formatter_format_sentence(formatter, &message);
    // Otherwise the tile's effects would read as those of the item on it.
    if (tile->is_hazard && explored_cell.item) {
        message.what.id = tile->appearance.name;
        text = join_sentences(formatter, text, formatter_format_sentence(formatter, &message));
    }
    text = append_effects(formatter, text, effects);

    MessageId description = explored_cell.item
                                ? view->definitions->items.items[explored_cell.item - 1].description
                                : tile->description;
    Message detail = {.id = description};
    VEC_EACH (gold, view->owned_gold)
        if (point_equal(gold->position, cell))
            detail = (Message){LABEL_LOOK_OWNED_GOLD, .who.hero_name = gold->owner_name};
    return join_sentences(formatter, text, formatter_format_sentence(formatter, &detail));
}

static bool is_bare_cell(const View *view, Point cell) {
    ExploredCell explored_cell = explored_map_get_cell(view->explored_map, cell);
    const TileDefinition *tile = &view->definitions->tiles[explored_cell.tile];
    return !explored_cell.item && !tile->is_notable && !tile->is_hazard && !tile->depth_delta;
}

const char *describe_cell(MessageFormatter *formatter, const View *view, Point cell) {
    const VisibleCreature *creature = view_find_creature_at(view, cell);
    const FieldDefinition *field = view_query_get_field(view, cell);
    if (field && !creature && is_bare_cell(view, cell)) {
        const char *text = describe_field(formatter, view, cell);
        return join_sentences(formatter, text, FORMAT_SENTENCE(formatter, field->description));
    }
    const char *text =
        creature ? describe_creature(formatter, creature) : describe_ground(formatter, view, cell);
    return join_sentences(formatter, text, describe_field(formatter, view, cell));
}

static const char *describe_awaited_heroes(MessageFormatter *formatter, const View *view) {
    VEC_EACH (name, view->awaited_names)
        formatter_add_to_list(formatter, *name);
    const char *waiting =
        FORMAT_SENTENCE(formatter, LABEL_WAITING_FOR, .text = formatter_finish_list(formatter));
    return formatter_join_texts(
        formatter, waiting, " ",
        view->has_queued_action ? FORMAT_SENTENCE(formatter, LABEL_ACTION_QUEUED) : "");
}

const char *describe_round(MessageFormatter *formatter, const View *view) {
    if (view->presence == ALERT_DOWN)
        return FORMAT_SENTENCE(formatter, LABEL_DOWN, .n = view->down_rounds_left);
    if (view->is_awaited)
        return FORMAT_SENTENCE(formatter, LABEL_YOUR_MOVE);
    if (view->awaited_names.count)
        return describe_awaited_heroes(formatter, view);
    if (view->presence == ALERT_PAUSED || (view->presence && !view->leader_name))
        return FORMAT_SENTENCE(formatter, view->presence == ALERT_AWAY ? LABEL_AWAY : LABEL_PAUSED);
    return view->leader_name
               ? FORMAT_SENTENCE(formatter, LABEL_FOLLOWING, .who.hero_name = view->leader_name)
               : "";
}

const char *describe_countdown(MessageFormatter *formatter, const View *view, const char *round) {
    return view->round_ms_left ? FORMAT_MESSAGE(formatter, LABEL_COUNTDOWN, .text = round,
                                                .n = describe_round_up_seconds(view->round_ms_left))
                               : round;
}

const char *describe_hint(MessageFormatter *formatter, TutorialHint hint, bool is_line_mode) {
    MessageId first = is_line_mode ? LABEL_TYPED_MOVE : LABEL_HINT_MOVE;
    return hint ? FORMAT_MESSAGE(formatter, first + (MessageId)(hint - HINT_MOVE)) : "";
}
