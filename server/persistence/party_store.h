// SQL for the parties' rosters and paces. Private to the persistence module.
#pragma once

#include "db/transaction_builder.h"
#include "game/api/restore.h"

// Replaces the stored party, or deletes it if its roster is empty.
void party_store_queue_save(Transaction *transaction, const Party *party);
// Returns the index of the statement that it adds.
int party_store_queue_load_all(Transaction *transaction);
void party_store_decode_all(const Transaction *transaction, int statement, Game *game);
