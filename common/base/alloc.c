#include "base/alloc.h"

#include <stdio.h>
#include <string.h>

void alloc_abort() {
    fputs("out of memory\n", stderr);
    abort();
}

static void *abort_if_null(void *pointer) {
    if (!pointer)
        alloc_abort();
    return pointer;
}

void *alloc_zeroed(size_t count, size_t size) {
    return abort_if_null(calloc(count ? count : 1, size));
}

void *alloc_resize(void *pointer, size_t count, size_t size) {
    return abort_if_null(reallocarray(pointer, count ? count : 1, size));
}

char *alloc_string(const char *text) {
    return abort_if_null(strdup(text));
}
