#!/usr/bin/env bash
# snapshot.sh FOLDER
# Commits the working tree to a new repository, so that install tests see uncommitted work too.
set -euo pipefail
unset "${!GIT_@}"

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
git init --quiet "$1"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
  tar -C "$checkout" --null --files-from=- --ignore-failed-read -cf - | tar -C "$1" -xf -
git -C "$1" add --all
git -C "$1" -c user.name=test -c user.email=test@example.invalid \
  commit --quiet --no-gpg-sign --message=snapshot
