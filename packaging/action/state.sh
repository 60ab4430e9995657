#!/usr/bin/env bash
# Says where the crawl state may be, and under which key to cache it. The key does not cover the
# config's content: an edit must not lose the pages that a failed crawl falls back on.
set -euo pipefail

# shellcheck source=folders.sh
source "$(dirname "${BASH_SOURCE[0]}")/folders.sh"

{
  echo "key=timra-$(git hash-object --stdin <<<"$GITHUB_WORKFLOW $GITHUB_JOB $CONFIG $SOURCE")"
  echo "paths<<END"
  echo "$beside_config"
  echo "$user_state"
  echo END
} >>"$GITHUB_OUTPUT"
