// libFuzzer entry points. $GLOAM_FUZZ names the target. If the last argument is a directory, it is
// the corpus, and the seeds are written to it.
#include <stdio.h>

#include "base/count_of.h"
#include "fuzz/target.h"

static const FuzzTarget *target;

static void write_seeds(const char *corpus_directory, const SeedList *seeds) {
    for (int i = 0; i < seeds->count; i++) {
        Buffer path = {};
        buffer_format(&path, "%s/seed-%d", corpus_directory, i);
        FILE *file = fopen(buffer_get_text(&path), "wb");
        buffer_free(&path);
        if (!file)
            return;
        fwrite(seeds->items[i].bytes, 1, seeds->items[i].length, file);
        fclose(file);
    }
}

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter,misc-use-internal-*)
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    const FuzzTarget *targets[] = {&target_telnet, &target_keys, &target_commands, &target_content,
                                   &target_blobs};
    const char *name = getenv("GLOAM_FUZZ");
    for (int i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(targets[i]->name, name) == 0)
            target = targets[i];
    if (!target) {
        fputs("Set GLOAM_FUZZ to telnet, keys, commands, content or blobs.\n", stderr);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    SeedList seeds = {};
    target->set_up(&seeds);
    write_seeds((*argv)[*argc - 1], &seeds);
    target_free_seeds(&seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length > 0)
        target->run(bytes[0], (const char *)bytes + 1, length - 1);
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter,misc-use-internal-*)
