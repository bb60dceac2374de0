#include "accounts/recipient_lookup.h"

// The limit per sender keeps one player from filling another's mailbox.
static constexpr int MAX_STORED_MAIL = 100;
static constexpr int MAX_STORED_MAIL_PER_SENDER = 10;

static void respond_with_recipient(void *context) {
    AccountRequest *request = context;
    // A reload or restart would discard mail that is sent after its commit.
    if (request->service->is_paused) {
        account_request_suspend(request, recipient_lookup_start);
        return;
    }
    const Transaction *transaction = &request->async.transaction;
    if (!transaction_get_row_count(transaction, 0)) {
        account_request_complete(request, RESPONSE_DENIED);
        return;
    }
    bool is_full = transaction_get_result(transaction, 0, 0, 2).integer != 0;
    account_request_respond(
        request,
        (SessionResponse){.status = is_full ? RESPONSE_MAILBOX_FULL : RESPONSE_OK,
                          .account_id = transaction_get_result(transaction, 0, 0, 0).integer,
                          .text = transaction_get_result(transaction, 0, 0, 1).bytes});
}

static void query_recipient(AccountRequest *request, AsyncStep *next_step) {
    TRANSACTION_ADD(async_request_begin_transaction(&request->async),
                    "SELECT id, name, (SELECT count(*) >= ? OR total(sender = ?) >= ? "
                    "                  FROM mail WHERE recipient = accounts.id) "
                    "FROM accounts WHERE key = ?",
                    sql_make_integer(MAX_STORED_MAIL),
                    sql_make_integer(request->client->account_id),
                    sql_make_integer(MAX_STORED_MAIL_PER_SENDER), sql_make_text(request->text));
    async_request_run_transaction(&request->async, next_step);
}

static void on_mail_committed(void *context) {
    query_recipient(context, respond_with_recipient);
}

// The query counts only committed mail, so it is repeated once if the recipient has other mail.
static void on_recipient_queried(void *context) {
    AccountRequest *request = context;
    const Transaction *transaction = &request->async.transaction;
    if (transaction_get_row_count(transaction, 0) &&
        commit_scheduler_has_uncommitted_rows(request->async.commit_scheduler,
                                              transaction_get_result(transaction, 0, 0, 0).integer))
        async_request_await_commit(&request->async, on_mail_committed);
    else
        respond_with_recipient(request);
}

void recipient_lookup_start(void *context) {
    query_recipient(context, on_recipient_queried);
}
