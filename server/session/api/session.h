// One connection's state, from the login prompt to the disconnect: it turns input bytes into game
// commands, and the hero's view into output bytes. It does no I/O and reads no clock, so the caller
// supplies callbacks and `now_ms`. One thread only.
#pragma once

#include "session/types/password_policy.h"
#include "session/types/session_types.h"
#include "terminal/capabilities.h"

// The manager.

// Copies `callbacks`.
[[nodiscard]] SessionManager *session_manager_new(GameRef game, const SessionCallbacks *callbacks,
                                                  SessionSettings settings);
// Every session must be closed first.
void session_manager_free(SessionManager *manager);
// Runs the sessions' timers, then renders and sends once to each session that has a frame due.
void session_manager_flush(SessionManager *manager, Time now_ms);
// Returns when session_manager_flush() next has work, or TIME_NEVER.
Time session_manager_get_next_deadline(const SessionManager *manager);
// Tells every player when commits start failing, or work again.
void session_manager_set_commits_failing(SessionManager *manager, bool is_failing);
// Copies `reason`, which may be empty, for the last message of session_manager_shut_down().
void session_manager_set_shutdown_reason(SessionManager *manager, const char *reason);
// Disconnects every session and restores its terminal. `is_saved`: the last commit succeeded.
void session_manager_shut_down(SessionManager *manager, bool is_saved, Time now_ms);

// A connection's events.

// Copies `terminal`. `client` is passed to every callback.
[[nodiscard]] Session *session_open(SessionManager *manager, void *client,
                                    const TerminalCapabilities *terminal,
                                    LoginContext login_context, Time now_ms);
void session_set_terminal(Session *session, const TerminalCapabilities *terminal);
void session_handle_input(Session *session, const char *bytes, size_t length, Time now_ms);
// No more input will arrive. The session runs the queued input, and then quits.
void session_end_input(Session *session);
// Some input did not arrive. Further input is discarded until the player acknowledges that.
void session_report_lost_input(Session *session, Time now_ms);
// The connection is no longer congested.
void session_handle_drain(Session *session);
// Completes a request. If `response` has a hero, the session puts it in play.
void session_handle_response(Session *session, SessionResponse response, Time now_ms);
// Detaches the hero and frees the session.
void session_close(Session *session, Time now_ms);

// Hot restart (session_handoff.c).

// A session that is closing cannot be suspended.
bool session_can_suspend(const Session *session);
// Writes the prompt, its text and the message log to `state`, which may then hold passwords. Tells
// the player to wait, and disconnects.
void session_suspend(Session *session, Buffer *state, Time now_ms);

// Administration (session_admin.c).

// Returns the hero in play, or null. `session` may be null.
Hero *session_get_hero(const Session *session);
// Returns the name as the player typed it at the login.
const char *session_get_name(const Session *session);
// Rejects the player's chat until `deadline_ms`.
void session_mute(Session *session, Time deadline_ms, Time now_ms);
// Sends the message `reason` with the text `detail`, which may be null, restores the terminal and
// closes the connection.
void session_kick(Session *session, MessageId reason, const char *detail, Time now_ms);
// After session_kick(), detaches the hero without waiting for session_close().
void session_detach_hero(Session *session, Time now_ms);
// Sends `message` to every session, logged in or not.
void session_manager_broadcast(SessionManager *manager, const Message *message, Time now_ms);
// Returns how many commands the sessions have sent to the game.
uint64_t session_manager_get_command_count(const SessionManager *manager);
// Returns the hero of the new game that replaces `old_hero`.
typedef Hero *HeroRemapper(void *context, const Hero *old_hero);
// Call after the owner has replaced the game. Moves every session to the new game, after which the
// old game and its world may be freed.
void session_manager_replace_game(SessionManager *manager, HeroRemapper *remap_hero, void *context,
                                  Time now_ms);
