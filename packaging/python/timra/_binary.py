"""Finds and runs the binary that the wheel carries."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

_NAME = "timra.exe" if sys.platform == "win32" else "timra"


def binary_path() -> str:
    """The one that was installed with this package. PATH may lack it, or hold another version."""
    if named := os.environ.get("TIMRA_BINARY"):
        return os.path.abspath(named) if os.path.dirname(named) else named
    packages = Path(__file__).parent.parent
    # `pip install --target` moves the scripts here, and leaves its record as it was.
    places = [packages / "bin" / _NAME]
    for installed in metadata.distributions(name="timra", path=[str(packages)]):
        places += [Path(it.locate()) for it in installed.files or [] if it.name == _NAME]
    for place in places:
        if place.is_file():
            return os.path.abspath(place)
    raise FileNotFoundError(
        f"no binary was installed with {packages / 'timra'}; "
        "install Timra's wheel again, or set TIMRA_BINARY to the binary's path"
    )


def run(arguments: Sequence[str], cwd: Path, lines: Iterable[bytes] = ()) -> tuple[int, str]:
    """Returns the exit status and the message. If `lines` raises, the binary is stopped."""
    command = [binary_path(), *arguments]
    # A pipe could fill up while this thread is writing, and both sides would wait.
    with tempfile.TemporaryFile() as messages:
        child = subprocess.Popen(
            command, cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=messages
        )
        assert child.stdin
        try:
            for line in lines:
                try:
                    child.stdin.write(line)
                except OSError:
                    # A binary that stops reading says why by itself.
                    break
            with suppress(OSError):
                child.stdin.close()
            status = child.wait()
        except BaseException:
            # It must end before its input does, or it would publish the part that it has.
            child.terminate()
            child.wait()
            with suppress(OSError):
                child.stdin.close()
            raise
        messages.seek(0)
        message = messages.read().decode(errors="replace").strip().removeprefix("error: ")
    return status, message or f"timra ended with status {status}"
