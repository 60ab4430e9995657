"""`python -m timra`: the `timra` command, for where scripts are not on PATH."""

import os
import subprocess
import sys

from ._binary import binary_path

if __name__ == "__main__":
    try:
        command = [binary_path(), *sys.argv[1:]]
        if sys.platform == "win32":
            # There, exec returns to the shell at once and loses the exit status.
            sys.exit(subprocess.call(command))
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"error: cannot start Timra's binary: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
