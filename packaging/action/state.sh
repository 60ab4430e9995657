#!/usr/bin/env bash
# Says where the crawl state may be, and under which key to cache it. The key does not cover the
# config's content: an edit must not lose the pages that a failed crawl falls back on.
set -euo pipefail

case $RUNNER_OS in
macOS) user_cache=$HOME/Library/Caches ;;
Windows) user_cache=$LOCALAPPDATA ;;
*) user_cache=${XDG_CACHE_HOME:-$HOME/.cache} ;;
esac

{
  echo "key=timra-$(git hash-object --stdin <<<"$GITHUB_WORKFLOW $GITHUB_JOB $CONFIG $SOURCE")"
  echo "paths<<END"
  beside_config=$(dirname "${CONFIG:-timra.toml}")/.timra
  echo "${beside_config#./}"
  # Used in its place when that would be published.
  echo "$user_cache/timra/state"
  echo END
} >>"$GITHUB_OUTPUT"
