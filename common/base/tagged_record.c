#include "base/tagged_record.h"

#include <assert.h>
#include <endian.h>
#include <string.h>

typedef enum { WIRE_END, WIRE_VARINT, WIRE_BYTES, WIRE_RECORD } WireType;

static constexpr int TYPE_BITS = 2;
static constexpr int TYPE_MASK = (1 << TYPE_BITS) - 1;
static constexpr int VARINT_CONTINUATION = 0x80;
static constexpr size_t VARINT_MAX_BYTES = 10;
// In run-length encoding, byte RLE_REPEAT_FIRST + n repeats the previous code n + 1 times.
static constexpr int RLE_REPEAT_FIRST = 0x80;
static constexpr int RLE_REPEAT_LAST = 0xff;

TaggedRecord record_open_writer(Buffer *out) {
    out->length = 0;
    return (TaggedRecord){.out = out};
}

TaggedRecord record_open_reader(ByteSpan span) {
    return (TaggedRecord){.cursor = span.bytes, .end = span.bytes + span.length};
}

TaggedRecord record_open_buffer_reader(Buffer *buffer) {
    return record_open_reader((ByteSpan){(const uint8_t *)buffer_get_text(buffer), buffer->length});
}

bool record_finish(TaggedRecord *record) {
    record_leave(record);
    buffer_free(&record->scratch);
    return record_check(record, record->cursor == record->end);
}

bool record_check(TaggedRecord *record, bool is_valid) {
    assert(is_valid || record_is_reading(record));
    record->is_corrupt |= !is_valid;
    return !record->is_corrupt;
}

static void write_varint(TaggedRecord *record, uint64_t value) {
    char *next = buffer_reserve(record->out, VARINT_MAX_BYTES);
    for (; value >= VARINT_CONTINUATION; value >>= 7)
        *next++ = (char)(value | VARINT_CONTINUATION);
    *next++ = (char)value;
    buffer_set_end(record->out, next);
}

static uint64_t make_field_key(int tag, WireType type) {
    return (uint64_t)tag << TYPE_BITS | type;
}

// Returns 0, which is also the end marker, if the record is corrupt.
static uint64_t read_varint(TaggedRecord *record) {
    uint64_t value = 0;
    for (int shift = 0; record_check(record, shift < 64 && record->cursor < record->end);
         shift += 7) {
        uint8_t byte = *record->cursor++;
        value |= (uint64_t)(byte & (VARINT_CONTINUATION - 1)) << shift;
        if (byte < VARINT_CONTINUATION)
            return value;
    }
    return 0;
}

static ByteSpan read_bytes(TaggedRecord *record) {
    uint64_t length = read_varint(record);
    if (!record_check(record, length <= (size_t)(record->end - record->cursor)))
        return (ByteSpan){};
    record->cursor += length;
    return (ByteSpan){record->cursor - length, (size_t)length};
}

// Skips the value of the field whose `key` has just been read, including nested records.
static void skip_field(TaggedRecord *record, uint64_t key) {
    for (size_t depth = 0; !record->is_corrupt; key = read_varint(record)) {
        WireType type = key & TYPE_MASK;
        if (type == WIRE_VARINT)
            read_varint(record);
        else if (type == WIRE_BYTES)
            read_bytes(record);
        else if (type == WIRE_RECORD)
            depth++;
        else if (record_check(record, key == 0))
            depth--;
        if (depth == 0)
            return;
    }
}

[[gnu::noinline]] static bool find_field(TaggedRecord *record, int tag, WireType type) {
    for (;;) {
        const uint8_t *start = record->cursor;
        uint64_t key = read_varint(record);
        if (key == 0 || key >> TYPE_BITS > (uint64_t)tag) {
            record->cursor = start;
            return false;
        }
        if (key >> TYPE_BITS == (uint64_t)tag)
            return record_check(record, key == make_field_key(tag, type));
        skip_field(record, key);
    }
}

// When writing, writes the key if `is_present`. When reading, consumes the key if the record has
// it. Returns whether a value follows.
static inline bool begin_field(TaggedRecord *record, int tag, WireType type, bool is_present) {
    if (record_is_reading(record))
        return find_field(record, tag, type);
    if (is_present)
        write_varint(record, make_field_key(tag, type));
    return is_present;
}

void record_serialize_u64(TaggedRecord *record, int tag, uint64_t *value) {
    if (!begin_field(record, tag, WIRE_VARINT, *value != 0)) {
        *value = 0;
    } else if (record->out) {
        write_varint(record, *value << 1 ^ -(*value >> 63));
    } else {
        uint64_t zigzag = read_varint(record);
        *value = zigzag >> 1 ^ -(zigzag & 1);
    }
}

void record_serialize_i64(TaggedRecord *record, int tag, int64_t *value) {
    record_serialize_u64(record, tag, (uint64_t *)value);
}

void record_serialize_int(TaggedRecord *record, int tag, int *value, int low, int high) {
    int64_t wide_value = *value;
    record_serialize_i64(record, tag, &wide_value);
    if (record->out)
        return;
    if (wide_value < low)
        wide_value = low;
    *value = wide_value > high ? high : (int)wide_value;
}

