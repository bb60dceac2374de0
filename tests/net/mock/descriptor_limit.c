// LD_PRELOAD library that reports $MOCK_DESCRIPTOR_LIMIT as the initial RLIMIT_NOFILE, which an
// unprivileged test cannot raise that far. The kernel's real limit does not change.
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static struct rlimit *get_mock_limit(void) {
    static struct rlimit limit;
    const char *initial = getenv("MOCK_DESCRIPTOR_LIMIT");
    if (limit.rlim_max == 0 && initial)
        limit.rlim_cur = limit.rlim_max = strtoul(initial, nullptr, 10);
    return &limit;
}

int getrlimit(__rlimit_resource_t resource, struct rlimit *rlimits) {
    if (resource != RLIMIT_NOFILE)
        return prlimit(0, resource, nullptr, rlimits);
    *rlimits = *get_mock_limit();
    return 0;
}

int setrlimit(__rlimit_resource_t resource, const struct rlimit *rlimits) {
    if (resource != RLIMIT_NOFILE)
        return prlimit(0, resource, rlimits, nullptr);
    *get_mock_limit() = *rlimits;
    return 0;
}

long sysconf(int name) {
    if (name == _SC_OPEN_MAX)
        return (long)get_mock_limit()->rlim_cur;
    return ((typeof(&sysconf))dlsym(RTLD_NEXT, "sysconf"))(name);
}
