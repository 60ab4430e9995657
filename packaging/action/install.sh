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

# A runner unpacks an action in _actions/OWNER/REPOSITORY/REF. Inside another action,
# github.action_repository and github.action_ref are those of the outer one.
at_release='/_actions/([^/]+/[^/]+)/(v[0-9]+\.[0-9]+\.[0-9]+[^/]*)/?$'
if [[ ${GITHUB_ACTION_PATH//\\//} =~ $at_release ]]; then
  repository=${BASH_REMATCH[1]} tag=${BASH_REMATCH[2]}
  url=$GITHUB_SERVER_URL/$repository/releases/download/$tag/timra-$system-$cpu.tar.gz
  (cd "$folder/bin" && curl --fail --silent --show-error --location --retry 3 "$url" | tar -xzf -)
else
  echo "The action is not used at a release's tag, so Timra is compiled. That takes some minutes."
  cargo install --locked --path "$GITHUB_ACTION_PATH/builder" --root "$folder"
fi
echo "$folder/bin" >>"$GITHUB_PATH"
