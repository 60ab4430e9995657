"""Puts the search box where a theme has its own search.

Themes are told by their markup, so those that extend or override one of these work too.
"""

import re

# Without its search dialog, the script of MkDocs's own theme stops before it sets up the menus.
_DIALOG_STUB = (
    '<div id="mkdocs_search_modal" hidden><div class="modal-dialog">'
    '<div id="mkdocs-search-query"></div><div id="mkdocs-search-results"></div></div></div>'
)

# What comes before the box, and the markup around it.
_PLACES = [
    # Material
    (r'(?s)class="md-header__inner\b.*?(?=<div class="md-header__source"|</nav>)', "{}"),
    # mkdocs
    (r'<ul class="nav navbar-nav ms-md-auto">', f'<li class="nav-item">{{}}{_DIALOG_STUB}</li>'),
    # readthedocs
    (r'(?s)class="wy-side-nav-search".*?(?=</div>\s*<div class="wy-menu)', "{}"),
    # Any other
    (r'<main\b[^>]*>|<\w+\s[^<>]*\brole="main"[^>]*>', "{}"),
    (r"<body\b[^>]*>", "{}"),
]


def is_document(page: str) -> bool:
    """False for the output of a template that is empty, or is only a part of a page."""
    return bool(re.search(r"(?i)<(html|head|body)\b", page))


def with_box(page: str, box: str) -> str:
    for pattern, wrapper in _PLACES:
        if before := re.search(pattern, page):
            return page[: before.end()] + wrapper.format(box) + page[before.end() :]
    return page


def with_head(page: str, tags: str) -> str:
    place = re.search(r"(?i)</head>|<body\b", page)
    return page[: place.start()] + tags + page[place.start() :] if place else page + tags
