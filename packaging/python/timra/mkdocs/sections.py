"""Turns Material's `data-search-exclude` into marks that Timra reads."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

ATTRIBUTE = "data-search-exclude"
_MARK = ' data-timra-ignore="all"'
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta"}
_VOID |= {"param", "source", "track", "wbr"}


def mark_excluded(content: str) -> str:
    """Marks each excluded element, and what follows an excluded heading up to the next one."""
    if ATTRIBUTE not in content:
        return content
    marker = _Marker(content)
    marker.feed(content)
    marker.close()
    marker.end_text(len(content))
    pieces, start = [], 0
    for offset, text in marker.insertions:
        pieces += [content[start:offset], text]
        start = offset
    return "".join([*pieces, content[start:]])


@dataclass
class _Parent:
    tag: str
    in_excluded_section: bool = False


class _Marker(HTMLParser):
    """Lists what to insert where, so that all else stays as it was written."""

    def __init__(self, content: str) -> None:
        super().__init__()
        self.insertions: list[tuple[int, str]] = []
        self._line_starts = [0, *(it.end() for it in re.finditer("\n", content))]
        self._parents = [_Parent("")]
        self._in_marked_text = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.end_text(self._offset())
        names = {name for name, _ in attrs}
        parent = self._parents[-1]
        # As in Material, a heading of any level ends a section if it has an anchor.
        if tag in _HEADINGS and ("id" in names or ATTRIBUTE in names):
            parent.in_excluded_section = ATTRIBUTE in names
        if parent.in_excluded_section or ATTRIBUTE in names:
            self.insertions.append((self._offset() + len(f"<{tag}"), _MARK))
        if tag not in _VOID:
            self._parents.append(_Parent(tag))

    def handle_endtag(self, tag: str) -> None:
        self.end_text(self._offset())
        # HTML lets some end tags be left out, so this one may close several elements.
        for depth in reversed(range(len(self._parents))):
            if self._parents[depth].tag == tag:
                del self._parents[depth:]
                break

    def handle_data(self, data: str) -> None:
        if self._parents[-1].in_excluded_section and data.strip() and not self._in_marked_text:
            self.insertions.append((self._offset(), f"<span{_MARK}>"))
            self._in_marked_text = True

    def end_text(self, offset: int) -> None:
        if self._in_marked_text:
            self.insertions.append((offset, "</span>"))
            self._in_marked_text = False

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column
