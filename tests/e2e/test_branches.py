"""Playing on a side branch of generated levels."""

from admin_client import run_admin_command
from scenario import LineModeClient, write_world

RECORDS = """\
[class.clerk]
name = clerk
health = 50
light = 6
[region.mine]
name = The Mine
depths = 2
generator = rooms
[region.crypt]
name = The Crypt
branch = crypt
depths = 2-3
generator = fortress
"""
LEVEL = "level|1|The Porch\n#>@x#\nlegend|x|tile|stairs_down\nlegend|x|stairs|crypt.2\n"


def test_hero_stays_on_branch_across_reload_and_restart(start_server, tmp_path):
    server = start_server("--world", write_world(tmp_path, RECORDS, LEVEL), world=None)
    with LineModeClient(server, "Ann") as ann:
        ann.run_command("east\rdown", "You are in: The Crypt")
        run_admin_command(server, "reload")
        assert "The Crypt, depth 2" in ann.read_page("look")
    server.stop()
    server.start()
    with LineModeClient(server, "Ann") as ann:
        assert "The Crypt, depth 2" in ann.read_page("look")
        ann.run_command("up", "You are in: The Porch")
        ann.run_command("down", "You are in: The Crypt")
        ann.run_command("up\rwest\rwest\rdown", "You are in: The Mine")
