"""The version checks of the scripts and of CMake, and rebuilds of embedded files."""

import os
import shutil
import subprocess

import pytest

from harness import ROOT

SUPPORTED_VERSIONS = {"cc": "cc (crosstool-NG 1.28.0) 16.1.0", "cmake": "cmake version 4.4.0",
                      "node": "v26.0.0", "npm": "11.0.0"}
# These only record that they were called.
INSTALLERS = {"apt-get": "", "dpkg-query": "", "sudo": ""}


def run_command(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=120,
                          **options)


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.fixture
def run_with_mock_tools(tmp_path):
    """Runs a command with only mock tools on PATH, and asserts that it asked only for versions.

    `versions` overrides SUPPORTED_VERSIONS; a value of None removes the tool.
    """
    def run(*command, versions, environment=None):
        call_log = tmp_path / "calls.log"
        for name in "dirname", "nproc":
            (tmp_path / name).symlink_to(shutil.which(name))
        for name, version in (SUPPORTED_VERSIONS | INSTALLERS | versions).items():
            if version is not None:
                write_script(tmp_path / name, f'echo "$*" >>"{call_log}"; echo "{version}"')
        result = run_command(*command, env={"PATH": tmp_path, **(environment or {})})
        assert set(call_log.read_text().splitlines()) == {"--version"}
        return result

    return run


@pytest.mark.parametrize("versions, expected", [
    ({"cc": "cc (Debian 12.2.0-14+deb12u1) 12.2.0"},
     "GCC 16 or later, but {}/cc is version 12.2.0"),
    ({"cc": "cc (Vendor 24.04) 15.9.0"}, "GCC 16 or later, but {}/cc is version 15.9.0"),
    ({"cc": "Debian clang version 14.0.6"}, "Clang 22 or later, but {}/cc is version 14.0.6"),
    ({"cc": None}, "GCC 16 or later, but 'gcc' is not on PATH"),
    ({"cmake": "cmake version 3.25.1"}, "CMake 4.4 or later, but {}/cmake is version 3.25.1"),
    ({"cmake": "cmake version 4.3.9"}, "CMake 4.4 or later, but {}/cmake is version 4.3.9"),
    ({"cmake": "unknown"}, "CMake 4.4 or later, but 'cmake --version' reports no version"),
    ({"cmake": None}, "CMake 4.4 or later, but 'cmake' is not on PATH"),
    ({"node": "v18.19.0"}, "Node.js 26 or later, but {}/node is version 18.19.0"),
    ({"node": None}, "Node.js 26 or later, but 'node' is not on PATH"),
    ({"npm": None}, "npm, which Node.js includes, but 'npm' is not on PATH"),
])
def test_run_script_reports_unsupported_tool(run_with_mock_tools, tmp_path, versions, expected):
    result = run_with_mock_tools(ROOT / "scripts/run", versions=versions)
    assert result.returncode == 1
    assert result.stderr.splitlines()[:-1] == [f"gloam requires {expected.format(tmp_path)}."]


@pytest.mark.parametrize("script, expected_tools", [
    *((f"scripts/{name}", ["GCC", "CMake", "Node.js"]) for name in
      ("run", "test", "package", "bench", "soak", "test-crash-recovery", "test-client-isolation")),
    ("scripts/simulate", ["GCC", "CMake"]), ("scripts/test-tsan", ["GCC", "CMake"]),
    ("scripts/fuzz", ["CMake"]), ("clients/web/lint", ["Node.js"]),
])
def test_script_reports_every_old_tool_that_it_uses(run_with_mock_tools, script, expected_tools):
    result = run_with_mock_tools(ROOT / script, versions=dict.fromkeys(SUPPORTED_VERSIONS, "1.0"))
    assert result.returncode == 1
    assert [line.split()[2] for line in result.stderr.splitlines()[:-1]] == expected_tools


@pytest.mark.parametrize("versions, environment", [
    ({}, {}),
    ({"cmake": "cmake version 4.10.1", "node": "v100.0.0"}, {}),
    ({"cmake": "cmake version 5.0.0-rc1"}, {}),
    ({"cc": "Debian clang version 22.1.0 (1~deb12u1)"}, {}),
    ({"cc": None, "gcc": "gcc (GCC) 16.2.0"}, {}),
    ({"cc": "cc (GCC) 12.2.0", "gcc-16": "gcc-16 (GCC) 16.2.0"}, {"CC": "gcc-16"}),
])
def test_version_check_accepts_supported_tools(run_with_mock_tools, versions, environment):
    script = 'set -euo pipefail; source "$0"; require_tools compiler cmake node'
    result = run_with_mock_tools("/bin/bash", "-c", script, ROOT / "scripts/lib.sh",
                                 versions=versions, environment=environment)
    assert (result.returncode, result.stderr) == (0, "")


def test_cmake_rejects_old_gcc(tmp_path):
    write_script(tmp_path / "old-gcc", 'exec gcc -U__GNUC__ -D__GNUC__=15 "$@"')
    result = run_command("cmake", "-S", ROOT, "-B", tmp_path / "build", "-G", "Ninja",
                         f"-DCMAKE_C_COMPILER={tmp_path}/old-gcc")
    message = " ".join(result.stderr.split())
    assert result.returncode != 0
    assert "requires GCC 16 or Clang 22 or later" in message and "is GNU 15." in message


@pytest.mark.parametrize("compiler", ["gcc", "clang-22"])
def test_edit_of_embedded_file_is_rebuilt_under_ccache(tmp_path, compiler):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 4.4)
        project(embed_test C)
        set(CMAKE_C_STANDARD 23)
        include("{ROOT}/cmake/embed.cmake")
        add_executable(print_file main.c)
        target_include_directories(print_file PRIVATE "{ROOT}/common")
        gloam_embed(print_file files "{tmp_path}" "{tmp_path}/data.bin")
        """)
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        #include "base/embedded_file.h"
        static_assert(__STDC_VERSION__ >= 202311L);
        extern const EmbeddedFile files[];
        int main() { fwrite(files->bytes, 1, files->length + 1, stdout); }
        """)
    environment = {**os.environ, "CC": compiler, "CMAKE_C_COMPILER_LAUNCHER": "ccache",
                   "CCACHE_DIR": tmp_path / "ccache"}
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja"], cwd=tmp_path, env=environment,
                   check=True)
    for content in b"first", b"other", bytes(range(256)), b"":
        (tmp_path / "data.bin").write_bytes(content)
        subprocess.run(["cmake", "--build", "build"], cwd=tmp_path, env=environment, check=True)
        assert subprocess.check_output(tmp_path / "build/print_file") == content + b"\0"
