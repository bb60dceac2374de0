#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "cmocka_include.h"

static void test_reserve_aborts_when_the_length_overflows(void **) {
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){});
        Buffer buffer = {};
        buffer_append_byte(&buffer, 'x');
        buffer_reserve(&buffer, SIZE_MAX);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGABRT);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reserve_aborts_when_the_length_overflows),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
