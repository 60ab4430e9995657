"""Search for any website, with no server. `build` writes the index; see docs/python.md."""

from ._build import build
from ._options import Boost, BuildOptions, Crawl, Entry, Pin, Record, Selectors, Source
from ._report import BuildError, CrawlSummary, Report, Skipped, SkippedDocument, SourcePages

__all__ = [
    "Boost",
    "BuildError",
    "BuildOptions",
    "Crawl",
    "CrawlSummary",
    "Entry",
    "Pin",
    "Record",
    "Report",
    "Selectors",
    "Skipped",
    "SkippedDocument",
    "Source",
    "SourcePages",
    "build",
]
