#include "session/commands/account_commands.h"

#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"
#include "session/types/password_policy.h"

void account_commands_send_request(Session *session, SessionRequest request) {
    session->account.is_awaiting_response = true;
    session->account.last_request_type = request.type;
    session_send_request(session, request);
    account_state_wipe_secrets(&session->account);
}

void account_commands_report_failure(Session *session, ResponseStatus status) {
    static const MessageId messages[] = {
        [RESPONSE_DENIED] = LABEL_WRONG_PASSWORD,
        [RESPONSE_INSECURE_TRANSPORT] = LABEL_PRIVATE_ONLY,
        [RESPONSE_BUSY] = LABEL_BUSY,
        [RESPONSE_FAILED] = LABEL_FAILED,
        [RESPONSE_BANNED] = LABEL_BANNED,
        [RESPONSE_TOO_MANY_SIGN_UPS] = LABEL_TOO_MANY_SIGN_UPS,
        [RESPONSE_NAME_CONFUSABLE] = LABEL_NAME_CONFUSABLE,
        [RESPONSE_KEY_LOGIN_EXPIRED] = LABEL_KEY_LOGIN_EXPIRED,
        [RESPONSE_MALFORMED_KEY] = LABEL_BAD_KEY,
        [RESPONSE_TOO_MANY_KEYS] = LABEL_TOO_MANY_KEYS,
        [RESPONSE_PASSWORD_REQUIRED] = LABEL_KEYS_NEEDED,
    };
    OUTPUT_ERROR(session, messages[status], .who.hero_name = session->account.name,
                 .n = KEY_LOGIN_VALID_MINUTES);
}

static void show_keys(Session *session, const char *lines) {
    if (!*lines)
        OUTPUT_INFO(session, LABEL_NO_KEYS);
    char *copy = alloc_string(lines);
    for (char *rest = copy; *rest;)
        OUTPUT_INFO(session, LABEL_KEY_LIST, .text = strsep(&rest, "\n"));
    free(copy);
}

void account_commands_handle_response(Session *session, SessionResponse response) {
    static const MessageId confirmations[] = {
        [REQUEST_SET_PASSWORD] = LABEL_PASSWORD_CHANGED,
        [REQUEST_ADD_KEY] = LABEL_KEY_ADDED,
        [REQUEST_REMOVE_KEYS] = LABEL_KEYS_REMOVED,
        [REQUEST_REQUIRE_SECURE_TRANSPORT] = LABEL_PLAIN_REFUSED,
    };
    if (response.status != RESPONSE_OK)
        account_commands_report_failure(session, response.status);
    else if (response.type == REQUEST_LIST_KEYS)
        show_keys(session, response.text);
    else
        output_add_message(session, CATEGORY_GOOD, &(Message){.id = confirmations[response.type]});
}

bool account_commands_store_new_password(Session *session, const char *password) {
    line_buffer_free_secret(&session->account.new_password);
    Message rejection_reason = password_policy_check(password);
    if (rejection_reason.id)
        output_add_message(session, CATEGORY_BAD, &rejection_reason);
    else
        session->account.new_password = alloc_string(password);
    return !rejection_reason.id;
}

static void cancel_change(Session *session, MessageId reason) {
    account_state_wipe_secrets(&session->account);
    OUTPUT_ERROR(session, reason);
}

static void submit_repeated_password(Session *session, const char *text) {
    const SessionAccount *account = &session->account;
    if (strcmp(text, account->new_password) == 0)
        account_commands_send_request(session, (SessionRequest){.type = REQUEST_SET_PASSWORD,
                                                                .password = account->old_password,
                                                                .text = text});
    else
        cancel_change(session, LABEL_PASSWORDS_DIFFER);
}

// A rejection repeats the prompt, because the player may already be retyping the password.
static void submit_new_password(Session *session, const char *text) {
    if (!*text)
        cancel_change(session, LABEL_UNCHANGED);
    else if (account_commands_store_new_password(session, text))
        session->input.prompt = PROMPT_REPEAT_PASSWORD;
    else
        session->input.prompt = PROMPT_NEW_PASSWORD;
}

static void submit_current_password(Session *session, const char *text) {
    SessionAccount *account = &session->account;
    if (account->credential_change == REQUEST_SET_PASSWORD) {
        account->old_password = alloc_string(text);
        session->input.prompt = PROMPT_NEW_PASSWORD;
    } else {
        account_commands_send_request(session, (SessionRequest){.type = account->credential_change,
                                                                .password = text,
                                                                .text = account->new_ssh_key});
    }
}

static void submit_ssh_key(Session *session, const char *text) {
    if (*text) {
        session->account.new_ssh_key = alloc_string(text);
        session->input.prompt = PROMPT_CURRENT_PASSWORD;
    } else {
        OUTPUT_INFO(session, LABEL_UNCHANGED);
    }
}

void account_commands_submit_line(Session *session, Prompt prompt, const char *text) {
    static void (*const handlers[])(Session *, const char *) = {
        [PROMPT_CURRENT_PASSWORD] = submit_current_password,
        [PROMPT_NEW_PASSWORD] = submit_new_password,
        [PROMPT_REPEAT_PASSWORD] = submit_repeated_password,
        [PROMPT_SSH_KEY] = submit_ssh_key,
    };
    handlers[prompt](session, text);
}

void account_commands_run(Session *session, int request_type, const char *argument) {
    account_state_wipe_secrets(&session->account);
    session->account.credential_change = (RequestType)request_type;
    if (request_type == REQUEST_LIST_KEYS)
        account_commands_send_request(session, (SessionRequest){.type = REQUEST_LIST_KEYS});
    else if (request_type == REQUEST_ADD_KEY && *argument)
        submit_ssh_key(session, argument);
    else if (request_type == REQUEST_ADD_KEY)
        session->input.prompt = PROMPT_SSH_KEY;
    else if (request_type == REQUEST_REQUIRE_SECURE_TRANSPORT &&
             !session->account.is_secure_transport)
        OUTPUT_ERROR(session, LABEL_PRIVATE_ONLY);
    else if (request_type == REQUEST_SET_PASSWORD ||
             matcher_is_keyword(session, LABEL_YES, argument))
        session->input.prompt = PROMPT_CURRENT_PASSWORD;
    else
        OUTPUT_INFO(session, request_type == REQUEST_REQUIRE_SECURE_TRANSPORT
                                 ? LABEL_CONFIRM_PRIVATE
                                 : LABEL_CONFIRM_KEYS);
}
