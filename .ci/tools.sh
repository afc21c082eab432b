# shellcheck shell=bash
# Installs the programs that the checks need, unless they are there already.

tools=${MCPLINT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/mcplint-tools}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need_apt PACKAGE... installs Debian's packages.
need_apt() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# need_conda PACKAGE[=VERSION] installs a package of conda-forge with micromamba, and puts it first on PATH.
need_conda() {
  local prefix=$tools/${1/=/-}
  [ -d "$prefix/bin" ] || micromamba create -q -y -p "$prefix" -c conda-forge "$1"
  PATH=$prefix/bin:$PATH
}
