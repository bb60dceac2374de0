// SQL for accounts and invitations. Each account_store_queue_* function adds statements to a
// transaction, which must be empty unless stated otherwise. An account and its hero share one id.
// An `ssh_key` has the form "type base64".
#pragma once

#include "db/transaction_builder.h"

static constexpr int ACCOUNT_MAX_SSH_KEYS = 16;

// Borrows from the transaction that read it.
typedef struct {
    int64_t id;                // 0 if there is no such account
    const char *password_hash; // null if the account has only SSH keys
    bool requires_secure_transport;
    bool has_ssh_key; // whether it has the `ssh_key` of the query
} StoredAccount;

// `ssh_key` may be null.
void account_store_queue_find(Transaction *transaction, const char *folded_name,
                              const char *ssh_key);
StoredAccount account_store_get_found(const Transaction *transaction);

// Returns a row if the name of any account is confusable with `name`. The transaction need not be
// empty.
void account_store_queue_find_confusable(Transaction *transaction, const char *name);

// The transaction conflicts if `name`, or a confusable one, is taken. Either `password_hash` or
// `ssh_key` may be null.
void account_store_queue_create(Transaction *transaction, const char *name, const char *folded_name,
                                const char *class_id, const char *password_hash,
                                const char *ssh_key);
int64_t account_store_get_created_id(const Transaction *transaction);

void account_store_queue_set_password(Transaction *transaction, int64_t id,
                                      const char *password_hash);
// Sets the password, removes all SSH keys and allows insecure transports again.
void account_store_queue_reset(Transaction *transaction, int64_t id, const char *password_hash);
// What a reset removed.
typedef struct {
    int ssh_key_count;
    bool required_secure_transport;
} AccountReset;
AccountReset account_store_get_reset(const Transaction *transaction);
// Returns a row for each key.
void account_store_queue_list_ssh_keys(Transaction *transaction, int64_t id);
// Does not match if the account already has ACCOUNT_MAX_SSH_KEYS other keys.
void account_store_queue_add_ssh_key(Transaction *transaction, int64_t id, const char *ssh_key);
// Does not match unless the account has a password.
void account_store_queue_remove_ssh_keys(Transaction *transaction, int64_t id);
void account_store_queue_require_secure_transport(Transaction *transaction, int64_t id);
// Also deletes the hero and its explored maps.
void account_store_queue_delete(Transaction *transaction, int64_t id);

// An invitation is stored as the digest of its code.
void account_store_queue_add_invitation(Transaction *transaction, const char *digest,
                                        int64_t expiry_unix_time);
// Does not match if the invitation is unknown or has expired.
void account_store_queue_find_invitation(Transaction *transaction, const char *digest);
// Extends the transaction that creates the account, which conflicts if the invitation is already
// redeemed.
void account_store_queue_redeem_invitation(Transaction *transaction, const char *folded_name,
                                           const char *digest);

// Whether the first statement of the finished `transaction` matched a row.
bool account_store_has_matched(const Transaction *transaction);
