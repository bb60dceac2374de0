#include "persistence/party_store.h"

#include <stdio.h>

#include "persistence/result_row.h"

void party_store_queue_save(Transaction *transaction, const Party *party) {
    SqlValue party_id = sql_make_integer((int64_t)party->id);
    TRANSACTION_ADD(transaction, "DELETE FROM parties WHERE id = ?", party_id);
    if (party->roster.count)
        TRANSACTION_ADD(transaction, "INSERT INTO parties (id, pace) VALUES (?,?)", party_id,
                        sql_make_integer(party->pace));
    // The SELECT skips a member whose account is deleted before the batch is committed.
    for (int i = 0; i < party->roster.count; i++)
        TRANSACTION_ADD(transaction,
                        "REPLACE INTO party_members (hero, party, seniority) "
                        "SELECT id, ?, ? FROM heroes WHERE id = ?",
                        party_id, sql_make_integer(i),
                        sql_make_integer(party->roster.items[i].hero_id));
}

int party_store_queue_load_all(Transaction *transaction) {
    return transaction_add_statement(transaction,
                                     "SELECT party, pace, hero, name FROM party_members "
                                     "JOIN parties ON parties.id = party "
                                     "JOIN accounts ON accounts.id = hero "
                                     "ORDER BY party, seniority",
                                     nullptr, 0);
}

void party_store_decode_all(const Transaction *transaction, int statement, Game *game) {
    for (ResultRow row = result_row_begin(transaction, statement); result_row_advance(&row);) {
        int pace = result_row_get_amount(row, 1);
        RosterEntry member = {.hero_id = result_row_get_value(row, 2).integer};
        snprintf(member.name, sizeof member.name, "%s", result_row_get_value(row, 3).bytes);
        restore_party_member(game, (uint64_t)result_row_get_value(row, 0).integer,
                             pace < PACE_COUNT ? (PartyPace)pace : PACE_NORMAL, member);
    }
}
