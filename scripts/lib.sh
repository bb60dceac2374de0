# shellcheck shell=bash
# Functions shared by the scripts.

root_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Unlike -G, this lets an existing build directory keep its generator.
export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# read_version COMMAND...: prints the version number in the first line of `COMMAND --version`.
read_version() {
    local output number='([0-9]+(\.[0-9]+)+)'
    output=$("$@" --version 2>/dev/null) || return
    output=${output%%$'\n'*}
    # GCC's version follows a vendor string in parentheses, which may contain another number.
    [[ $output =~ \)\ $number || $output =~ $number ]] && echo "${BASH_REMATCH[1]}"
}

# check_version TOOL_NAME MAJOR[.MINOR] COMMAND...: fails with a message if COMMAND is missing or
# older than that version.
check_version() {
    local requirement="gloam requires $1 $2 or later" path version
    local major minor minimum_major minimum_minor
    if ! path=$(command -v "$3"); then
        echo "$requirement, but '$3' is not on PATH." >&2
        return 1
    fi
    if ! version=$(read_version "${@:3}"); then
        echo "$requirement, but '${*:3} --version' reports no version." >&2
        return 1
    fi
    IFS=. read -r major minor _ <<<"$version"
    IFS=. read -r minimum_major minimum_minor <<<"$2"
    if ((major < minimum_major || (major == minimum_major && minor < ${minimum_minor:-0}))); then
        echo "$requirement, but $path is version $version." >&2
        return 1
    fi
}

# Checks the compiler that CMake selects: $CC, or else cc, or else gcc.
check_compiler() {
    local compiler
    read -ra compiler <<<"${CC:-$(command -v cc || echo gcc)}"
    if [[ $("${compiler[@]}" --version 2>/dev/null) == *"clang version"* ]]; then
        check_version Clang 22 "${compiler[@]}"
    else
        check_version GCC 16 "${compiler[@]}"
    fi
}

check_cmake() {
    check_version CMake 4.4 cmake
}

check_node() {
    check_version Node.js 26 node || return
    if ! command -v npm >/dev/null; then
        echo "gloam requires npm, which Node.js includes, but 'npm' is not on PATH." >&2
        return 1
    fi
}

# require_tools compiler|cmake|node...: reports each tool that is missing or too old, and exits if
# there is one.
require_tools() {
    local tool status=0
    for tool; do
        "check_$tool" || status=1
    done
    ((status == 0)) && return
    echo "Install the required versions first on PATH; CC selects another compiler." \
        "Debian 12's gcc, cmake and nodejs packages are too old." >&2
    exit 1
}

# require_count VALUE USAGE: exits with the usage line unless VALUE is from 1 to 9,999.
require_count() {
    if [[ ! $1 =~ ^[1-9][0-9]{0,3}$ ]]; then
        echo "Usage: $2" >&2
        exit 2
    fi
}

is_installed() {
    command -v "$1" >/dev/null ||
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# install_packages run|package|test: installs the missing packages of that group in packages.txt.
install_packages() {
    local package group missing_packages=() sudo_prefix=()
    while read -r package group; do
        [[ -z $package || $package == '#'* ]] && continue
        [[ $group && $group != "$1" && $1 != test ]] && continue
        is_installed "$package" || missing_packages+=("$package")
    done <"$root_directory/scripts/packages.txt"
    ((${#missing_packages[@]})) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "apt-get is not on PATH; assuming that these are installed: ${missing_packages[*]}"
        return
    fi
    echo "Installing ${missing_packages[*]}"
    ((EUID == 0)) || sudo_prefix=(sudo)
    "${sudo_prefix[@]}" apt-get update -qq
    "${sudo_prefix[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing_packages[@]}"
}

# configure_preset PRESET: see CMakePresets.json.
configure_preset() {
    cmake -S "$root_directory" --preset "$1" --log-level=WARNING
}

# build_preset PRESET: configures, then builds.
build_preset() {
    configure_preset "$1"
    (cd "$root_directory" && cmake --build --preset "$1")
}

# run_stress_tool NAME [ARGUMENT...]: runs tests/stress/NAME.py on a release build. Its output
# directory is under build/, so that it is not on a tmpfs, and is kept after a failure.
run_stress_tool() {
    local build_directory=$root_directory/build/stress output_directory
    require_tools compiler cmake node
    {
        install_packages test
        build_preset stress
    } >&2
    output_directory=$(mktemp -d "$build_directory/$1.XXXXXX")
    if ! GLOAM_BUILD=$build_directory PYTHONPATH=$root_directory/tests/e2e \
        /usr/bin/python3 "$root_directory/tests/stress/$1.py" "$output_directory" "${@:2}"; then
        echo "$1.py failed; the server's log and database are in $output_directory" >&2
        return 1
    fi
    rm -r "$output_directory"
}
