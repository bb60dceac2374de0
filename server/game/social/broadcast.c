#include "game/social/broadcast.h"

#include "base/int_math.h"
#include "game/perception/notify.h"
#include "game/social/chat.h"

void broadcast_deliver_batch(Game *game) {
    Broadcast *broadcast = game->broadcasts.pending.items;
    int end_index =
        min_int(broadcast->next_recipient_index + BROADCAST_BATCH_SIZE, game->heroes.online.count);
    for (; broadcast->next_recipient_index < end_index; broadcast->next_recipient_index++) {
        Hero *recipient = game->heroes.online.items[broadcast->next_recipient_index];
        if (strcmp(recipient->folded_name, broadcast->sender_folded_name) != 0 &&
            !hero_is_ignoring(recipient, broadcast->sender_folded_name))
            notify_hero(game, recipient,
                        (Message){NOTE_SHOUT,
                                  {.hero_name = broadcast->sender_name},
                                  .text = broadcast->text});
    }
    if (broadcast->next_recipient_index == game->heroes.online.count) {
        free(broadcast->text);
        VEC_REMOVE(game->broadcasts.pending, 0);
    }
    game->broadcasts.next_batch_time_ms = game->now_ms + 1;
}

void broadcast_enqueue(Game *game, Hero *hero, const Command *command) {
    if (game->broadcasts.pending.count == MAX_PENDING_BROADCASTS) {
        notify_hero(game, hero, (Message){.id = NOTE_SLOW_DOWN});
        return;
    }
    if (!chat_admit_message(game, hero, command))
        return;
    notify_hero(game, hero, (Message){NOTE_SHOUT, make_hero_name(hero), .text = command->text});
    Broadcast broadcast = {.text = alloc_string(command->text)};
    memcpy(broadcast.sender_name, hero->name, sizeof broadcast.sender_name);
    memcpy(broadcast.sender_folded_name, hero->folded_name, sizeof broadcast.sender_folded_name);
    VEC_PUSH(game->broadcasts.pending, broadcast);
    if (game->broadcasts.pending.count == 1)
        broadcast_deliver_batch(game);
}
