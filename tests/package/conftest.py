"""Fixtures that install gloam in temporary directories. They change no system file or service."""

import shutil

import pytest

pytest.register_assert_rewrite("harness")

from harness import BUILD, ROOT  # noqa: E402
from subprocess_helpers import run_command  # noqa: E402


@pytest.fixture(scope="session")
def deb_file(tmp_path_factory):
    directory = tmp_path_factory.mktemp("deb")
    run_command("cpack", "-B", directory, cwd=BUILD)
    (package,) = directory.glob("*.deb")
    return package


@pytest.fixture(scope="session")
def package_root(deb_file, tmp_path_factory):
    """The directory into which the package is extracted."""
    root = tmp_path_factory.mktemp("root")
    run_command("dpkg-deb", "--raw-extract", deb_file, root)
    return root


@pytest.fixture(scope="session")
def clone_prefix(tmp_path_factory):
    """The install prefix of a build from a clone of the working tree. The clone is deleted."""
    directory = tmp_path_factory.mktemp("clone")
    origin, clone, prefix = directory / "origin", directory / "clone", directory / "prefix"
    git = ["git", "--git-dir", origin, "--work-tree", ROOT]
    run_command("git", "init", "--bare", origin)
    run_command(*git, "add", "--all", cwd=ROOT)
    run_command(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m.")
    run_command("git", "clone", origin.as_uri(), clone)
    # Unoptimised, for speed. This also tests a build with every optional transport disabled.
    run_command("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                "-DGLOAM_WERROR=ON", cwd=clone)
    run_command("cmake", "--build", "build", cwd=clone)
    run_command("cmake", "--install", "build", "--prefix", prefix, cwd=clone)
    shutil.rmtree(clone)
    return prefix
