// The player's terminal, on standard input and output.
#pragma once

#include <stddef.h>

// Saves the terminal settings, and installs handlers that restore them on a fatal signal. Blocks
// SIGWINCH, for ppoll() to unblock. Returns false if standard input is not a terminal.
[[nodiscard]] bool tty_open(void);
// If `is_raw`, each key is read as it is typed. Otherwise the terminal edits lines, and `echo`
// applies.
void tty_set_mode(bool is_raw, bool echo);
// For use between connections: keys are queued without echo, as they may be a password. Ctrl-C
// works.
void tty_disable_echo(void);
// Writes 0 for an unknown dimension.
void tty_get_size(int *columns, int *rows);
[[nodiscard]] bool tty_write(const char *bytes, size_t length);
// Leaves the alternate screen, if it is active.
void tty_restore_screen(void);
// Calls tty_restore_screen(), and restores the saved settings.
void tty_restore(void);
