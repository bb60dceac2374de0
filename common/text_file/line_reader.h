// Decodes a settings, record or level file into lines. Accepts UTF-8 with or without a byte order
// mark, and LF, CR LF or CR line endings.
#pragma once

#include "base/vec.h"
#include "text_file/diagnostics.h"

// A file that exceeds either limit is an error.
static constexpr size_t TEXT_FILE_MAX_BYTES = 8 << 20;
static constexpr size_t TEXT_FILE_MAX_LINE_BYTES = 4000;

// The only white space that a decoded line contains.
static constexpr char TEXT_FILE_BLANKS[] = " \t";

typedef struct {
    char *text; // trimmed, not empty, in NFC; owned by the file, and parsers may modify it
    int number;
    int indent;           // leading blanks, where a tab counts as one
    int indent_tab_count; // how many of those are tabs
} TextLine;

// The caller sets the first three members, which must outlive the file.
typedef struct {
    const char *path;
    Diagnostics *errors;
    Diagnostics *warnings; // for ambiguous lines, saying how each was read
    VEC(TextLine) lines;   // without blank lines
} TextFile;

// Each fills `file->lines`, or adds exactly one error and leaves them empty.
void text_file_read(TextFile *file);
void text_file_decode(TextFile *file, const char *bytes, size_t length);
void text_file_free(TextFile *file);

// Removes the blanks at both ends of `text` in place, and returns its new start.
char *text_file_trim(char *text);
