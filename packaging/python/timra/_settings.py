"""Lays a program's options over the project's timra.toml. The binary checks the result."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ._binary import run
from ._options import StrPath
from ._report import BuildError

Table = dict[str, Any]

_PATH_KEYS = ("folder", "records", "warc")


@dataclass(frozen=True)
class Project:
    """`home` keeps the crawl state. In `settings`, sources are tables and paths are absolute."""

    home: Path
    settings: Table


def load_project(cwd: Path, config: StrPath | Literal[False] | None) -> Project:
    file = cwd / (config or "timra.toml")
    if config is False or not (config or file.exists()):
        return Project(cwd, {"source": []})
    # The binary reads it first, so that a mistake is reported by its line in this file.
    status, message = run(["sources", "list", "--config", str(file)], cwd)
    if status != 0:
        raise BuildError(message, status)
    return Project(file.parent, resolve(tomllib.loads(file.read_text("utf-8-sig")), file.parent))


def list_of(value: Any) -> list[Any]:
    if value is None:
        return []
    return [value] if isinstance(value, str | os.PathLike | Mapping) else list(value)


def resolve(settings: Mapping[str, Any], home: Path) -> Table:
    sources = [_table_for(it) for it in list_of(settings.get("source"))]
    for source in sources:
        for key in _PATH_KEYS:
            if source.get(key) not in (None, "-"):
                source[key] = str(home / source[key])
    out = settings.get("out")
    return _given({**settings, "source": sources, "out": out and str(home / out)})


def _table_for(source: StrPath | Mapping[str, Any]) -> Table:
    if isinstance(source, Mapping):
        return _given(source)
    place = os.fspath(source)
    if "://" in place:
        return {"url": place}
    if place == "-" or place.lower().endswith((".jsonl", ".ndjson")):
        return {"records": place}
    return {"warc" if place.lower().endswith((".warc", ".warc.gz")) else "folder": place}


def overlay(file: Table, options: Table) -> Table:
    """As on the command line: named sources are the only ones built, and keep their settings."""
    named = []
    for source in options["source"]:
        for table in tables_for(source, file["source"]):
            # The file may give more start URLs than the one that names its source.
            named.append(combine(table, source) | _given({"url": table.get("url")}))
    # The others still own their stored pages.
    others = [
        {**it, "disabled": True} if named else it
        for it in file["source"]
        if not any(is_same_place(it, source) for source in options["source"])
    ]
    crawl = file.get("crawl", {}) | _given(options.get("crawl", {}))
    return {**file, **options, "crawl": crawl, "source": named + others}


def tables_for(source: Table, listed: list[Table]) -> list[Table]:
    """The file's tables for a source that is named, which turns it on. There is at least one."""
    same = [it for it in listed if it is source] or [
        it for it in listed if is_same_place(it, source)
    ]
    active = [it for it in same if not it.get("disabled")]
    return active or [{**(same[0] if same else {}), "disabled": False}]


def combine(under: Mapping[str, Any], over: Mapping[str, Any]) -> Table:
    """`over` wins, but what either of them leaves out of the index stays out."""
    table = dict(under)
    for key, value in _given(over).items():
        if key in ("exclude", "noindex"):
            value = list_of(under.get(key)) + list_of(value)
        elif key == "selectors" and isinstance(value, Mapping):
            value = combine(under.get(key, {}), value)
        elif key == "filters" and isinstance(value, Mapping):
            value = {**under.get(key, {}), **value}
        table[key] = value
    return table


def is_same_place(listed: Table, named: Table) -> bool:
    def places(source: Table) -> list[str]:
        paths = [os.path.realpath(source[key]) for key in _PATH_KEYS if key in source]
        return paths + [it.rstrip("/") for it in list_of(source.get("url", source.get("sitemap")))]

    return any(place in places(listed) for place in places(named)[:1])


def _given(table: Mapping[str, Any]) -> Table:
    return {key: value for key, value in table.items() if value is not None}
