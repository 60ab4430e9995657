# shellcheck shell=bash disable=SC2034
# Names the two folders that are cached.

beside_config=$(dirname "${CONFIG:-timra.toml}")/.timra
beside_config=${beside_config#./}

# Used in its place when that would be published. It has a folder for each project.
case $RUNNER_OS in
macOS) user_state=$HOME/Library/Caches/timra/state ;;
Windows) user_state=$LOCALAPPDATA/timra/state ;;
*) user_state=${XDG_CACHE_HOME:-$HOME/.cache}/timra/state ;;
esac
