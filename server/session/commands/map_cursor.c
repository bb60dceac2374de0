#include "session/commands/map_cursor.h"

#include "base/int_math.h"
#include "session/commands/ui_mode_transitions.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "ui/descriptions.h"

static void open_cursor(Session *session, FocusMode focus, Point cell) {
    ui_mode_close(session);
    session->ui.focus = focus;
    session->ui.cursor = cell;
}

static void report_cell(Session *session, const View *view, Point cell) {
    MessageFormatter *formatter = session_get_formatter(session);
    const char *bearing = FORMAT_MESSAGE(formatter, LABEL_BRACKETS,
                                         .text = describe_bearing(formatter, view->position, cell));
    OUTPUT_INFO(session, LABEL_VERBATIM,
                .text = formatter_join_texts(formatter, describe_cell(formatter, view, cell), " ",
                                             bearing));
}

static void look_at_name(Session *session, const View *view, const char *name) {
    Direction direction = NORTH;
    const VisibleCreature *creature = matcher_find_creature(session, view, name, ~0U);
    LandmarkList *landmarks = &session->manager->render_context.landmarks;
    view_query_list_explored_landmarks(view, landmarks);
    VEC_EACH (field, view->nearest_fields)
        VEC_PUSH(*landmarks, (Landmark){&field->definition->appearance, nullptr, field->position});
    NameMatcher matcher = matcher_create(session, name);
    for (int i = 0; i < landmarks->count; i++)
        matcher_add_candidate(&matcher, (DisplayName){.id = landmarks->items[i].appearance->name},
                              i);

    if (matcher_parse_direction(session, name, &direction))
        report_cell(session, view, point_step(view->position, direction));
    else if (creature || matcher.quality)
        report_cell(session, view,
                    creature ? creature->position : landmarks->items[matcher.best_index].position);
    else
        OUTPUT_ERROR(session, LABEL_NOT_IN_SIGHT, .text = name);
}

void map_cursor_look(Session *session, int, const char *name) {
    const View *view = session_build_view(session);
    if (*name) {
        look_at_name(session, view, name);
    } else if (session_is_full_screen(session)) {
        open_cursor(session, FOCUS_LOOK,
                    view->creatures.count ? view->creatures.items[0].position : view->position);
    } else {
        session->output.last_report = (LineHistory){};
        output_mark_view_changed(session, true);
    }
}

void map_cursor_show_level(Session *session, int, const char *) {
    const View *view = session_build_view(session);
    if (session_is_full_screen(session)) {
        open_cursor(session, FOCUS_LEVEL, view->position);
        return;
    }
    LineRenderer report = output_begin_report(session, view);
    line_renderer_print_level(&report);
}

static const VisibleCreature *find_initial_target(const UiState *ui, const View *view,
                                                  const Ability *ability) {
    const VisibleCreature *last = view_query_find_creature(view, ui->last_target);
    if (last && view_query_can_hit(view, ability, last->position))
        return last;
    const VisibleCreature *nearest = nullptr;
    VEC_EACH (creature, view->creatures) {
        if (view_query_is_enemy(creature) && view_query_can_hit(view, ability, creature->position))
            return creature;
        nearest = !nearest && view_query_is_enemy(creature) ? creature : nearest;
    }
    return nearest;
}

void map_cursor_move_to(UiState *ui, const View *view, Point cell) {
    ui->cursor = (Point){clamp_int(cell.x, 0, view->explored_map->width - 1),
                         clamp_int(cell.y, 0, view->explored_map->height - 1)};
    const VisibleCreature *creature = view_find_creature_at(view, ui->cursor);
    ui->pending_command.target = creature && view_query_is_enemy(creature) ? creature->id : 0;
}

void map_cursor_aim(Session *session, Command command, const Ability *ability) {
    UiState *ui = &session->ui;
    const View *view = session_build_view(session);
    const VisibleCreature *target = find_initial_target(ui, view, ability);
    open_cursor(session, FOCUS_AIM, view->position);
    ui->pending_command = command;
    ui->aimed_ability = ability;
    map_cursor_move_to(ui, view, target ? target->position : view->position);
}

void map_cursor_track_target(UiState *ui, const View *view) {
    const VisibleCreature *target = view_query_find_creature(view, ui->pending_command.target);
    if (ui->focus == FOCUS_AIM)
        map_cursor_move_to(ui, view, target ? target->position : ui->cursor);
}
