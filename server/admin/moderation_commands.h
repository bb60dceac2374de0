// Handlers of the gloamctl commands who, say, kick, ban, mute, unban, unmute and bans. Each takes
// ownership of `request`.
#pragma once

#include "admin/admin_request.h"

void moderation_list_players(AdminRequest *request);
void moderation_say(AdminRequest *request);
void moderation_kick(AdminRequest *request);
// For these two, the command type selects a ban or a mute.
void moderation_add_sanction(AdminRequest *request);
void moderation_remove_sanction(AdminRequest *request);
void moderation_list_sanctions(AdminRequest *request);
