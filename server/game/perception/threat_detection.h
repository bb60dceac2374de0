// Detects threats that have newly come into a hero's view.
#pragma once

#include "game/perception/perception_query.h"

// Something that only a distant party member sees must not interrupt the hero.
bool threat_is_in_interrupt_range(const Hero *hero, Point cell);
// Returns a threat that has come into view since the previous call for `hero`, or null.
[[nodiscard]] const Creature *threat_detect_new(Game *game, Hero *hero);
// Such a monster stops no auto-action. An unidentified shape does not show that it is fleeing.
bool threat_is_visibly_fleeing(const PerceptionIterator *perceived);
