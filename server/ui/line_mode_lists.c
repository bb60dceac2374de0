#include "ui/line_mode_lists.h"

#include "base/int_math.h"
#include "ui/descriptions.h"
#include "ui/map_renderer.h"

static constexpr int MAX_LISTED_CREATURES = 10;
static constexpr int MAX_LISTED_LANDMARKS = 8;
static constexpr int MAX_LISTED_PER_TYPE = 3;

static void add_entry(const LineRenderer *renderer, char glyph, const char *name, Point position) {
    Buffer *text = &renderer->context->scratch_text;
    buffer_format(text, "%s%s", text->length ? "; " : "", name);
    if (!renderer->is_spoken)
        buffer_format(text, " (%c)", glyph);
    buffer_format(
        text, ", %s",
        describe_bearing(&renderer->context->formatter, renderer->view->position, position));
}

static void add_creatures(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    Buffer *text = &renderer->context->scratch_text;
    int count = renderer->view->creatures.count;
    for (int i = 0; i < min_int(count, MAX_LISTED_CREATURES); i++) {
        const VisibleCreature *creature = &renderer->view->creatures.items[i];
        add_entry(renderer, creature->glyph,
                  formatter_format_display_name(formatter, creature->name), creature->position);
        const char *condition = describe_condition(formatter, creature, false);
        if (*condition)
            buffer_format(text, " %s",
                          FORMAT_MESSAGE(formatter, LABEL_BRACKETS, .text = condition));
    }
    if (count > MAX_LISTED_CREATURES)
        buffer_format(text, "; %s",
                      FORMAT_MESSAGE(formatter, LABEL_MORE, .n = count - MAX_LISTED_CREATURES));
}

// A blood trail is listed once, with the bearings of its nearest and farthest cells.
static void add_landmarks(const LineRenderer *renderer, int remaining_count) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const LandmarkList *landmarks = &renderer->context->landmarks;
    for (int i = 0; i < landmarks->count && remaining_count > 0; i++) {
        const Landmark *landmark = &landmarks->items[i];
        int nearer_count = 0;
        int farthest_index = i;
        for (int other = 0; other < landmarks->count; other++) {
            bool is_same_type = landmarks->items[other].appearance == landmark->appearance;
            nearer_count += is_same_type && other < i;
            farthest_index = is_same_type ? other : farthest_index;
        }
        bool is_trail = landmark->tile && landmark->tile->is_blood;
        if (nearer_count >= (is_trail ? 1 : MAX_LISTED_PER_TYPE))
            continue;
        remaining_count--;
        add_entry(renderer, landmark->appearance->glyph,
                  formatter_format_name(formatter, landmark->appearance->name), landmark->position);
        if (is_trail && farthest_index != i) {
            const char *end = describe_bearing(formatter, renderer->view->position,
                                               landmarks->items[farthest_index].position);
            buffer_format(&renderer->context->scratch_text, " %s",
                          FORMAT_MESSAGE(formatter, LABEL_TRAIL, .text = end));
        }
    }
}

static void add_marks(const LineRenderer *renderer) {
    MessageFormatter *formatter = &renderer->context->formatter;
    const View *view = renderer->view;
    VEC_EACH (field, view->nearest_fields)
        add_entry(renderer, field->definition->appearance.glyph,
                  formatter_format_name(formatter, field->definition->appearance.name),
                  field->position);
    for (const PingView *ping = view->pings; ping < view->pings + view->ping_count; ping++)
        add_entry(renderer, PING_GLYPH,
                  FORMAT_MESSAGE(formatter, LABEL_PING_OF, .who.hero_name = ping->sender_name),
                  ping->position);
    for (int i = 0; i < min_int(view->owned_gold.count, MAX_LISTED_PER_TYPE); i++)
        add_entry(renderer, view->definitions->items.items[ITEM_GOLD].appearance.glyph,
                  FORMAT_MESSAGE(formatter, LABEL_GOLD_OF,
                                 .who.hero_name = view->owned_gold.items[i].owner_name),
                  view->owned_gold.items[i].position);
}

// add_marks() lists this gold, with its owner.
static void remove_owned_gold(const View *view, LandmarkList *landmarks) {
    const Appearance *appearance = &view->definitions->items.items[ITEM_GOLD].appearance;
    for (int i = landmarks->count - 1; i >= 0; i--) {
        bool is_owned = false;
        VEC_EACH (gold, view->owned_gold)
            is_owned |= point_equal(gold->position, landmarks->items[i].position);
        if (is_owned && landmarks->items[i].appearance == appearance)
            VEC_REMOVE(*landmarks, i);
    }
}

const char *line_list_format_visible(const LineRenderer *renderer) {
    renderer->context->scratch_text.length = 0;
    add_creatures(renderer);
    add_marks(renderer);
    view_query_list_visible_landmarks(renderer->view, &renderer->context->landmarks);
    remove_owned_gold(renderer->view, &renderer->context->landmarks);
    add_landmarks(renderer, MAX_LISTED_LANDMARKS);
    return buffer_get_text(&renderer->context->scratch_text);
}

const char *line_list_format_explored(const LineRenderer *renderer) {
    renderer->context->scratch_text.length = 0;
    view_query_list_explored_landmarks(renderer->view, &renderer->context->landmarks);
    add_landmarks(renderer, LANDMARK_LIST_MAX_COUNT);
    return buffer_get_text(&renderer->context->scratch_text);
}
