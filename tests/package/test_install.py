"""The files that the Debian package and `cmake --install` install."""

import json
import os
import re
import shutil
from contextlib import closing

import pytest

import harness
from documents import find_dead_links
from harness import Server, TerminalClient
from subprocess_helpers import run_command

PROGRAMS = ["gloamd", "gloamctl", "gloam", "gloam-bots"]


def assert_serves_builtin_world(prefix, config_file, directory, monkeypatch):
    monkeypatch.setattr(harness, "BUILD", prefix / "bin")
    server = Server(directory, "--config", config_file, world=None).start()
    try:
        with closing(TerminalClient(prefix / "bin/gloam", "127.0.0.1", server.port)) as player:
            player.sign_up("Ann").wait_for_text("Wickhollow")
    finally:
        server.stop()


def test_package_serves_builtin_world(package_root, tmp_path, monkeypatch):
    config_file = package_root / "etc/gloam/gloam.conf"
    assert_serves_builtin_world(package_root / "usr", config_file, tmp_path, monkeypatch)


def test_install_from_clone_serves_builtin_world(clone_prefix, tmp_path, monkeypatch):
    config_file = clone_prefix / "etc/gloam/gloam.conf"
    assert_serves_builtin_world(clone_prefix, config_file, tmp_path, monkeypatch)
    unit = (clone_prefix / "lib/systemd/system/gloam.service").read_text()
    assert f'ExecStart="{clone_prefix}/bin/gloamd" --config "{config_file}"' in unit


def test_reinstall_keeps_config_file(tmp_path):
    config_file = tmp_path / "etc/gloam/gloam.conf"
    config_file.parent.mkdir(parents=True)
    config_file.write_text("name = Mine\n")
    run_command("cmake", "--install", harness.BUILD, "--prefix", tmp_path)
    assert config_file.read_text() == "name = Mine\n"


def test_package_has_dependencies_conffiles_and_standard_modes(deb_file, package_root):
    depends_field = run_command("dpkg-deb", "--field", deb_file, "Depends")
    packages = {dependency.split()[0] for dependency in depends_field.split(",")}
    assert {"libc6", "libuv1", "libsqlite3-0", "libssh-4", "libwebsockets-evlib-uv"} <= packages
    assert (package_root / "DEBIAN/conffiles").read_text() == "/etc/gloam/gloam.conf\n"
    for entry in run_command("dpkg-deb", "--contents", deb_file).splitlines():
        assert re.match(r"(.rwxr-xr-x|-rw-r--r--) root/root ", entry)


def test_lintian_reports_no_error_or_missing_hardening(deb_file):
    report = run_command("lintian", "--fail-on", "error", "--display-info", deb_file)
    assert "hardening-" not in report


@pytest.mark.parametrize("program", PROGRAMS)
def test_program_has_a_stack_protector(package_root, program):
    assert "__stack_chk_fail" in run_command("nm", "--dynamic", package_root / "usr/bin" / program)


def test_copyright_file_lists_every_built_in_package(package_root):
    notices = (package_root / "usr/share/doc/gloam/copyright").read_text()
    lock = json.loads((harness.ROOT / "clients/web/package-lock.json").read_text())
    for path, package in lock["packages"].items():
        if path and not package.get("dev"):
            assert f"== {path.removeprefix('node_modules/')} {package['version']} ==" in notices
    assert "xterm.js authors" in notices and "Microsoft Corporation" in notices


def test_every_link_in_the_installed_docs_resolves(package_root):
    directory = package_root / "usr/share/doc/gloam"
    assert (directory / "hosting.md").exists()
    assert [(page.name, link) for page in directory.glob("**/*.md")
            for link in find_dead_links(page, directory)] == []


@pytest.mark.parametrize("program", PROGRAMS)
def test_man_page_contains_help_text(package_root, program):
    page = run_command(
        *["man", "--warnings", "--no-hyphenation", "--no-justification", "--local-file"],
        package_root / f"usr/share/man/man6/{program}.6.gz",
        env={**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"},
    )
    assert "troff:" not in page and "@" not in page
    _, help_text = run_command(package_root / "usr/bin" / program, "--help").split("\n", 1)
    assert " ".join(help_text.split()) in " ".join(page.split())
    assert run_command(package_root / "usr/bin" / program, "--version").startswith(f"{program} ")


def test_systemd_unit_is_valid_and_sandboxed(clone_prefix):
    unit = clone_prefix / "lib/systemd/system/gloam.service"
    assert "gloam.service" not in run_command("systemd-analyze", "verify", "--man=no", unit)
    run_command("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)


def test_postinst_creates_system_user(package_root, tmp_path):
    if os.geteuid():
        pytest.skip("systemd-sysusers requires root to set file ownership")
    shutil.copytree(package_root / "usr/lib", tmp_path / "usr/lib")
    (tmp_path / "etc").mkdir()
    run_command(package_root / "DEBIAN/postinst", "configure",
                env={**os.environ, "DPKG_ROOT": tmp_path})
    assert re.search(r"^gloam:.*:/var/lib/gloam:", (tmp_path / "etc/passwd").read_text(), re.M)
