#include "accounts/confusables.h"

#include <stdio.h>
#include <unicode/uspoof.h>

#include "text/utf8.h"

static int32_t keep_case(int32_t character) {
    return character;
}

static bool is_significant(int32_t character) {
    bool is_accent = character >= 0x300 && character <= 0x36f;
    return !is_accent && (character >= 0x80 || !strchr("-_'.", character));
}

static void append_significant(Buffer *output, const char *text, int32_t (*convert)(int32_t)) {
    while (*text) {
        int32_t character = utf8_decode_next(&text);
        if (is_significant(character))
            utf8_append_char(output, convert(character));
    }
}

static void compute_skeleton(const USpoofChecker *checker, const char *name,
                             int32_t (*convert_case)(int32_t), char skeleton[SKELETON_SIZE]) {
    Buffer text = {};
    append_significant(&text, name, convert_case);
    UErrorCode status = U_ZERO_ERROR;
    uspoof_getSkeletonUTF8(checker, 0, buffer_get_text(&text), -1, skeleton, SKELETON_SIZE - 1,
                           &status);
    // The skeleton is decomposed, which exposes the accents of precomposed letters.
    text.length = 0;
    append_significant(&text, U_SUCCESS(status) ? skeleton : name, keep_case);
    snprintf(skeleton, SKELETON_SIZE, "%s", buffer_get_text(&text));
    buffer_free(&text);
}

Skeletons confusables_compute_skeletons(const char *name) {
    static int32_t (*const conversions[SKELETON_COUNT])(int32_t) = {keep_case, utf8_to_lower,
                                                                    utf8_to_upper};
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    if (U_FAILURE(status))
        abort(); // out of memory
    Skeletons skeletons = {};
    for (int i = 0; i < SKELETON_COUNT; i++)
        compute_skeleton(checker, name, conversions[i], skeletons.texts[i]);
    uspoof_close(checker);
    return skeletons;
}

bool confusables_overlap(const Skeletons *first, const Skeletons *second) {
    for (int i = 0; i < SKELETON_COUNT; i++)
        for (int j = 0; j < SKELETON_COUNT; j++)
            if (strcmp(first->texts[i], second->texts[j]) == 0)
                return true;
    return false;
}

void confusables_queue_insert(Transaction *transaction, const char *folded_name,
                              const Skeletons *skeletons) {
    TRANSACTION_ADD(transaction,
                    "INSERT OR IGNORE INTO name_skeletons (skeleton, account) "
                    "SELECT column1, id FROM (VALUES (?2), (?3), (?4)), accounts WHERE key = ?1",
                    sql_make_text(folded_name), sql_make_text(skeletons->texts[0]),
                    sql_make_text(skeletons->texts[1]), sql_make_text(skeletons->texts[2]));
}

bool confusables_rebuild_index(Database *db, Buffer *error) {
    Transaction query = {}, update = {};
    TRANSACTION_ADD(&query,
                    "SELECT key, name FROM (SELECT 1 WHERE ? NOT IN "
                    "    (SELECT icu_version FROM name_skeleton_version)) CROSS JOIN accounts",
                    sql_make_text(U_ICU_VERSION));
    bool is_done = db_run_or_get_error(db, &query, error);
    if (is_done && transaction_get_row_count(&query, 0) > 0)
        transaction_add_statement(&update, "DELETE FROM name_skeletons", nullptr, 0);
    for (int row = 0; is_done && row < transaction_get_row_count(&query, 0); row++) {
        Skeletons skeletons =
            confusables_compute_skeletons(transaction_get_result(&query, 0, row, 1).bytes);
        confusables_queue_insert(&update, transaction_get_result(&query, 0, row, 0).bytes,
                                 &skeletons);
    }
    TRANSACTION_ADD(&update, "REPLACE INTO name_skeleton_version (id, icu_version) VALUES (1, ?)",
                    sql_make_text(U_ICU_VERSION));
    is_done = is_done && db_run_or_get_error(db, &update, error);
    transaction_free(&query);
    transaction_free(&update);
    return is_done;
}
