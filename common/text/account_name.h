// Validation and folding of account names.
#pragma once

#include "base/buffer.h"

static constexpr int ACCOUNT_NAME_SIZE = 64; // bytes, including the NUL

// Returns whether `input` is a valid name. If so, writes its display form to `name` and its
// case-folded form to `folded_name`.
[[nodiscard]] bool account_name_validate(const char *input, char name[ACCOUNT_NAME_SIZE],
                                         char folded_name[ACCOUNT_NAME_SIZE]);
// Appends `text` with each typographic apostrophe replaced by the ASCII one.
void account_name_normalize_apostrophes(Buffer *out, const char *text);
