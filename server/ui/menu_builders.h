// Builds menus from a View. Each menu_build_*() replaces the contents of `menu`. With
// `is_line_mode`, footers name typed commands instead of keys.
#pragma once

#include "ui/menu_model.h"
#include "ui/message_formatter.h"
#include "ui/message_log.h"
#include "view/view.h"

// A choice in the inventory menu, which lists carried stacks, then equipped items, then gold.
typedef struct {
    ItemStack stack; // its `item` is null if there is no such choice
    bool is_equipped;
} InventoryChoice;

InventoryChoice menu_get_inventory_choice(const View *view, int choice_index);
// Maps a choice of the skills menu to an index in View.skills, or to -1 if there is no such choice.
// The menu lists usable skills first, so that one digit selects them.
int menu_get_skill_index(const View *view, int choice_index);

void menu_build_inventory(MenuModel *menu, MessageFormatter *formatter, const View *view,
                          bool is_line_mode);
void menu_build_skills(MenuModel *menu, MessageFormatter *formatter, const View *view,
                       bool is_line_mode);
bool menu_is_shop_dialogue(const View *view);
// A shopkeeper's speech is not a row, since a long list would scroll it off the screen. It follows
// the title, or with `is_line_mode` the caller prints it.
void menu_build_dialogue(MenuModel *menu, MessageFormatter *formatter, const View *view,
                         bool is_line_mode);
// Lists the visible heroes as choices.
void menu_build_recipients(MenuModel *menu, MessageFormatter *formatter, const View *view,
                           const ItemDefinition *item);
const VisibleCreature *menu_get_recipient(const View *view, int choice_index);
void menu_build_party(MenuModel *menu, MessageFormatter *formatter, const View *view);
void menu_build_journal(MenuModel *menu, MessageFormatter *formatter, const View *view);
void menu_build_hero_sheet(MenuModel *menu, MessageFormatter *formatter, const View *view);
void menu_build_message_log(MenuModel *menu, MessageFormatter *formatter,
                            const MessageLog *message_log);
// `ranking` counts from 1, and is 0 in an unranked list.
void menu_add_leaderboard_entry(MenuModel *menu, MessageFormatter *formatter,
                                const LeaderboardEntry *entry, int ranking);
// The text of `entry`, with its repeat count if that is over 1.
const char *menu_format_log_entry(MessageFormatter *formatter, const MessageLogEntry *entry);
