// Descriptor limits and scheduling parameters, to be set when a process or thread starts.
#pragma once

#include <linux/sched.h>
#include <stdint.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static constexpr rlim_t PROCESS_MAX_DESCRIPTORS = 1 << 20;

// Sets the soft limit on open descriptors to at least `required_count`, if the hard limit allows,
// and returns it. Libraries size their tables by the soft limit, and libwebsockets 4.1 replaces one
// above ten million with 2,560, so it is raised no further and an excessive one is lowered.
static inline int process_fit_descriptor_limit(rlim_t required_count) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur =
        MIN(MIN(MAX(limit.rlim_cur, required_count), limit.rlim_max), PROCESS_MAX_DESCRIPTORS);
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur;
}

// Each connection needs a descriptor, and the default soft limit is 1024.
static inline void process_raise_descriptor_limit() {
    process_fit_descriptor_limit(PROCESS_MAX_DESCRIPTORS);
}

// Sets the calling thread's scheduler time slice. On a contended core, a thread with a shorter
// slice runs sooner after it wakes, and forfeits less when it yields. Effective from Linux 6.12.
static inline void process_set_time_slice(uint64_t time_slice_us) {
    // The kernel's struct sched_attr, which the C library does not declare.
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } attributes = {sizeof attributes, .flags = SCHED_FLAG_KEEP_POLICY,
                    .nice = getpriority(PRIO_PROCESS, 0), .runtime = 1000 * time_slice_us};
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

// Permanently adds `nice_increment` to the calling thread's nice value, which Linux keeps per
// thread.
static inline void process_lower_priority(int nice_increment) {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + nice_increment);
}
