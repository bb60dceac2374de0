"""Generates certificates and SSH keys, and ssh commands that ignore the user's configuration."""

import subprocess
from pathlib import Path


def make_certificate(stem: Path,
                     subject_alt_names: str = "DNS:localhost,IP:127.0.0.1") -> tuple[Path, Path]:
    certificate, key = stem.with_suffix(".crt"), stem.with_suffix(".key")
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
         "-nodes", "-days", "2", "-subj", f"/CN={stem.name}",
         "-addext", f"subjectAltName={subject_alt_names}", "-out", certificate, "-keyout", key],
        check=True, capture_output=True)
    return certificate, key


def make_ssh_key(path: Path, key_type: str = "ed25519") -> Path:
    subprocess.run(["ssh-keygen", "-q", "-t", key_type, "-N", "", "-C", "", "-f", path], check=True)
    return path


def make_ssh_command(port: int, user: str, *options: str, key: Path | None = None) -> list[str]:
    settings = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR",
                "IdentityAgent=none", "IdentitiesOnly=yes", f"IdentityFile={key or 'none'}"]
    return ["ssh", "-F", "none", *(f"-o{setting}" for setting in settings), *options,
            "-p", str(port), f"{user}@127.0.0.1"]
