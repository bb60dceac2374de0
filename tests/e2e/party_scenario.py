"""Setup for tests of parties: a world whose fights have no randomness, and forming a party."""

from pathlib import Path

from scenario import write_world

# Every attack hits, and a hero's does 1 damage to an alert monster.
RECORDS = """\
[class.tester]
name = tester
health = 200
accuracy = 100
light = 12
kit = stick, 3 pebble
[item.stick]
name = stick
glyph = )
slot = weapon
damage = 1
[item.pebble]
name = pebble
glyph = *
heal = 1
[monster.ogre]
name = ogre
glyph = o
health = {monster_health}
accuracy = 100
melee.damage = {monster_damage}
experience = 20
traits = rooted
"""


def write_party_world(directory: Path, levels: str, monster_health: int = 100,
                      monster_damage: int = 1) -> Path:
    records = RECORDS.format(monster_health=monster_health, monster_damage=monster_damage)
    return write_world(directory, records, levels)


def form_party(players: dict) -> None:
    """`players` maps names to clients that have run_command(). The first invites the others."""
    (inviter_name, inviter), *invitees = players.items()
    for name, invitee in invitees:
        inviter.run_command(f"invite {name}", f"You invite {name}")
        invitee.run_command(f"accept {inviter_name}", f"You join {inviter_name}'s party")
