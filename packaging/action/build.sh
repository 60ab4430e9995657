#!/usr/bin/env bash
# Runs timra build. Inputs arrive in the environment, so that none is ever read as shell code.
set -euo pipefail

# shellcheck source=folders.sh
source "$(dirname "${BASH_SOURCE[0]}")/folders.sh"

# Anyone's pull request can restore a public repository's cache, and read the pages in it. Those
# of earlier steps and runs are there too, so every store that would be saved is asked.
may_save() {
  jq -e 'any(.sources[]; .crawled)' "$report" >/dev/null || return
  [ "$PRIVATE_REPOSITORY" != true ] || return 0
  jq -e 'all(.sources[]; .private | not)' "$report" >/dev/null || return
  for folder in "$beside_config" "$user_state"/*/; do
    timra links --scrub="$folder" ${CONFIG:+--config "$CONFIG"} 2>&1 || return
  done
}

report=$RUNNER_TEMP/timra-report.json
rm -f "$report"
arguments=(--report "$report")
[ -z "$OUT" ] || arguments+=(--out "$OUT")
[ -z "$CONFIG" ] || arguments+=(--config "$CONFIG")
set -f
for word in $ARGS; do arguments+=("$word"); done
set +f
arguments+=(--)
while read -r line; do
  [ -z "$line" ] || arguments+=("$line")
done <<<"$SOURCE"

# The log names crawled URLs and files, which must not be taken for workflow commands.
token=$RANDOM$RANDOM$RANDOM$RANDOM
echo "::stop-commands::$token"
status=0
timra build "${arguments[@]}" 2>&1 || status=$?
save=false
if [ -f "$report" ] && [ "${CACHE:-true}" = true ] && may_save; then save=true; fi
echo "::$token::"

if [ -f "$report" ]; then
  {
    echo "report=$report"
    jq -r '"out=\(.out)", "pages=\(.pages)"' "$report" | tr -d '\r'
    echo "save=$save"
  } >>"$GITHUB_OUTPUT"
fi
exit $status
