#include "game/perception/unread_messages.h"

#include "game/perception/notify.h"
#include "game/state/dirty_tracking.h"
#include "game/state/hero_registry.h"

// Input that arrives sooner than this after a message may have been sent before it was shown.
static constexpr Time ROUND_TRIP_ALLOWANCE_MS = 1000;

static void show_mail(Game *game, Hero *hero, Mail *mail) {
    static const MessageId message_ids[MAIL_TYPE_COUNT] = {[MAIL_TELL] = NOTE_TELL_FROM,
                                                           [MAIL_GOLD_TAKEN] = NOTE_GOLD_TAKEN,
                                                           [MAIL_DISMISSED] = NOTE_DISMISSED};
    notify_hero(game, hero,
                (Message){message_ids[mail->type],
                          {.hero_name = mail->sender_name},
                          .n = mail->amount,
                          .text = mail->text,
                          .is_private = true});
    mail->sent_time_ms = game->now_ms;
}

// Takes ownership of the text of `mail`.
static bool store_mail(Game *game, Hero *hero, Mail mail) {
    int capacity = mail.type == MAIL_TELL ? MAX_UNREAD_TELLS : MAX_UNREAD_MAIL;
    if (hero->record.unread.mail.count >= capacity) {
        free(mail.text);
        return false;
    }
    VEC_PUSH(hero->record.unread.mail, mail);
    dirty_mark_hero_record(game, hero);
    return true;
}

bool unread_send_mail(Game *game, const Hero *sender, int64_t recipient_id, MailType type,
                      const char *text, int amount) {
    Hero *recipient = hero_registry_find(game, recipient_id);
    if (recipient && type == MAIL_TELL && hero_is_ignoring(recipient, sender->folded_name))
        return true;
    Mail mail = {type, .text = alloc_string(text), .amount = amount, .sent_time_ms = game->now_ms};
    memcpy(mail.sender_name, sender->name, sizeof mail.sender_name);
    if (!recipient) {
        VEC_PUSH(game->dirty.outbox, (OutgoingMail){sender->id, recipient_id, mail});
        return true;
    }
    show_mail(game, recipient, &mail);
    return store_mail(game, recipient, mail);
}

void unread_receive_mail(Game *game, Hero *hero, Mail mail) {
    mail.sent_time_ms = TIME_NEVER;
    if (mail.type == MAIL_TELL && hero_is_ignoring_display_name(hero, mail.sender_name))
        free(mail.text);
    else
        VEC_PUSH(hero->record.unread.mail, mail);
    dirty_mark_hero_record(game, hero);
}

void unread_collect_outbox(Game *game, Hero *hero) {
    for (int i = 0; i < game->dirty.outbox.count;) {
        OutgoingMail outgoing = game->dirty.outbox.items[i];
        if (outgoing.recipient_id == hero->id && hero->record.unread.mail.count < MAX_UNREAD_MAIL) {
            unread_receive_mail(game, hero, outgoing.mail);
            VEC_REMOVE(game->dirty.outbox, i);
        } else {
            i++;
        }
    }
}

void unread_clear_outbox(Game *game) {
    VEC_EACH (outgoing, game->dirty.outbox)
        free(outgoing->mail.text);
    VEC_FREE(game->dirty.outbox);
}

void unread_add_death(Game *game, Hero *hero) {
    hero->record.unread.death =
        (UnreadDeath){true, hero->record.depth, hero->record.gold, game->now_ms};
    dirty_mark_hero_record(game, hero);
}

void unread_deliver(Game *game, Hero *hero) {
    UnreadDeath *death = &hero->record.unread.death;
    if (death->is_pending) // the death may not be committed yet
        hero->listener->on_death(hero->listener_context);
    if (death->is_pending || hero->record.unread.mail.count > 0)
        notify_hero(game, hero, (Message){.id = NOTE_UNREAD});
    VEC_EACH (mail, hero->record.unread.mail)
        show_mail(game, hero, mail);
    if (death->is_pending) {
        notify_hero(game, hero, (Message){NOTE_UNREAD_DEATH, .n = death->depth});
        if (death->lost_gold)
            notify_hero(game, hero, (Message){NOTE_GOLD_LOST, .n = death->lost_gold});
        death->sent_time_ms = game->now_ms;
    }
}

void unread_acknowledge(Game *game, Hero *hero, Time now_ms) {
    UnreadMessages *unread = &hero->record.unread;
    // A session that resumes after a restart or a reload does not call unread_deliver().
    VEC_EACH (mail, unread->mail)
        if (mail->sent_time_ms == TIME_NEVER)
            show_mail(game, hero, mail);
    Time shown_by_ms = now_ms - ROUND_TRIP_ALLOWANCE_MS;
    while (unread->mail.count > 0 && unread->mail.items[0].sent_time_ms <= shown_by_ms) {
        free(unread->mail.items[0].text);
        VEC_REMOVE(unread->mail, 0);
        dirty_mark_hero_record(game, hero);
    }
    if (unread->death.is_pending && unread->death.sent_time_ms <= shown_by_ms) {
        unread->death = (UnreadDeath){};
        dirty_mark_hero_record(game, hero);
    }
}
