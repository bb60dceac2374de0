#include <limits.h>
#include <string.h>

#include "base/tagged_record.h"
#include "cmocka_include.h"
#include "grid/rng.h"

typedef struct {
    int small;
    uint64_t large;
    char word[8];
    int nested[2];
    uint8_t codes[300];
    bool flag;
} SampleRecord;

static void serialize_sample(TaggedRecord *record, SampleRecord *sample) {
    record_serialize_int(record, 1, &sample->small, -5, 100);
    record_serialize_u64(record, 2, &sample->large);
    record_serialize_chars(record, 3, sample->word, sizeof sample->word);
    for (int i = 0; i < 2 && record_enter(record, 4, true); i++) {
        record_serialize_int(record, 1, &sample->nested[i], 0, INT_MAX);
        record_leave(record);
    }
    record_serialize_codes(record, 5, sample->codes, sizeof sample->codes);
    record_serialize_bool(record, 40, &sample->flag);
}

static Buffer encode_sample(SampleRecord sample) {
    Buffer bytes = {};
    TaggedRecord record = record_open_writer(&bytes);
    serialize_sample(&record, &sample);
    assert_true(record_finish(&record));
    return bytes;
}

static bool decode_sample(const char *bytes, size_t length, SampleRecord *sample) {
    *sample = (SampleRecord){};
    TaggedRecord record = record_open_reader((ByteSpan){(const uint8_t *)bytes, length});
    serialize_sample(&record, sample);
    return record_finish(&record);
}

static const SampleRecord default_sample = {-2, 300, "ash", {0, 7}, {'#', '#', '#', '.'}, true};

static void test_encoding_matches_documented_format(void **) {
    static const char expected[] = "\x05\x03"
                                   "\x09\xd8\x04"
                                   "\x0e\x03"
                                   "ash"
                                   "\x13\x00\x13\x05\x0e\x00"
                                   "\x16\x07#\x81.\x00\xff\xff\xa6"
                                   "\xa1\x01\x02";
    Buffer bytes = encode_sample(default_sample);
    assert_int_equal(bytes.length, sizeof expected);
    assert_memory_equal(bytes.bytes, expected, sizeof expected);
    buffer_free(&bytes);
}

static void test_values_round_trip(void **) {
    Rng rng = {1};
    for (int iteration = 0; iteration < 500; iteration++) {
        SampleRecord sample = default_sample, decoded;
        sample.large = rng_next(&rng) >> iteration % 64;
        uint8_t code = 0;
        for (size_t i = 0; i < sizeof sample.codes; i++) {
            if (rng_roll_below(&rng, 1 + iteration) == 0)
                code = (uint8_t)rng_roll_below(&rng, 128);
            sample.codes[i] = code;
        }
        Buffer bytes = encode_sample(sample);
        assert_true(decode_sample(bytes.bytes, bytes.length, &decoded));
        assert_int_equal(decoded.small, -2);
        assert_int_equal(decoded.large, sample.large);
        assert_string_equal(decoded.word, "ash");
        assert_int_equal(decoded.nested[1], 7);
        assert_memory_equal(decoded.codes, sample.codes, sizeof decoded.codes);
        assert_true(decoded.flag);
        buffer_free(&bytes);
    }
}

static void test_reader_skips_unknown_fields_and_clamps_integers(void **) {
    Buffer bytes = {};
    TaggedRecord record = record_open_writer(&bytes);
    record_serialize_i64(&record, 1, &(int64_t){INT64_MAX});
    record_enter(&record, 4, true);
    record_serialize_i64(&record, 1, &(int64_t){9});
    record_serialize_text(&record, 2, "new");
    record_leave(&record);
    record_enter(&record, 6, true);
    record_enter(&record, 40, true);
    record_leave(&record);
    record_leave(&record);
    record_serialize_bool(&record, 40, &(bool){true});
    record_serialize_text(&record, 41, "newer");
    record_finish(&record);

    SampleRecord decoded;
    assert_true(decode_sample(bytes.bytes, bytes.length, &decoded));
    assert_int_equal(decoded.small, 100);
    assert_int_equal(decoded.nested[0], 9);
    assert_true(decoded.flag);
    buffer_free(&bytes);
}

#define ASSERT_CORRUPT(bytes) assert_false(decode_sample(bytes, sizeof(bytes), &(SampleRecord){}))

static void test_reader_detects_corruption(void **) {
    Buffer bytes = encode_sample(default_sample);
    for (size_t length = 0; length < bytes.length; length++)
        assert_false(decode_sample(bytes.bytes, length, &(SampleRecord){}));
    buffer_free(&bytes);

    ASSERT_CORRUPT("\x00");                                             // data after the end marker
    ASSERT_CORRUPT("\x06\x00");                                         // wrong field type
    ASSERT_CORRUPT("\x05\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"); // overlong varint
    ASSERT_CORRUPT("\x0e\x7fshort");
    ASSERT_CORRUPT("\x0e\x08too long");
    ASSERT_CORRUPT("\x0e\x03x\x00y");
    ASSERT_CORRUPT("\x16\x02#\x81");         // too few codes
    ASSERT_CORRUPT("\x16\x04#\xff\xff\xff"); // too many
}

static void test_runs_of_every_length_round_trip(void **) {
    Buffer bytes = {};
    for (size_t run_length = 1; run_length < 400; run_length++) {
        uint8_t codes[404] = {1}, decoded[sizeof codes];
        size_t count = 1 + run_length + run_length % 3;
        memset(codes + 1, '#', run_length);
        TaggedRecord record = record_open_writer(&bytes);
        record_serialize_codes(&record, 1, codes, count);
        record_finish(&record);
        assert_in_range(bytes.length, 5, 11);

        record = record_open_reader((ByteSpan){(const uint8_t *)bytes.bytes, bytes.length});
        record_serialize_codes(&record, 1, decoded, count);
        assert_true(record_finish(&record));
        assert_memory_equal(decoded, codes, count);
    }
    buffer_free(&bytes);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_encoding_matches_documented_format),
        cmocka_unit_test(test_values_round_trip),
        cmocka_unit_test(test_reader_skips_unknown_fields_and_clamps_integers),
        cmocka_unit_test(test_reader_detects_corruption),
        cmocka_unit_test(test_runs_of_every_length_round_trip),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
