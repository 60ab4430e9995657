"""`build`: hands settings and records to the binary, and returns its report."""

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, Unpack

from ._binary import run
from ._options import BuildOptions
from ._report import BuildError, Report, report_from_json
from ._settings import Project, load_project, overlay, resolve

_SWITCHES = {"offline": "--offline", "allow_loss": "--allow-loss"}


def build(**options: Unpack[BuildOptions]) -> Report:
    """Indexes the sources and records. Raises `BuildError` if nothing was published.

    The keys of timra.toml keep their names, and add to that file if there is one. Besides them:

    - `records`: pages to index, which are read one at a time;
    - `config`: another file than timra.toml, or False for none;
    - `cwd`: where relative paths start, and timra.toml is;
    - `offline`: rebuild crawled sources from what the last crawl stored;
    - `allow_loss`: publish even if visitors would lose many pages.
    """
    keys: dict[str, Any] = dict(options)
    cwd = Path(keys.pop("cwd", None) or ".").absolute()
    return build_project(load_project(cwd, keys.pop("config", None)), cwd, keys)


def build_project(project: Project, cwd: Path, options: Mapping[str, Any]) -> Report:
    named = resolve(options, cwd)
    records = named.pop("records", None)
    switches = [switch for key, switch in _SWITCHES.items() if named.pop(key, False)]
    sources = named["source"]
    if records is not None and not any(it.get("records") == "-" for it in sources):
        listed = [] if sources else project.settings["source"]
        sources += [it for it in listed if not it.get("disabled") and it.get("records") != "-"]
        sources.append({"records": "-"})

    encode = json.JSONEncoder(allow_nan=False, default=_as_json).encode
    with tempfile.TemporaryDirectory(prefix="timra-") as scratch:
        settings, report_file = Path(scratch, "settings.json"), Path(scratch, "report.json")
        settings.write_text(encode(overlay(project.settings, named)))
        arguments = ["build", "--quiet", "--settings", str(settings), "--report", str(report_file)]
        lines = (f"{encode(it)}\n".encode() for it in (() if records is None else records))
        status, message = run([*arguments, *switches], project.home, lines)
        written = report_file.exists() and json.loads(report_file.read_bytes())
    report = report_from_json(written) if written else None
    if status != 0 or not report:
        raise BuildError(message, status, report)
    return replace(report, out=str(project.home / report.out))


def _as_json(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"Timra takes no value of type {type(value).__name__}")
