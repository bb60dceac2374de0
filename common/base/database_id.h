// How a gloam database is recognised, by the server and by programs that do not link SQLite.
#pragma once

#include <stdint.h>

#define DATABASE_DEFAULT_NAME "gloam.db"

// SQLite's PRAGMA application_id.
static constexpr uint32_t DATABASE_APPLICATION_ID = 0x476c6f6d; // "Glom"
