# shellcheck shell=bash
# Installs system packages on Debian and Ubuntu, and says what to install elsewhere.

oldest_boost=1.81
apt_is_updated=false

has_command() {
  command -v "$1" >/dev/null
}

has_apt() {
  has_command apt-get && has_command dpkg-query
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 "$@")
  if ((EUID != 0)); then
    has_command sudo || fail "There is no sudo here. As root, run: apt-get $*"
    command=(sudo "${command[@]}")
  fi
  quietly "${command[@]}"
}

update_apt() {
  if ! $apt_is_updated; then
    say "Updating the package lists"
    apt_get update
    apt_is_updated=true
  fi
}

# Prints the installed packages that match a name or a pattern.
installed_packages() {
  { dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$1" 2>/dev/null || true; } |
    awk '$1 == "installed" { print $2 }'
}

# Prints the version that apt would install, if there is one.
available_version() {
  LC_ALL=C apt-cache policy "$1" | awk '$1 == "Candidate:" && $2 != "(none)" { print $2 }'
}

# Whether apt has these packages, and could install them without removing any.
# can_install PACKAGE...
can_install() {
  has_apt || return 1
  ((EUID == 0)) || has_command sudo || return 1
  update_apt
  local package
  for package in "$@"; do
    [[ -n $(available_version "$package") ]] || return 1
  done
  apt-get --simulate install --no-install-recommends --no-remove "$@" &>/dev/null
}

# need_packages PACKAGE...
# Without apt this does nothing, and CMake names any library that is missing.
need_packages() {
  has_apt || return 0
  local package missing=()
  for package in "$@"; do
    [[ -n $(installed_packages "$package") ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  update_apt
  say "Installing ${missing[*]}"
  apt_get install --yes --no-install-recommends --no-remove "${missing[@]}"
}

# need_tools ADVICE COMMAND:PACKAGE...
# A command that is already on the PATH is accepted, wherever it came from.
need_tools() {
  local advice=$1 tool packages=()
  shift
  for tool in "$@"; do
    has_command "${tool%:*}" && continue
    has_apt || fail "${tool%:*} is missing, and there is no apt to install it. Install $advice."
    packages+=("${tool#*:}")
  done
  ((${#packages[@]} == 0)) || need_packages "${packages[@]}"
  for tool in "$@"; do
    has_command "${tool%:*}" ||
      fail "The package ${tool#*:} did not put ${tool%:*} on the PATH. Install $advice."
  done
}

is_recent_boost() {
  [[ -n $1 ]] && dpkg --compare-versions "$1" ge "$oldest_boost"
}

# Boost's versions conflict, so one that is installed and recent enough is kept. Failing that, the
# default is preferred; Debian 12's is too old, but it packages a newer one under its number.
need_boost() {
  has_apt || return 0
  local version
  version=$(installed_packages 'libboost1.*-dev' | sed -nE 's/^libboost([0-9.]+)-dev$/\1/p')
  if ! is_recent_boost "$version"; then
    update_apt
    if is_recent_boost "$(available_version libboost-dev)"; then
      version=
    elif [[ -z $(available_version "libboost$oldest_boost-dev") ]]; then
      fail "HeapLab needs Boost $oldest_boost or later, which this system does not package." \
        "Use Debian 12, Ubuntu 24.04 or later, or install Boost yourself and build with CMake."
    elif [[ -n $version ]]; then
      fail "HeapLab needs Boost $oldest_boost, and installing it would remove Boost $version." \
        "If you accept that, run: sudo apt-get install libboost$oldest_boost-dev"
    else
      version=$oldest_boost
    fi
  fi
  need_packages "libboost$version-dev"
}
