"""Indexes what a generator has built."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any, Literal
from urllib.parse import quote

from .._build import build_project
from .._options import SourceSettings
from .._report import BuildError, Report
from .._settings import (
    Project,
    Table,
    combine,
    is_same_place,
    list_of,
    load_project,
    resolve,
    tables_for,
)

_PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")


@dataclass
class Site:
    """What a plugin knows of the site. The owner's timra.toml and options win over it."""

    root: Path
    """The project's folder, which may hold a timra.toml."""
    folder: Path
    """The built site."""
    pages: Collection[str]
    """The files to search, as paths in `folder`. Any other HTML file there is left out."""
    excluded_elements: list[str]
    links: Literal["clean", "files"] | None
    single_file: bool
    boosts: Mapping[str, float] = field(default_factory=dict)
    usual_folder: Path | None = None
    """The folder that timra.toml knows the site by, when this build has gone to another."""
    is_preview: bool = False
    """For a dev server: nothing is crawled, hits stay on that server, and any loss is allowed."""


def index_folder(options: Mapping[str, Any]) -> str:
    """The index's folder, as a path in the built site."""
    out = PurePosixPath(options.get("out") or "timra")
    if out.is_absolute() or ".." in out.parts or not out.parts:
        raise BuildError(f"`out` must name a folder in the built site, such as `find`: {out}", 2)
    return str(out)


def index_site(site: Site, options: Mapping[str, Any]) -> Report:
    """Indexes the site, with the other sources of timra.toml and of `options`."""
    out = index_folder(options)
    if taken := next((it for it in site.pages if it.startswith(f"{out}/")), None):
        raise BuildError(f"{taken} is in the index's folder; choose another with `out`", 2)
    keys = {key: it for key, it in options.items() if key != "strings" and it is not None}
    chosen = {key: keys.pop(key) for key in SourceSettings.__annotations__ if key in keys}
    project = load_project(site.root, keys.pop("config", None))

    other_pages = _other_pages(site.folder, set(site.pages), out)
    defaults = {
        # A generator's own search holds no downloads, and a hidden page may be all that names one.
        "types": "html",
        "exclude": other_pages,
        "selectors": {"exclude": site.excluded_elements},
    }
    names = [{"folder": str(it)} for it in (site.folder, site.usual_folder) if it]
    listed = project.settings["source"]
    others = [it for it in listed if not any(is_same_place(it, name) for name in names)]
    tables = [it | names[0] for it in listed if it not in others]
    own = [combine(combine(defaults, it), chosen) | names[0] for it in tables_for(names[0], tables)]
    added = _added_sources(resolve(keys, site.root)["source"], others)

    settings = {"links": site.links, "single_file": site.single_file, **project.settings}
    if site.is_preview:
        own = [it | {"public_url": None} for it in own]
        added = [it for it in added if not {"url", "sitemap"} & it.keys()]
        settings.pop("base_url", None)
        keys |= {"base_url": None, "allow_loss": True}
    # A disabled twin must not lend its settings to a source that is moved.
    moved = [it for it in added if it in others]
    settings["source"] = [it for it in others if not any(is_same_place(it, one) for one in moved)]
    boosts = list_of(keys.get("boost", settings.get("boost"))) + _boost_tables(site.boosts)
    keys |= {"source": own + added, "out": site.folder / out, "boost": boosts}
    try:
        report = build_project(Project(project.home, settings), site.root, keys)
    except BuildError as error:
        # The binary's summary is not shown, and only that tells why a site gave no page.
        skipped = error.report.skipped if error.report else []
        reasons = "".join(f"\n  {it.count} left out: {it.reason}" for it in skipped)
        raise BuildError(f"{error}{reasons}", error.status, error.report) from None

    # These match nothing where another rule leaves their page out, which is no mistake.
    patterns = {*other_pages, *map(_pattern, site.boosts)}
    warnings = [it for it in report.warnings if patterns.isdisjoint(it.split("`"))]
    return replace(report, warnings=warnings)


def summary(report: Report) -> str:
    return f"indexed {report.pages} page{'s' * (report.pages != 1)} in {report.seconds:.2f} s"


def _added_sources(given: list[Table], listed: list[Table]) -> list[Table]:
    active = [it for it in listed if not it.get("disabled")]
    return given + [it for it in active if not any(is_same_place(it, one) for one in given)]


def _other_pages(folder: Path, pages: set[str], out: str) -> list[str]:
    """Patterns for the HTML files not in `pages`, with few for a folder that has only such."""
    parents = {str(parent) for page in pages for parent in PurePosixPath(page).parents}
    patterns: set[str] = set()
    for path, _, names in os.walk(folder):
        for name in names:
            file = Path(path, name).relative_to(folder).as_posix()
            is_other = file not in pages and not file.startswith(f"{out}/")
            # Sphinx copies the source of every page there, hidden ones too.
            if is_other and (name.lower().endswith(_PAGE_ENDINGS) or file.startswith("_sources/")):
                above = [str(it) for it in PurePosixPath(file).parents[:-1]]
                top = next((it for it in reversed(above) if it not in parents), None)
                patterns.add(f"/{quote(top)}/*{Path(name).suffix}" if top else _pattern(file))
    return sorted(patterns)


def _boost_tables(boosts: Mapping[str, float]) -> list[dict[str, object]]:
    by_weight: dict[float, list[str]] = {}
    for page, weight in sorted(boosts.items()):
        by_weight.setdefault(min(max(weight, 0.01), 100), []).append(_pattern(page))
    return [{"path": paths, "weight": weight} for weight, paths in by_weight.items()]


def _pattern(page: str) -> str:
    return f"/{quote(page)}$"
