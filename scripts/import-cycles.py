#!/usr/bin/env python3
"""Fails when the Rust files of a crate import each other in a circle.

A file imports the file that each of its `crate::`, `super::` and `self::` paths leads to, and a
child module that it names. A re-export leads on to the file that defines the name. Tests are
left out, as they may use whatever they test.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

COMMENT = re.compile(r"//.*")
TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.S)
USE = re.compile(r"\buse ([^;]+);")
EXPORT = re.compile(r"\bpub(?:\(\w+\))? use ([^;]+);")
INLINE_PATH = re.compile(r"(?<![\w:])(?:crate|super|self)(?:::\w+)+")


def module_of(file: Path, source: Path) -> Module:
    parts = file.relative_to(source).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("lib", "mod") else parts


def expand(tree: str) -> Iterator[str]:
    """The paths in a use tree such as `a::{b, c::{d, e}}`."""
    stems = [""]
    for path, sign in re.findall(r"([^{},]*)([{},]|$)", tree):
        name = "".join(path.split()[:1])
        if sign == "{":
            stems.append(stems[-1] + name)
            continue
        if name:
            yield stems[-1] + name
        if sign == "}":
            stems.pop()


def exported(code: str) -> Iterator[tuple[str, str]]:
    """Each name that `code` re-exports, with its path."""
    paths = (path for tree in EXPORT.findall(code) for path in expand(tree))
    return ((path.split("::")[-1], path) for path in paths if "::" in path)


def resolve(path: str, place: Module, exports: dict[Module, dict[str, str]]) -> Module:
    """The deepest module on `path`. For another crate's path, that is `place` itself."""
    for name in path.split("::"):
        if name == "crate":
            place = ()
        elif name == "super":
            place = place[:-1]
        elif (*place, name) in exports:
            place = (*place, name)
        elif name in exports[place]:
            return resolve(exports[place][name], place, exports)
        elif name != "self":
            break
    return place


def imports(source: Path) -> dict[Module, set[Module]]:
    files = (it for it in source.rglob("*.rs") if it.stem != "tests")
    codes = {module_of(it, source): TESTS.sub("", COMMENT.sub("", it.read_text())) for it in files}
    exports = {module: dict(exported(code)) for module, code in codes.items()}
    graph = {}
    for module, code in codes.items():
        body = USE.sub("", code)
        paths = [path for tree in USE.findall(code) for path in expand(tree)]
        paths += INLINE_PATH.findall(body)
        paths += set(re.findall(r"(?<![\w:])\w+(?=::)", body)) - {"crate", "super"}
        graph[module] = {resolve(it, module, exports) for it in paths} - {module}
    return graph


def main() -> int:
    status = 0
    for manifest in sorted(Path().glob("*/Cargo.toml")):
        try:
            TopologicalSorter(imports(manifest.parent / "src")).prepare()
        except CycleError as error:
            circle = " <- ".join("::".join(module) or "lib" for module in error.args[1])
            print(f"{manifest.parent} has an import cycle: {circle}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
