#include "accounts/account_store.h"

#include "accounts/confusables.h"

void account_store_queue_find(Transaction *transaction, const char *folded_name,
                              const char *ssh_key) {
    TRANSACTION_ADD(
        transaction,
        "SELECT id, password_hash, private_only,"
        "       EXISTS (SELECT 1 FROM ssh_keys WHERE account = id AND ssh_keys.key = ?2) "
        "FROM accounts WHERE key = ?1",
        sql_make_text(folded_name), sql_make_text(ssh_key));
}

StoredAccount account_store_get_found(const Transaction *transaction) {
    if (transaction_get_row_count(transaction, 0) == 0)
        return (StoredAccount){};
    SqlValue hash = transaction_get_result(transaction, 0, 0, 1);
    return (StoredAccount){
        .id = transaction_get_result(transaction, 0, 0, 0).integer,
        .password_hash = hash.type == SQL_NULL ? nullptr : hash.bytes,
        .requires_secure_transport = transaction_get_result(transaction, 0, 0, 2).integer != 0,
        .has_ssh_key = transaction_get_result(transaction, 0, 0, 3).integer != 0};
}

#define CONFUSABLE_ACCOUNT_SQL                                                                     \
    "SELECT key FROM name_skeletons JOIN accounts ON id = account WHERE skeleton IN (?1, ?2, ?3)"

void account_store_queue_find_confusable(Transaction *transaction, const char *name) {
    Skeletons skeletons = confusables_compute_skeletons(name);
    TRANSACTION_ADD(transaction, CONFUSABLE_ACCOUNT_SQL " LIMIT 1",
                    sql_make_text(skeletons.texts[0]), sql_make_text(skeletons.texts[1]),
                    sql_make_text(skeletons.texts[2]));
}

void account_store_queue_create(Transaction *transaction, const char *name, const char *folded_name,
                                const char *class_id, const char *password_hash,
                                const char *ssh_key) {
    Skeletons skeletons = confusables_compute_skeletons(name);
    // Taking the key of a confusable account makes the insert conflict.
    TRANSACTION_ADD(transaction,
                    "INSERT INTO accounts (name, key, password_hash) "
                    "VALUES (?4, coalesce((" CONFUSABLE_ACCOUNT_SQL "), ?5), ?6) RETURNING id",
                    sql_make_text(skeletons.texts[0]), sql_make_text(skeletons.texts[1]),
                    sql_make_text(skeletons.texts[2]), sql_make_text(name),
                    sql_make_text(folded_name), sql_make_text(password_hash));
    confusables_queue_insert(transaction, folded_name, &skeletons);
    TRANSACTION_ADD(transaction, "INSERT INTO heroes (id, class) VALUES (last_insert_rowid(), ?)",
                    sql_make_text(class_id));
    if (ssh_key)
        TRANSACTION_ADD(transaction,
                        "INSERT INTO ssh_keys (account, key) VALUES (last_insert_rowid(), ?)",
                        sql_make_text(ssh_key));
}

int64_t account_store_get_created_id(const Transaction *transaction) {
    return transaction_get_result(transaction, 0, 0, 0).integer;
}

void account_store_queue_set_password(Transaction *transaction, int64_t id,
                                      const char *password_hash) {
    TRANSACTION_ADD(transaction, "UPDATE accounts SET password_hash = ? WHERE id = ? RETURNING id",
                    sql_make_text(password_hash), sql_make_integer(id));
}

void account_store_queue_reset(Transaction *transaction, int64_t id, const char *password_hash) {
    TRANSACTION_ADD(transaction, "DELETE FROM ssh_keys WHERE account = ? RETURNING key",
                    sql_make_integer(id));
    TRANSACTION_ADD(
        transaction,
        "UPDATE accounts SET private_only = 0 WHERE id = ? AND private_only RETURNING id",
        sql_make_integer(id));
    account_store_queue_set_password(transaction, id, password_hash);
}

AccountReset account_store_get_reset(const Transaction *transaction) {
    return (AccountReset){.ssh_key_count = transaction_get_row_count(transaction, 0),
                          .required_secure_transport =
                              transaction_get_row_count(transaction, 1) > 0};
}

void account_store_queue_list_ssh_keys(Transaction *transaction, int64_t id) {
    TRANSACTION_ADD(transaction, "SELECT key FROM ssh_keys WHERE account = ?",
                    sql_make_integer(id));
}

void account_store_queue_add_ssh_key(Transaction *transaction, int64_t id, const char *ssh_key) {
    TRANSACTION_ADD(transaction,
                    "REPLACE INTO ssh_keys (account, key) SELECT ?1, ?2 "
                    "WHERE (SELECT count(*) FROM ssh_keys WHERE account = ?1 AND key <> ?2) < ?3 "
                    "RETURNING account",
                    sql_make_integer(id), sql_make_text(ssh_key),
                    sql_make_integer(ACCOUNT_MAX_SSH_KEYS));
}

void account_store_queue_remove_ssh_keys(Transaction *transaction, int64_t id) {
    TRANSACTION_ADD(transaction, "SELECT id FROM accounts WHERE id = ? AND password_hash NOT NULL",
                    sql_make_integer(id));
    TRANSACTION_ADD(
        transaction,
        "DELETE FROM ssh_keys "
        "WHERE account = (SELECT id FROM accounts WHERE id = ? AND password_hash NOT NULL)",
        sql_make_integer(id));
}

void account_store_queue_require_secure_transport(Transaction *transaction, int64_t id) {
    TRANSACTION_ADD(transaction, "UPDATE accounts SET private_only = 1 WHERE id = ? RETURNING id",
                    sql_make_integer(id));
}

void account_store_queue_delete(Transaction *transaction, int64_t id) {
    TRANSACTION_ADD(transaction, "DELETE FROM accounts WHERE id = ?", sql_make_integer(id));
}

void account_store_queue_add_invitation(Transaction *transaction, const char *digest,
                                        int64_t expiry_unix_time) {
    transaction_add_statement(transaction, "DELETE FROM invitations WHERE until <= unixepoch()",
                              nullptr, 0);
    TRANSACTION_ADD(transaction, "INSERT INTO invitations (digest, until) VALUES (?,?)",
                    sql_make_text(digest), sql_make_integer(expiry_unix_time));
}

void account_store_queue_find_invitation(Transaction *transaction, const char *digest) {
    TRANSACTION_ADD(transaction,
                    "SELECT 1 FROM invitations WHERE digest = ? AND until > unixepoch()",
                    sql_make_text(digest));
}

void account_store_queue_redeem_invitation(Transaction *transaction, const char *folded_name,
                                           const char *digest) {
    TRANSACTION_ADD(transaction, "UPDATE accounts SET invitation = ? WHERE key = ?",
                    sql_make_text(digest), sql_make_text(folded_name));
    TRANSACTION_ADD(transaction, "DELETE FROM invitations WHERE digest = ?", sql_make_text(digest));
}

bool account_store_has_matched(const Transaction *transaction) {
    return transaction_get_row_count(transaction, 0) > 0;
}
