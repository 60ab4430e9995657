#!/usr/bin/env python3
"""Write real sites with judged queries: manuals from Debian packages, and collections as pages.

Each site becomes OUT/NAME/ (HTML only), with its names in OUT/NAME.queries.json and its everyday
queries, from queries/, in OUT/NAME-everyday.json. A site may have only one of the two.

A manual's names and right pages come from the keyword index that its own authors wrote
(for jdk, from its type names).
That index is removed from the site, so an engine cannot read the answers from it.
Needs `apt-get update` to have run.
"""

import argparse
import html
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

QUERIES_PER_SITE = 400
EVERYDAY = Path(__file__).parent / "queries"
# LibreOffice repeats its index in each page.
ANSWER_TAG = re.compile(rb'<meta itemprop="keywords"[^>]*>')
Judgements = Iterator[tuple[str, str]]


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def docbook_index(root: Path) -> Judgements:
    """Top-level entries of a DocBook back-of-book index."""
    page = (root / "bookindex.html").read_text()
    for entry in re.findall(r'<dt id="ientry[^>]*>(.*?)</dt>', page, re.S):
        term = plain(entry.split("<a ")[0]).rstrip(", ")
        for target in re.findall(r'class="indexterm" href="([^"#]+)', entry):
            yield term, target


def sphinx_index(root: Path) -> Judgements:
    """Entries of a Sphinx index that read `name (what it is)`, searched by name."""
    whole = root / "genindex-all.html"
    page = (whole if whole.exists() else root / "genindex.html").read_text()
    for target, label in re.findall(r'<li><a href="([^"#]+)[^"]*">([^<(]+ \([^<]*)</a>', page):
        yield plain(label).split(" (")[0].removesuffix("()"), target


def libreoffice_index(root: Path) -> Judgements:
    """The help's keyword entries that are translated into Vietnamese."""
    script = (root / "bookmarks.js").read_text()
    for target, label in re.findall(r'url:"vi/([^"?#]+)[^"]*", app:"\w+", text:"([^"]+)"', script):
        if not label.isascii():
            yield " ".join(label.replace("--", " ").split()), target


def javadoc_index(root: Path) -> Judgements:
    """Top-level type names, each of which should find its own page."""
    for page in root.rglob("[A-Z]*.html"):
        if "class-use" not in page.parts and "." not in page.stem:
            yield page.stem, page.relative_to(root).as_posix()


@dataclass(frozen=True)
class Site:
    package: str
    root: str
    judge: Callable[[Path], Judgements] | None = None
    drop: str | None = None  # pages that hold the answers
    pagefind_flags: str = "--force-language en"  # the peer's best hand-set options


SITES = {
    "postgres": Site(
        "postgresql-doc-15",
        "usr/share/doc/postgresql-doc-15/html",
        docbook_index,
        "bookindex",
    ),
    "python": Site(
        "python3.11-doc",
        "usr/share/doc/python3.11/html",
        sphinx_index,
        "genindex|py-modindex",
        "--root-selector [role=main]",
    ),
    "office-vi": Site(
        "libreoffice-help-vi",
        "usr/share/libreoffice/help/vi",
        libreoffice_index,
        "noscript",
        "--root-selector #DisplayArea",
    ),
    "jdk": Site(
        "openjdk-17-doc",
        "usr/share/doc/openjdk-17-jre-headless/api",
        javadoc_index,
        "index-files/|allclasses",
        "--root-selector main --force-language en",
    ),
    # Its index.html is another name for git.html.
    "git": Site("git-doc", "usr/share/doc/git-doc", drop=r"index\.html"),
    "sqlite": Site("sqlite3-doc", "usr/share/doc/sqlite3", drop=r"keyword_index|doc_\w+_crossref"),
    "django": Site(
        "python-django-doc", "usr/share/doc/python-django-doc/html", drop="genindex|py-modindex"
    ),
    "debian": Site("debian-handbook", "usr/share/doc/debian-handbook/html/en-US"),
    "gimp": Site("gimp-help-en", "usr/share/gimp/2.0/help/en", drop="gimp-help-index"),
    "anarchism": Site("anarchism", "usr/share/doc/anarchism/html"),
}


def write_names(judgements: Judgements, pages: Path, file: Path) -> None:
    answers: dict[str, set[str]] = {}
    for query, target in judgements:
        if re.search(r"\w\w", query) and (pages / target).is_file():
            answers.setdefault(query, set()).add(target)
    sample = random.Random(1).sample(sorted(answers), min(QUERIES_PER_SITE, len(answers)))
    queries = [{"query": query, "pages": sorted(answers[query])} for query in sample]
    file.write_text(json.dumps(queries, ensure_ascii=False, indent=0))


def prepare(name: str, site: Site, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            ["apt-get", "download", site.package], cwd=scratch, check=True, capture_output=True
        )
        subprocess.run(["dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), scratch], check=True)
        root = Path(scratch, site.root)
        for page in root.rglob("*.html"):
            path = page.relative_to(root)
            if page.is_file() and not (site.drop and re.match(site.drop, path.as_posix())):
                (out / name / path).parent.mkdir(parents=True, exist_ok=True)
                (out / name / path).write_bytes(ANSWER_TAG.sub(b"", page.read_bytes()))
        if site.judge:
            write_names(site.judge(root), out / name, out / f"{name}.queries.json")
    # Written last, so it marks the site as whole.
    (out / f"{name}.pagefind-flags").write_text(site.pagefind_flags)


def render(collection: Path, out: Path) -> None:
    """One page per document of a judged collection."""
    (out / collection.name).mkdir(parents=True, exist_ok=True)
    for line in (collection / "docs.jsonl").open():
        doc = json.loads(line)
        title, text = html.escape(doc["title"]), html.escape(doc["text"])
        page = (
            f'<!doctype html><html lang="{doc["lang"]}"><meta charset="utf-8">'
            f"<title>{title}</title><body><h1>{title}</h1><p>{text}</p></body></html>"
        )
        (out / collection.name / f"{doc['id']}.html").write_text(page)
    (out / f"{collection.name}.queries.json").write_bytes(
        (collection / "queries.json").read_bytes()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*", help="the sites to write (default: all)")
    parser.add_argument("--collections", type=Path, help="a folder of judged collections")
    arguments = parser.parse_intermixed_args()
    out = arguments.out
    folders = arguments.collections.iterdir() if arguments.collections else []
    collections = {folder.name: folder for folder in folders if folder.is_dir()}
    for name in arguments.names or [*SITES, *collections]:
        if name in collections:
            if not (out / f"{name}.queries.json").exists():
                render(collections[name], out)
        elif name in SITES:
            if not (out / f"{name}.pagefind-flags").exists():
                prepare(name, SITES[name], out)
            if (everyday := EVERYDAY / f"{name}-everyday.json").exists():
                shutil.copy(everyday, out)
        else:
            parser.error(f"no manual or collection is called {name}")


if __name__ == "__main__":
    main()
