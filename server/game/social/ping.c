#include "game/social/ping.h"

#include "game/perception/notify.h"
#include "game/social/chat.h"

static constexpr Time PING_LIFETIME_MS = 60'000;

bool ping_is_visible(const Game *game, const Hero *sender, const Hero *viewer) {
    return game->now_ms < sender->social.ping_expiry_time_ms &&
           sender->creature.level == viewer->creature.level &&
           !hero_is_ignoring(viewer, sender->folded_name);
}

bool ping_is_cell_marked(const Game *game, const Hero *viewer, Point cell) {
    if (viewer->social.party)
        VEC_EACH (member, viewer->social.party->members)
            if (ping_is_visible(game, *member, viewer) &&
                point_equal((*member)->social.ping_position, cell))
                return true;
    return false;
}

static Message make_ping_message(const Hero *sender, const Hero *viewer) {
    if (viewer == sender)
        return (Message){NOTE_PING_SENT, .is_private = true};
    Point from = viewer->creature.position, cell = sender->social.ping_position;
    return (Message){point_equal(from, cell) ? NOTE_PING_HERE : NOTE_PING, make_hero_name(sender),
                     make_translated_name(LABEL_NORTH + (MessageId)point_get_direction(from, cell)),
                     .n = point_count_steps(from, cell), .is_private = true};
}

void ping_mark_cell(Game *game, Hero *hero, const Command *command) {
    if (!hero->social.party) {
        notify_hero(game, hero, (Message){.id = NOTE_NO_PARTY});
    } else if (!level_contains_cell(hero->creature.level, command->cell)) {
        notify_hero(game, hero, (Message){.id = NOTE_PING_OUTSIDE});
    } else if (chat_consume_token(game, hero)) {
        hero->social.ping_position = command->cell;
        hero->social.ping_expiry_time_ms = game->now_ms + PING_LIFETIME_MS;
        VEC_EACH (member, hero->social.party->members)
            if (ping_is_visible(game, hero, *member))
                notify_hero(game, *member, make_ping_message(hero, *member));
    }
}
