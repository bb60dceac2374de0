#include "admin/target_validation.h"

#include "net/address.h"

static void fail_with_second_target(AdminRequest *request) {
    admin_request_fail(
        request,
        "%s takes one name or address, and '%s' names another: run it once for each, "
        "or give --reason TEXT",
        admin_command_usage[request->command.type].name, buffer_get_text(&request->sanitized_text));
}

static void on_reason_looked_up(void *context) {
    AdminRequest *request = context;
    if (admin_request_get_account_id(request))
        fail_with_second_target(request);
    else
        request->on_target_verified(request);
}

static void validate_reason(AdminRequest *request) {
    static const char conjunction[] = "and ";
    const char *reason =
        request->command.is_text_literal ? "" : buffer_get_text(&request->sanitized_text);
    if (strncmp(reason, conjunction, strlen(conjunction)) == 0)
        reason += strlen(conjunction);
    Buffer first_word = {};
    buffer_append(&first_word, reason, strcspn(reason, " ,"));
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    bool is_address = address_get_group(buffer_get_text(&first_word), &(AddressGroup){});
    bool is_other_name = account_name_validate(buffer_get_text(&first_word), name, folded_name) &&
                         strcmp(folded_name, request->folded_name) != 0;
    buffer_free(&first_word);

    if (is_address) {
        fail_with_second_target(request);
    } else if (is_other_name) {
        admin_request_find_account(request, folded_name, on_reason_looked_up);
    } else {
        request->on_target_verified(request);
    }
}

static void on_subject_looked_up(void *context) {
    AdminRequest *request = context;
    if (admin_request_get_account_id(request))
        validate_reason(request);
    else
        admin_request_fail(request,
                           "there is no hero called %s; to %s the name anyway, give --force",
                           request->name, admin_command_usage[request->command.type].name);
}

void target_validation_start(AdminRequest *request, bool requires_account, AsyncStep *on_verified) {
    request->on_target_verified = on_verified;
    if (requires_account) {
        admin_request_find_account(request, request->folded_name, on_subject_looked_up);
    } else {
        validate_reason(request);
    }
}
