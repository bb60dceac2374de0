// Short descriptions that full-screen mode and line mode share. `formatter` owns the results.
#pragma once

#include "ui/message_formatter.h"
#include "view/view.h"

// The label whose forms are a direction's name and its abbreviation.
MessageId describe_get_direction_label(Direction direction);
// "3 east, 1 north", or "here".
const char *describe_bearing(MessageFormatter *formatter, Point from, Point to);
// "3 north-east": the steps, and the nearest direction.
const char *describe_rough_bearing(MessageFormatter *formatter, Point from, Point to);
// "healing potion ×3".
const char *describe_stack(MessageFormatter *formatter, ItemStack stack);
// "asleep", or "" for ALERT_NONE.
const char *describe_alert_state(MessageFormatter *formatter, AlertState alert_state);
// "health 60%, asleep, poisoned". Full health is omitted unless `includes_full_health`.
const char *describe_condition(MessageFormatter *formatter, const VisibleCreature *creature,
                               bool includes_full_health);
// The hero's own status effects, or "".
const char *describe_statuses(MessageFormatter *formatter, const View *view);
// "Old Cellar, depth 1".
const char *describe_level(MessageFormatter *formatter, MessageId name, int depth);
// The distance and direction to `member` on this level, or else the depth of `member`.
const char *describe_member_position(MessageFormatter *formatter, const View *view,
                                     const PartyMemberView *member);
// The text that look mode shows for `cell`. Facts come before flavour, which a small window may
// cut.
const char *describe_cell(MessageFormatter *formatter, const View *view, Point cell);
// That the hero is down, paused or following, or for whom the round waits, or "".
const char *describe_round(MessageFormatter *formatter, const View *view);
// Adds the time that is left, if the round waits, to the result of describe_round().
const char *describe_countdown(MessageFormatter *formatter, const View *view, const char *round);
// "" for HINT_NONE.
const char *describe_hint(MessageFormatter *formatter, TutorialHint hint, bool is_line_mode);

static inline int describe_round_up_seconds(int duration_ms) {
    return (duration_ms + 999) / 1000;
}
