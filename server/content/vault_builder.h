// Derives the outline and the entrances of a vault from its grid.
#pragma once

#include "content/level_draft.h"

// The result takes ownership of `draft->template`. Adds a fault if the vault has no entrance.
[[nodiscard]] Vault vault_builder_build(LoadContext *context, const LevelDraft *draft);
