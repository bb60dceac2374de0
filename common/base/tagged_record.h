// The serialization format of stored records. Each record_serialize_*() call writes or reads one
// field, depending on how the TaggedRecord was opened, so a single function defines both the
// encoder and the decoder of a type.
//
// A record is a sequence of fields and an end marker (a zero byte). A field starts with the varint
// key `tag << 2 | type`. Its value is a zigzag varint, a length-prefixed byte string, or a nested
// record. Tags ascend, and repeat for a list. Zero and empty values are omitted. A reader skips
// unknown tags, so a release may add fields; it must never reuse a tag.
#pragma once

#include <stdint.h>

#include "base/buffer.h"

typedef struct {
    Buffer *out; // null when reading
    const uint8_t *cursor, *end;
    bool is_corrupt; // sticky; once set, every field reads as absent
    Buffer scratch;  // the last string read, or run-length encoder output
} TaggedRecord;

typedef struct {
    const uint8_t *bytes;
    size_t length;
} ByteSpan;

// Clears `out` and writes the record to it.
[[nodiscard]] TaggedRecord record_open_writer(Buffer *out);
[[nodiscard]] TaggedRecord record_open_reader(ByteSpan span);
// Valid until `buffer` changes.
[[nodiscard]] TaggedRecord record_open_buffer_reader(Buffer *buffer);
// Must end every use of a TaggedRecord. Returns false if the input was corrupt.
bool record_finish(TaggedRecord *record);

static inline bool record_is_reading(const TaggedRecord *record) {
    return !record->out;
}

// Marks `record` as corrupt unless `is_valid`. Returns false if it is now corrupt.
bool record_check(TaggedRecord *record, bool is_valid);

// Reading clamps `value` to [low, high], so that no stored number can overflow game arithmetic.
void record_serialize_int(TaggedRecord *record, int tag, int *value, int low, int high);
void record_serialize_i64(TaggedRecord *record, int tag, int64_t *value);
void record_serialize_u64(TaggedRecord *record, int tag, uint64_t *value);
void record_serialize_bool(TaggedRecord *record, int tag, bool *value);
// A stored string that does not fit in `size` bytes, with its NUL, makes the record corrupt.
void record_serialize_chars(TaggedRecord *record, int tag, char *chars, size_t size);

// Reading replaces the contents of `buffer`.
void record_serialize_buffer(TaggedRecord *record, int tag, Buffer *buffer);
// As record_serialize_int(), for a field of enum or narrow integer type, in [0, maximum].
#define RECORD_SERIALIZE_ENUM(record, tag, field, maximum)                                         \
    do {                                                                                           \
        int value_ = (int)*(field);                                                                \
        record_serialize_int((record), (tag), &value_, 0, (maximum));                              \
        *(field) = (typeof(*(field)))value_;                                                       \
    } while (0)

// These return the value written or read. A string that was read is valid until the next read.
ByteSpan record_serialize_bytes(TaggedRecord *record, int tag, ByteSpan span);
const char *record_serialize_text(TaggedRecord *record, int tag, const char *text);
// One element of a string list. Reading returns null after the last; writing null does nothing.
const char *record_serialize_next_text(TaggedRecord *record, int tag, const char *text);

// Opens a nested record: writes one if `is_present`, or finds the next with `tag`. If it returns
// true, the caller serializes the fields and calls record_leave(). For a list of any length:
//     for (int i = 0; record_enter(record, tag, i < count); i++) { ...; record_leave(record); }
bool record_enter(TaggedRecord *record, int tag, bool is_present);
void record_leave(TaggedRecord *record);
// A nested record whose fields `serialize(record, value)` defines. If absent, `value` is unchanged.
#define RECORD_SERIALIZE_NESTED(record, tag, serialize, value)                                     \
    do {                                                                                           \
        if (record_enter((record), (tag), true)) {                                                 \
            (serialize)((record), (value));                                                        \
            record_leave(record);                                                                  \
        }                                                                                          \
    } while (0)

// Run-length encodes `count` codes, each below 128. They read as zero if the field is absent.
void record_serialize_codes(TaggedRecord *record, int tag, uint8_t *codes, size_t count);
