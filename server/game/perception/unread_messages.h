// Mail and deaths that a player may not have seen. They are stored with the hero and shown at each
// login, until input shows that the player was present. Mail for a hero that is not in memory waits
// in the database.
#pragma once

#include "game/state/game_state.h"

// Shows the mail to its recipient if online, and stores it. Drops a tell from an ignored sender.
// Returns false if the recipient has too much unread mail for it to be stored.
bool unread_send_mail(Game *game, const Hero *sender, int64_t recipient_id, MailType type,
                      const char *text, int amount);
// Adds mail that was sent while `hero` was not in memory, and takes ownership of its text.
void unread_receive_mail(Game *game, Hero *hero, Mail mail);
// Call when `hero` enters play, for the mail that is not yet in a save batch.
void unread_collect_outbox(Game *game, Hero *hero);
void unread_clear_outbox(Game *game);
// Call before the hero loses its gold.
void unread_add_death(Game *game, Hero *hero);
// `hero` must have a listener.
void unread_deliver(Game *game, Hero *hero);
// Call on input. Shows the mail that was never shown, and removes what was shown long enough before
// `now_ms` to have been seen.
void unread_acknowledge(Game *game, Hero *hero, Time now_ms);
