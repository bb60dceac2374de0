#include "game/social/ignore_list.h"

#include <stdio.h>

#include "game/perception/notify.h"
#include "game/social/offer_list.h"
#include "game/social/trade.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"

static void send_ignore_list(Game *game, Hero *hero) {
    if (!hero->record.ignored_names.count)
        notify_hero(game, hero, (Message){.id = NOTE_IGNORING_NOBODY});
    VEC_EACH (ignored, hero->record.ignored_names)
        notify_hero(game, hero, (Message){NOTE_IGNORING, .text = ignored->folded_name});
}

void ignore_list_remove(Game *game, Hero *hero, const Command *command) {
    if (!command->folded_name || !*command->folded_name) {
        send_ignore_list(game, hero);
        return;
    }
    int index = hero_find_ignored_index(hero, command->folded_name);
    if (index >= 0) {
        VEC_REMOVE(hero->record.ignored_names, index);
        dirty_mark_hero_record(game, hero);
    }
    notify_hero(
        game, hero,
        (Message){index >= 0 ? NOTE_HEEDING : NOTE_NOT_IGNORING, .text = command->folded_name});
}

static void end_interactions(Game *game, Hero *hero, Hero *ignored) {
    offer_list_remove(hero, ignored->id);
    offer_list_remove(ignored, hero->id);
    if (hero->social.trade.partner_id == ignored->id)
        trade_cancel(game, hero);
    if (ignored->turn.follow.leader_id == hero->id)
        notify_stop_following(game, ignored);
    if (party_are_companions(hero, ignored))
        notify_hero(game, hero, (Message){NOTE_IGNORED_COMPANION, .who = make_hero_name(ignored)});
}

static MessageId get_rejection_reason(const Hero *hero, const Hero *other, const Command *command) {
    if (other == hero)
        return NOTE_NOT_YOURSELF;
    if (!other && !command->account_id)
        return NOTE_UNKNOWN_HERO;
    return hero->record.ignored_names.count >= MAX_IGNORED_NAMES ? NOTE_IGNORING_TOO_MANY
                                                                 : MESSAGE_ID_NONE;
}

void ignore_list_toggle(Game *game, Hero *hero, const Command *command) {
    if (!command->folded_name || !*command->folded_name ||
        hero_is_ignoring(hero, command->folded_name)) {
        ignore_list_remove(game, hero, command);
        return;
    }
    Hero *other = hero_registry_find_online(game, command->folded_name);
    MessageId rejection_reason = get_rejection_reason(hero, other, command);
    notify_hero(game, hero,
                (Message){rejection_reason ? rejection_reason : NOTE_IGNORING,
                          .n = MAX_IGNORED_NAMES, .text = command->folded_name});
    if (rejection_reason)
        return;
    IgnoredName entry;
    snprintf(entry.folded_name, sizeof entry.folded_name, "%s", command->folded_name);
    VEC_PUSH(hero->record.ignored_names, entry);
    dirty_mark_hero_record(game, hero);
    if (other)
        end_interactions(game, hero, other);
}
