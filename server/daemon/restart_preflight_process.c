#include "daemon/restart_preflight_process.h"

#include <unistd.h>

#include "base/count_of.h"
#include "daemon/restart_preflight.h"

static constexpr int TIMEOUT_SECONDS = 120;             // the check reads the whole database
static constexpr size_t OUTPUT_MAX_BYTES = 32UL * 1024; // further output is not read

// Required in the output, since a program that merely exits with status 0 may not be gloamd.
static const char success_line[] = PREFLIGHT_PASSED "\n";

typedef struct {
    uv_process_t process;
    uv_pipe_t output;
    uv_timer_t timeout_timer;
    int open_handle_count;
    bool has_exited_cleanly;
    Buffer captured_output, *error;
    void (*on_finished)(void *context, bool has_passed);
    void *context;
} PreflightProcess;

// The timer closes after the process and the pipe, so that the timeout covers both.
static void on_closed(uv_handle_t *handle) {
    PreflightProcess *preflight = handle->data;
    if (--preflight->open_handle_count == 1)
        uv_close((uv_handle_t *)&preflight->timeout_timer, on_closed);
    if (preflight->open_handle_count > 0)
        return;
    const char *captured_output = buffer_get_text(&preflight->captured_output);
    buffer_append_text(preflight->error, captured_output);
    preflight->on_finished(preflight->context,
                           preflight->has_exited_cleanly && strstr(captured_output, success_line));
    buffer_free(&preflight->captured_output);
    free(preflight);
}

static void close_once(void *handle) {
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void on_exit_status(uv_process_t *process, int64_t status, int signal) {
    PreflightProcess *preflight = process->data;
    preflight->has_exited_cleanly = status == 0 && signal == 0;
    if (signal)
        buffer_format(preflight->error, "%s\n", strsignal(signal));
    close_once(process);
}

static void allocate_read_buffer(uv_handle_t *pipe, size_t, uv_buf_t *buffer) {
    Buffer *captured_output = &((PreflightProcess *)pipe->data)->captured_output;
    size_t free_space = OUTPUT_MAX_BYTES - captured_output->length;
    *buffer =
        (uv_buf_t){.base = buffer_reserve(captured_output, free_space + 1), .len = free_space};
}

static void on_output(uv_stream_t *pipe, ssize_t length, const uv_buf_t *) {
    if (length < 0)
        close_once(pipe);
    else
        ((PreflightProcess *)pipe->data)->captured_output.length += (size_t)length;
}

static void on_timeout(uv_timer_t *timer) {
    PreflightProcess *preflight = timer->data;
    buffer_format(preflight->error, "--check timed out after %d s\n", TIMEOUT_SECONDS);
    if (!uv_is_closing((uv_handle_t *)&preflight->process))
        uv_process_kill(&preflight->process, SIGKILL);
    close_once(&preflight->output);
}

// Returns 0 or a libuv error code. Only the child's standard error is captured.
static int spawn_process(uv_loop_t *loop, PreflightProcess *preflight,
                         const ServerSettings *settings, bool allows_world_problems) {
    VEC(char *) arguments = {}, environment = {};
    VEC_PUSH(arguments, settings->arguments[0]);
    VEC_PUSH(arguments, "--check");
    for (char **argument = settings->arguments + 1; *argument; argument++)
        VEC_PUSH(arguments, *argument);
    VEC_PUSH(arguments, nullptr);

    Buffer description = {};
    buffer_append_text(&description, PREFLIGHT_VARIABLE "=");
    preflight_describe_server(settings, allows_world_problems, &description);
    buffer_append_byte(&description, '\0');
    VEC_PUSH(environment, description.bytes);
    for (char **variable = environ; *variable; variable++)
        VEC_PUSH(environment, *variable);
    VEC_PUSH(environment, nullptr);

    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_IGNORE},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&preflight->output}}};
    int status = uv_spawn(loop, &preflight->process,
                          &(uv_process_options_t){.exit_cb = on_exit_status,
                                                  .file = settings->arguments[0],
                                                  .args = arguments.items,
                                                  .env = environment.items,
                                                  .stdio = streams,
                                                  .stdio_count = COUNT_OF(streams)});
    buffer_free(&description);
    VEC_FREE(environment);
    VEC_FREE(arguments);
    return status;
}

void preflight_process_start(uv_loop_t *loop, const ServerSettings *settings,
                             bool allows_world_problems, Buffer *error,
                             void (*on_finished)(void *context, bool has_passed), void *context) {
    PreflightProcess *preflight = NEW(PreflightProcess);
    *preflight = (PreflightProcess){
        .open_handle_count = 3, .error = error, .on_finished = on_finished, .context = context};
    preflight->process.data = preflight->output.data = preflight->timeout_timer.data = preflight;
    uv_pipe_init(loop, &preflight->output, false);
    uv_timer_init(loop, &preflight->timeout_timer);
    int status = spawn_process(loop, preflight, settings, allows_world_problems);
    if (status) {
        buffer_format(error, "cannot run %s: %s", settings->arguments[0], uv_strerror(status));
        close_once(&preflight->process);
        close_once(&preflight->output);
        return;
    }
    uv_read_start((uv_stream_t *)&preflight->output, allocate_read_buffer, on_output);
    uv_timer_start(&preflight->timeout_timer, on_timeout, (uint64_t)TIMEOUT_SECONDS * 1000, 0);
}
