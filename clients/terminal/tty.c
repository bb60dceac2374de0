#include "tty.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/count_of.h"

// Static, because the signal handler needs it.
static struct termios original_settings;
static volatile sig_atomic_t is_on_alternate_screen;
static size_t matched_prefix_length;

// Followed by 'h' to enter the alternate screen, or 'l' to leave it.
static const char alternate_screen_prefix[] = "\x1b[?1049";

static bool write_all(const char *bytes, size_t length) {
    for (ssize_t written = 0; length > 0; bytes += written, length -= (size_t)written) {
        written = write(STDOUT_FILENO, bytes, length);
        if (written < 0)
            return false;
    }
    return true;
}

void tty_restore_screen(void) {
    // Cancels any partial sequence, then resets attributes, cursor, wrapping, paste mode and
    // screen.
    static const char reset[] = "\x18\x1b[0m\x1b[?25h\x1b[?7h\x1b[?2004l\x1b[?1049l";
    if (is_on_alternate_screen)
        write_all(reset, sizeof reset - 1);
    is_on_alternate_screen = false;
}

void tty_restore(void) {
    tty_restore_screen();
    tcsetattr(STDIN_FILENO, TCSANOW, &original_settings);
}

static void on_fatal_signal(int signal_number) {
    tty_restore();
    raise(signal_number);
}

// Exists only to interrupt ppoll().
static void on_resize(int) {
}

bool tty_open(void) {
    if (tcgetattr(STDIN_FILENO, &original_settings) < 0)
        return false;
    static const int fatal_signals[] = {SIGHUP,  SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2,
                                        SIGALRM, SIGILL, SIGABRT, SIGBUS,  SIGFPE,  SIGSEGV};
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, nullptr);
    signal(SIGPIPE, SIG_IGN);

    signal(SIGWINCH, on_resize);
    sigset_t resize_mask;
    sigemptyset(&resize_mask);
    sigaddset(&resize_mask, SIGWINCH);
    sigprocmask(SIG_BLOCK, &resize_mask, nullptr);
    return true;
}

void tty_set_mode(bool is_raw, bool echo) {
    struct termios mode = original_settings;
    if (is_raw)
        cfmakeraw(&mode);
    else if (!echo)
        mode.c_lflag &= ~(tcflag_t)ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

void tty_disable_echo(void) {
    struct termios mode = original_settings;
    mode.c_lflag &= ~(tcflag_t)(ECHO | ICANON);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

void tty_get_size(int *columns, int *rows) {
    struct winsize size = {};
    ioctl(STDIN_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col;
    *rows = size.ws_row;
}

bool tty_write(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!alternate_screen_prefix[matched_prefix_length]) {
            is_on_alternate_screen = bytes[i] == 'h';
            matched_prefix_length = 0;
        } else if (bytes[i] == alternate_screen_prefix[matched_prefix_length]) {
            matched_prefix_length++;
        } else {
            matched_prefix_length = bytes[i] == alternate_screen_prefix[0];
        }
    }
    return write_all(bytes, length);
}
