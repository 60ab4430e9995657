#!/usr/bin/env bash
# Puts timra on the job's PATH: the release that the action's own tag names, or else a build of
# the action's own sources. One that is on PATH already is used as it is.
set -euo pipefail

command -v timra >/dev/null && exit

folder=$RUNNER_TEMP/timra-install
mkdir -p "$folder/bin"
case $RUNNER_OS in
macOS) system=darwin ;;
Windows) system=win32 ;;
*) system=linux ;;
esac
cpu=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_ARCH")

if [[ ${REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]]; then
  url=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/$REF/timra-$system-$cpu.tar.gz
  (cd "$folder/bin" && curl --fail --silent --show-error --location --retry 3 "$url" | tar -xzf -)
else
  echo "The action is not used at a release's tag, so Timra is compiled. That takes some minutes."
  cargo install --locked --path "$GITHUB_ACTION_PATH/builder" --root "$folder"
fi
echo "$folder/bin" >>"$GITHUB_PATH"
