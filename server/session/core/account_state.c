#include "session/core/account_state.h"

#include "session/core/line_buffer.h"

void account_state_wipe_secrets(SessionAccount *account) {
    line_buffer_free_secret(&account->old_password);
    line_buffer_free_secret(&account->new_password);
    line_buffer_free_secret(&account->new_ssh_key);
}
