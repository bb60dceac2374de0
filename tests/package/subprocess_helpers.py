"""Runs the commands of the package tests."""

import subprocess

COMMAND_TIMEOUT_SECONDS = 300


def run_command(*command, **options):
    """Returns the combined stdout and stderr of `command`, and asserts that it exits with 0."""
    result = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=COMMAND_TIMEOUT_SECONDS,
        **options,
    )
    assert result.returncode == 0, result.stdout
    return result.stdout
