// SQL for the mail of heroes that are not in memory. Private to the persistence module.
#pragma once

#include "db/transaction_builder.h"
#include "game/api/restore.h"

void mail_store_queue_insert(Transaction *transaction, const OutgoingMail *outgoing);
void mail_store_queue_load(Transaction *transaction, int64_t hero_id);
// Moves as much of the loaded mail into `hero` as fits.
void mail_store_decode(const Transaction *transaction, int statement, Game *game, Hero *hero);
// Deletes the rows that were moved into `hero`. Must be in the transaction that saves it.
void mail_store_queue_delete_loaded(Transaction *transaction, const Hero *hero);
