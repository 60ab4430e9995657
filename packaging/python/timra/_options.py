"""The settings of a build. The keys of timra.toml keep their names; see docs/configuration.md."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, Required, TypedDict

StrPath = str | PathLike[str]
Strings = str | Sequence[str]
DocumentType = Literal["html", "pdf", "word", "powerpoint", "excel", "markdown", "text"]


class Selectors(TypedDict, total=False):
    content: str
    exclude: Strings
    title: str
    date: str
    filters: Mapping[str, str]


class SourceSettings(TypedDict, total=False):
    """How a source's documents are chosen and read."""

    name: str
    include: Strings
    exclude: Strings
    noindex: Strings
    types: DocumentType | Sequence[DocumentType]
    weight: float
    language: str
    charset: str
    selectors: Selectors
    public_url: str
    publish_private_pages: bool


class Source(SourceSettings, total=False):
    """A `[[source]]` table, with `url` or `sitemap`, or else `folder`, `records` or `warc`."""

    url: Strings
    sitemap: Strings
    folder: StrPath
    records: StrPath
    warc: StrPath
    disabled: bool
    scope: Literal["path", "host", "domain"]
    external_hops: int
    max_depth: int
    max_pages: int
    headers: Mapping[str, str]


class Crawl(TypedDict, total=False):
    mode: Literal["incremental", "batch"]
    revisit: Literal["always", "adaptive"]
    order: Literal["breadth-first", "depth-first", "best-first"]
    concurrency: int
    delay: str | float
    bandwidth: str | int
    timeout: str | float
    retries: int
    keep_failing: str | float
    contact: str


class Boost(TypedDict):
    path: Strings
    weight: float


class Pin(TypedDict):
    query: Strings
    url: str


class Entry(TypedDict, total=False):
    url: Required[str]
    title: Required[str]
    description: str


class Record(TypedDict, total=False):
    """A page that no file holds; see docs/content.md."""

    url: Required[str]
    title: str
    text: str
    html: str
    language: str
    meta: Mapping[str, object]
    filters: Mapping[str, object]
    sort: Mapping[str, object]


class BuildOptions(TypedDict, total=False):
    """The keyword arguments of `build`."""

    source: StrPath | Source | Sequence[StrPath | Source]
    out: StrPath
    base_url: str
    links: Literal["clean", "files"]
    memory: str | int
    prune: float
    recency: float
    single_file: bool
    synonyms: Sequence[Sequence[str]]
    crawl: Crawl
    boost: Sequence[Boost]
    pin: Sequence[Pin]
    entry: Sequence[Entry]

    records: Iterable[Record | Mapping[str, object]]
    config: StrPath | Literal[False]
    cwd: StrPath
    offline: bool
    allow_loss: bool
