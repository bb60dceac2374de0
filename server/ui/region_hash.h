// Most frames change only part of the map. Every other region of the screen has a hash of all its
// inputs. While that hash is unchanged, the region is neither redrawn nor diffed.
#pragma once

#include "terminal/screen_buffer.h"
#include "ui/message_formatter.h"
#include "ui/message_log.h"
#include "view/view_query.h"

// A zero-initialized one matches no hash.
typedef struct {
    uint64_t settings; // of the settings that affect every region
    uint64_t status, visible_list, log;
    uint64_t separator; // the line above the log
    uint64_t map; // of the viewport; inside it, only live and newly explored cells are redrawn
    Bounds live_bounds;
    int64_t map_change_count;
    int visible_list_top; // the row at which the panel's second region starts
} RegionHashes;

// Stores `new_hash` in `*stored_hash`, and returns whether the region is unchanged. The low bit is
// always set, so that 0 matches nothing.
[[nodiscard]] static inline bool region_hash_check_and_store(uint64_t *stored_hash,
                                                             uint64_t new_hash) {
    bool is_unchanged = *stored_hash == (new_hash | 1);
    *stored_hash = new_hash | 1;
    return is_unchanged;
}

uint64_t region_hash_compute_settings(const MessageFormatter *formatter, const ScreenBuffer *screen,
                                      bool is_cacheable);
uint64_t region_hash_compute_map(const View *view, Point origin);
uint64_t region_hash_compute_status(const View *view, const char *spectator_names);
// `row_count` is the height available to the list.
uint64_t region_hash_compute_visible_list(const View *view, const VisibleTypes *types,
                                          int row_count);
uint64_t region_hash_compute_log(const View *view, const MessageLog *message_log,
                                 const char *danger, bool is_spectating);
uint64_t region_hash_compute_separator(const char *notice, TextAttributes attributes);
