// Parses the lines that identify a level or a vault.
#pragma once

#include "content/level_draft.h"

// Each fills a `draft` that was just opened.
void level_header_parse_level(LoadContext *context, LevelDraft *draft, const Directive *directive);
void level_header_parse_vault(LoadContext *context, LevelDraft *draft, const Directive *directive);
// Parses the line id|ID.
void level_header_parse_id(LoadContext *context, LevelDraft *draft, const Directive *directive);
// Adds a fault and returns false if an earlier level or vault has the key or the id of `draft`.
[[nodiscard]] bool level_header_check_unique(LoadContext *context, const LevelDraft *draft);
