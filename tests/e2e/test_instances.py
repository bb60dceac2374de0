"""Level instances across a crash, a reload and a restart."""

from contextlib import ExitStack

import pytest

from admin_client import run_admin_command
from harness import wait_until
from scenario import (CROWD_OPTIONS, LineModeClient, connect_crowd, create_crowd_accounts,
                      write_world)

RECORDS = """\
[class.clerk]
name = clerk
health = 50
accuracy = 100
[monster.mole]
name = mole
glyph = m
health = 1
melee.damage = 1
traits = rooted
gold = 7
"""
VAULT_LEVEL = f"""\
level|1|The Vault
#@1m{"." * 90}#
option|daylit
legend|1|gold|25|0
end
"""


@pytest.mark.parametrize("interruption", ["kill", "reload", "restart"])
def test_instance_keeps_its_state(start_server, tmp_path, interruption):
    world = write_world(tmp_path, RECORDS, VAULT_LEVEL)
    create_crowd_accounts(tmp_path, world)
    server = start_server("--world", world, *CROWD_OPTIONS, world=None)
    with ExitStack() as connections:
        connections.enter_context(connect_crowd(server))
        ann = connections.enter_context(LineModeClient(server, "Ann"))
        ann.run_command("east", "You pick up 25 gold")
        ann.run_command("east", "You kill the mole")
        assert "gold ($), 2 east" in ann.read_page("west")
        connections.enter_context(LineModeClient(server, "Bob"))
        assert "Bot" not in ann.read_page("look")

        if interruption == "kill":
            wait_until(lambda: run_admin_command(server, "status")["commit_age_seconds"] == 0,
                       lambda: server.log)
            server.kill()
            ann = connections.enter_context(LineModeClient(server.start(), "Ann"))
        else:
            run_admin_command(server, interruption)
        view = ann.read_page("look")
        assert "mole" not in view and "Bot" not in view
        ann.send("east 2\r")
        assert ann.expect(rb"You pick up (\d+) gold")[1] == b"7"
