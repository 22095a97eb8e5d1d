# Shared by the scripts beside it, which source it.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${CURBLINE_BUILD_DIR:-$root/build}

# Installs whichever packages of the named lists in build-aux/packages are missing.
install_packages() {
    local list package missing=() elevate=()
    if ! command -v dpkg-query >/dev/null; then
        echo "Not Debian or Ubuntu: install the equivalents of build-aux/packages/ yourself." >&2
        return
    fi
    for list in "$@"; do
        while read -r package; do
            [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
                missing+=("$package")
        done <"$root/build-aux/packages/$list"
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || elevate=(sudo)
    "${elevate[@]}" apt-get update -qq
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Points CURBLINE_LASZIP at LASzip. Debian 12 has none, so it may come from conda-forge.
provide_laszip() {
    local prefix=$root/build-laszip
    if [[ -n ${CURBLINE_LASZIP:-} ]]; then
        return
    elif [[ $(PATH=$PATH:/sbin ldconfig -p) == *liblaszip.so.8* ]]; then
        export CURBLINE_LASZIP=liblaszip.so.8
    elif [[ -e $prefix/lib/liblaszip.so.8 ]] ||
        micromamba create -y -q -p "$prefix" -c conda-forge laszip; then
        export CURBLINE_LASZIP=$prefix/lib/liblaszip.so.8
    else
        echo "LASzip is needed: install liblaszip8, or micromamba to fetch it." >&2
        return 1
    fi
}

# Arguments are options for Meson.
configure() {
    if [[ ! -f $build/build.ninja ]]; then
        meson setup "$build" "$root" "$@"
    elif (($#)); then
        meson configure "$build" "$@"
    fi
}
