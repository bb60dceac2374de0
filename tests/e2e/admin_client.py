"""Runs gloamctl in a server's working directory."""

import json
import subprocess
from typing import Any

from harness import BUILD, TIMEOUT_SECONDS, Server


def run_gloamctl(server: Server, *arguments: object,
                 stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(BUILD / "gloamctl"), *map(str, arguments)], cwd=server.directory,
                          input=stdin, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)


def run_admin_command(server: Server, *arguments: object, stdin: str = "") -> Any:
    """Asserts that the command succeeds, and returns its parsed JSON response."""
    result = run_gloamctl(server, "--json", *arguments, stdin=stdin)
    assert result.returncode == 0, result.stdout + result.stderr + server.log
    return json.loads(result.stdout)


def get_admin_error(server: Server, *arguments: object, stdin: str = "") -> str:
    """Asserts that the command fails with no stdout, and returns its stderr."""
    result = run_gloamctl(server, *arguments, stdin=stdin)
    assert result.returncode != 0 and not result.stdout, result.stdout
    return result.stderr
