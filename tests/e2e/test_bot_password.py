"""gloam-bots reports why the server rejects its password at sign-up."""

import pytest

from harness import run_program


@pytest.mark.parametrize("password, reason", [
    ("1234567", "A password needs 8 characters or more."),
    ("", "A password cannot be empty."),
    ("x" * 257, "A password may be 256 bytes at most."),
], ids=["short", "empty", "long"])
def test_rejected_password_is_reported_with_reason(start_server, password, reason):
    result = run_program("gloam-bots", "--bots", 1, "--password", password, "127.0.0.1",
                         start_server().port)
    assert result.returncode == 1
    assert result.stderr.endswith(f"the server rejected --password: {reason}\n")
