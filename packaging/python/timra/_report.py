"""What a build did, as `timra build --report` writes it."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Data = TypeVar("_Data", bound="DataclassInstance")


@dataclass(frozen=True)
class SourcePages:
    name: str
    crawled: bool
    private: bool
    pages: int


@dataclass(frozen=True)
class CrawlSummary:
    resumed: bool
    requests: int
    bytes: int
    unchanged: int
    recalled: int
    read: int


@dataclass(frozen=True)
class SkippedDocument:
    url: str
    detail: str


@dataclass(frozen=True)
class Skipped:
    """The documents that were left out for one reason. `fault` is false where a rule did that."""

    reason: str
    fault: bool
    count: int
    documents: list[SkippedDocument]


@dataclass(frozen=True)
class Report:
    """The outcome of one build; see docs/python.md."""

    published: bool
    error: str | None
    causes: list[dict[str, Any]]
    changed: bool
    out: str
    pages: int
    files: int
    bytes: int
    seconds: float
    sources: list[SourcePages]
    crawl: CrawlSummary | None
    skipped: list[Skipped]
    incomplete: list[SkippedDocument]
    warnings: list[str]


class BuildError(Exception):
    """A build that published nothing. `status` is 2 for a mistake in the settings."""

    def __init__(self, message: str, status: int = 1, report: Report | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.report = report


def report_from_json(data: dict[str, Any]) -> Report:
    def make(kind: type[_Data], table: dict[str, Any], **nested: object) -> _Data:
        return kind(**{it.name: table[it.name] for it in fields(kind)} | nested)

    def documents(tables: list[dict[str, Any]]) -> list[SkippedDocument]:
        return [make(SkippedDocument, it) for it in tables]

    return make(
        Report,
        data,
        sources=[make(SourcePages, it) for it in data["sources"]],
        crawl=data["crawl"] and make(CrawlSummary, data["crawl"]),
        skipped=[make(Skipped, it, documents=documents(it["documents"])) for it in data["skipped"]],
        incomplete=documents(data["incomplete"]),
    )
