#include "accounts/account_service.h"

#include <time.h>

#include "accounts/account_request.h"
#include "accounts/authentication.h"
#include "accounts/credential_management.h"
#include "accounts/recipient_lookup.h"
#include "net/address.h"

static void on_committed(void *context) {
    AccountRequest *request = context;
    account_request_complete(request, RESPONSE_OK);
}

static void await_commit(void *context) {
    AccountRequest *request = context;
    async_request_await_commit(&request->async, on_committed);
}

void account_service_submit(AccountClient *client, const SessionRequest *parameters) {
    static AsyncStep *const first_steps[] = {
        [REQUEST_FIND_ACCOUNT] = authentication_look_up_name,
        [REQUEST_CHECK_INVITATION] = authentication_check_invitation,
        [REQUEST_LOG_IN] = authentication_log_in,
        [REQUEST_SIGN_UP] = authentication_sign_up,
        [REQUEST_COMMIT] = await_commit,
        [REQUEST_LIST_KEYS] = credential_management_list_ssh_keys,
        [REQUEST_SET_PASSWORD] = credential_management_start_update,
        [REQUEST_ADD_KEY] = credential_management_start_update,
        [REQUEST_REMOVE_KEYS] = credential_management_start_update,
        [REQUEST_REQUIRE_SECURE_TRANSPORT] = credential_management_start_update,
        [REQUEST_FIND_RECIPIENT] = recipient_lookup_start,
    };
    account_request_create(client, parameters, first_steps[parameters->type]);
}

void account_service_authenticate_ssh(AccountClient *client, const Credentials *credentials) {
    SessionRequest parameters = {.name = credentials->name,
                                 .password = credentials->password,
                                 .text = credentials->public_key};
    AccountRequest *request =
        account_request_create(client, &parameters, authentication_check_ssh_client);
    request->is_ssh_authentication = true;
    request->is_key_verified = credentials->is_key_verified;
}

LoginContext account_service_get_login_context(const AccountClient *client) {
    return (LoginContext){.is_secure_transport = client->peer.is_secure_transport,
                          .name = *client->name ? client->name : nullptr,
                          .is_new_account = client->ssh_key != nullptr};
}

bool account_service_is_using_account(const AccountClient *client, int64_t account_id,
                                      const char *folded_name) {
    VEC_EACH (request, client->requests)
        if ((*request)->folded_name && strcmp((*request)->folded_name, folded_name) == 0)
            return true;
    return client->account_id == account_id;
}

void account_service_disconnect(AccountClient *client) {
    VEC_EACH (request, client->requests)
        account_request_cancel(*request);
    VEC_FREE(client->requests);
    free(client->ssh_key);
    client->ssh_key = nullptr;
}

void account_service_start_requests(AccountService *service) {
    // A response may cause another request, which grows the list.
    for (int i = 0; i < service->new_requests.count; i++)
        account_request_start(service->new_requests.items[i]);
    VEC_FREE(service->new_requests);
}

void account_service_resume(AccountService *service) {
    service->is_paused = false;
    VEC_EACH (request, service->suspended_requests)
        VEC_PUSH(service->new_requests, *request);
    VEC_FREE(service->suspended_requests);
}

const Sanction *account_service_find_sanction(const AccountService *service, SanctionKind kind,
                                              const char *folded_name, const char *address) {
    if (service->sanctions.entries.count == 0)
        return nullptr;
    AddressGroup origin = {};
    address_get_group(address, &origin);
    const Sanction *name_sanction =
        sanction_store_find(&service->sanctions, kind, folded_name, time(nullptr));
    const Sanction *origin_sanction =
        sanction_store_find(&service->sanctions, kind, origin.text, time(nullptr));
    return !name_sanction || (origin_sanction &&
                              origin_sanction->expiry_unix_time > name_sanction->expiry_unix_time)
               ? origin_sanction
               : name_sanction;
}

void account_service_free(AccountService *service) {
    free(service->rate_limiter);
    sanction_store_free_cache(&service->sanctions);
}
