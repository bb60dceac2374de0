#include "game/social/chat.h"

#include "game/perception/notify.h"
#include "game/perception/unread_messages.h"
#include "game/state/hero_registry.h"
#include "game/state/hint_progress.h"
#include "game/state/spatial_query.h"

static constexpr int SAY_RADIUS = 12;
static constexpr RateLimit CHAT_RATE_LIMIT = {.interval = 1000, .burst = 8}; // in milliseconds

bool chat_consume_token(Game *game, Hero *hero) {
    return rate_limiter_try_consume(&hero->social.chat_limiter, CHAT_RATE_LIMIT, game->now_ms) ||
           notify_rejection(game, hero, (Message){.id = NOTE_SLOW_DOWN});
}

Hero *chat_resolve_recipient(Game *game, Hero *hero, const Command *command) {
    Hero *other = hero_registry_find_online(game, command->folded_name);
    if (other && other != hero)
        return other;
    notify_hero(game, hero,
                (Message){other ? NOTE_NOT_YOURSELF : NOTE_NOT_ONLINE,
                          .text = command->folded_name ? command->folded_name : ""});
    return nullptr;
}

bool chat_admit_message(Game *game, Hero *hero, const Command *command) {
    if (!command->text || !*command->text)
        return false;
    hint_mark_completed(game, hero, HINT_CHAT);
    return chat_consume_token(game, hero);
}

static void deliver_message(Game *game, Hero *recipient, const Hero *sender, MessageId message_id,
                            const char *text) {
    if (!hero_is_ignoring(recipient, sender->folded_name))
        notify_hero(game, recipient, (Message){message_id, make_hero_name(sender), .text = text});
}

void chat_send_local(Game *game, Hero *hero, const Command *command) {
    if (!chat_admit_message(game, hero, command))
        return;
    MessageId message_id = command->type == COMMAND_EMOTE ? NOTE_EMOTE : NOTE_SAY;
    Hero *addressee = hero_registry_find_online(game, command->folded_name);
    for (SpatialIterator nearby =
             spatial_query_radius(hero->creature.level, hero->creature.position, SAY_RADIUS);
         spatial_next_hero(&nearby);)
        if (nearby.hero != addressee)
            deliver_message(game, nearby.hero, hero, message_id, command->text);
    if (addressee)
        deliver_message(game, addressee, hero, message_id, command->text);
}

void chat_send_party(Game *game, Hero *hero, const Command *command) {
    if (!hero->social.party)
        notify_hero(game, hero, (Message){.id = NOTE_NO_PARTY});
    else if (chat_admit_message(game, hero, command))
        VEC_EACH (member, hero->social.party->members)
            deliver_message(game, *member, hero, NOTE_PARTY_SAY, command->text);
}

static void send_offline_tell(Game *game, Hero *hero, const Command *command) {
    DisplayName name = {.hero_name = command->account_name};
    if (!chat_admit_message(game, hero, command))
        return;
    if (unread_send_mail(game, hero, command->account_id, MAIL_TELL, command->text, 0))
        notify_hero(game, hero, (Message){NOTE_TELL_OFFLINE, name, .text = command->text});
    else
        notify_hero(game, hero, (Message){NOTE_MAILBOX_FULL, .who = name});
}

void chat_send_private(Game *game, Hero *hero, const Command *command) {
    if (command->account_id && !hero_registry_find_online(game, command->folded_name)) {
        send_offline_tell(game, hero, command);
        return;
    }
    const Hero *recipient = chat_resolve_recipient(game, hero, command);
    if (!recipient || !chat_admit_message(game, hero, command))
        return;
    notify_hero(game, hero,
                (Message){NOTE_TELL_TO, make_hero_name(recipient), .text = command->text});
    if (!unread_send_mail(game, hero, recipient->id, MAIL_TELL, command->text, 0))
        notify_hero(game, hero, (Message){NOTE_UNREAD_FULL, .who = make_hero_name(recipient)});
}