void record_serialize_bool(TaggedRecord *record, int tag, bool *value) {
    uint64_t number = *value;
    record_serialize_u64(record, tag, &number);
    *value = number != 0;
}

ByteSpan record_serialize_bytes(TaggedRecord *record, int tag, ByteSpan span) {
    if (!begin_field(record, tag, WIRE_BYTES, span.length > 0))
        return (ByteSpan){};
    if (record_is_reading(record))
        return read_bytes(record);
    write_varint(record, span.length);
    buffer_append(record->out, span.bytes, span.length);
    return span;
}

void record_serialize_buffer(TaggedRecord *record, int tag, Buffer *buffer) {
    ByteSpan span = record_serialize_bytes(
        record, tag, (ByteSpan){(const uint8_t *)buffer->bytes, buffer->length});
    if (!record_is_reading(record))
        return;
    buffer->length = 0;
    if (span.length > 0)
        buffer_append(buffer, span.bytes, span.length);
}

const char *record_serialize_next_text(TaggedRecord *record, int tag, const char *text) {
    if (record->out) {
        record_serialize_bytes(record, tag,
                               (ByteSpan){(const uint8_t *)text, text ? strlen(text) : 0});
        return text;
    }
    ByteSpan span = record_serialize_bytes(record, tag, (ByteSpan){});
    if (span.length == 0 || !record_check(record, !memchr(span.bytes, '\0', span.length)))
        return nullptr;
    record->scratch.length = 0;
    buffer_append(&record->scratch, span.bytes, span.length);
    return buffer_get_text(&record->scratch);
}

const char *record_serialize_text(TaggedRecord *record, int tag, const char *text) {
    text = record_serialize_next_text(record, tag, text);
    return text ? text : "";
}

void record_serialize_chars(TaggedRecord *record, int tag, char *chars, size_t size) {
    const char *text = record_serialize_text(record, tag, chars);
    if (record_is_reading(record) && record_check(record, strlen(text) < size))
        memcpy(chars, text, strlen(text) + 1);
}

bool record_enter(TaggedRecord *record, int tag, bool is_present) {
    return begin_field(record, tag, WIRE_RECORD, is_present);
}

void record_leave(TaggedRecord *record) {
    if (record->out)
        write_varint(record, 0);
    else
        skip_field(record, WIRE_RECORD);
}

// Returns the number of leading codes that equal `codes[0]`. `count` is at least 1.
static size_t count_leading_run(const uint8_t *codes, size_t count) {
    uint64_t word = 0, repeated_code = codes[0] * UINT64_C(0x0101010101010101);
    size_t length = 0;
    for (; length + sizeof word <= count; length += sizeof word) {
        memcpy(&word, codes + length, sizeof word);
        if (word != repeated_code)
            return length + (size_t)__builtin_ctzll(le64toh(word) ^ repeated_code) / 8;
    }
    while (length < count && codes[length] == codes[0])
        length++;
    return length;
}

static ByteSpan encode_runs(const uint8_t *codes, size_t count, Buffer *scratch) {
    static constexpr size_t MAX_REPEATS = RLE_REPEAT_LAST - RLE_REPEAT_FIRST + 1;
    uint8_t *encoded = (uint8_t *)buffer_reserve(scratch, count + 1);
    size_t length = 0;
    for (size_t i = 0; i < count;) {
        assert(codes[i] < RLE_REPEAT_FIRST);
        encoded[length++] = codes[i];
        size_t repeat_count = count_leading_run(codes + i, count - i) - 1;
        i += 1 + repeat_count;
        for (; repeat_count > MAX_REPEATS; repeat_count -= MAX_REPEATS)
            encoded[length++] = RLE_REPEAT_LAST;
        encoded[length] = (uint8_t)(RLE_REPEAT_FIRST + repeat_count - 1);
        length += repeat_count > 0;
    }
    return (ByteSpan){encoded, length};
}

static bool decode_runs(ByteSpan encoded, uint8_t *codes, size_t count) {
    size_t decoded_count = 0;
    uint8_t code = 0;
    for (size_t i = 0; i < encoded.length; i++) {
        size_t run_length = 1;
        if (encoded.bytes[i] < RLE_REPEAT_FIRST)
            code = encoded.bytes[i];
        else
            run_length += (size_t)encoded.bytes[i] - RLE_REPEAT_FIRST;
        if (run_length > count - decoded_count)
            return false;
        memset(codes + decoded_count, code, run_length);
        decoded_count += run_length;
    }
    return decoded_count == count;
}

static bool is_all_zero(const uint8_t *codes, size_t count) {
    return count == 0 || (codes[0] == 0 && memcmp(codes, codes + 1, count - 1) == 0);
}

void record_serialize_codes(TaggedRecord *record, int tag, uint8_t *codes, size_t count) {
    if (record->out) {
        if (!is_all_zero(codes, count))
            record_serialize_bytes(record, tag, encode_runs(codes, count, &record->scratch));
        return;
    }
    memset(codes, 0, count);
    ByteSpan encoded = record_serialize_bytes(record, tag, (ByteSpan){});
    record_check(record, encoded.length == 0 || decode_runs(encoded, codes, count));
}
