#include "persistence/mail_store.h"

#include <stdio.h>

#include "base/alloc.h"
#include "persistence/result_row.h"

void mail_store_queue_insert(Transaction *transaction, const OutgoingMail *outgoing) {
    const Mail *mail = &outgoing->mail;
    // The SELECT drops the mail if either account has been deleted.
    TRANSACTION_ADD(
        transaction,
        "INSERT OR IGNORE INTO mail (recipient, sender, sent_time_ms, type, text, amount) "
        "SELECT heroes.id, accounts.id, ?, ?, ?, ? FROM heroes, accounts "
        "WHERE heroes.id = ? AND accounts.id = ?",
        sql_make_integer(mail->sent_time_ms), sql_make_integer(mail->type),
        sql_make_text(mail->text), sql_make_integer(mail->amount),
        sql_make_integer(outgoing->recipient_id), sql_make_integer(outgoing->sender_id));
}

void mail_store_queue_load(Transaction *transaction, int64_t hero_id) {
    TRANSACTION_ADD(transaction,
                    "SELECT mail.id, type, name, text, amount FROM mail "
                    "JOIN accounts ON accounts.id = sender "
                    "WHERE recipient = ? ORDER BY mail.id LIMIT ?",
                    sql_make_integer(hero_id), sql_make_integer(MAX_UNREAD_MAIL));
}

void mail_store_decode(const Transaction *transaction, int statement, Game *game, Hero *hero) {
    for (ResultRow row = result_row_begin(transaction, statement);
         hero->record.unread.mail.count < MAX_UNREAD_MAIL && result_row_advance(&row);) {
        int type = result_row_get_amount(row, 1);
        Mail mail = {type < MAIL_TYPE_COUNT ? (MailType)type : MAIL_TELL,
                     .text = alloc_string(result_row_get_value(row, 3).bytes),
                     .amount = result_row_get_amount(row, 4)};
        snprintf(mail.sender_name, sizeof mail.sender_name, "%s",
                 result_row_get_value(row, 2).bytes);
        restore_mail(game, hero, result_row_get_value(row, 0).integer, mail);
    }
}

void mail_store_queue_delete_loaded(Transaction *transaction, const Hero *hero) {
    if (hero->record.unread.loaded_mail_id)
        TRANSACTION_ADD(transaction, "DELETE FROM mail WHERE recipient = ? AND id <= ?",
                        sql_make_integer(hero->id),
                        sql_make_integer(hero->record.unread.loaded_mail_id));
}
