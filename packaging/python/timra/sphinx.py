"""The Sphinx extension `timra.sphinx`."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, Literal

from jinja2 import ChoiceLoader, DictLoader
from markupsafe import Markup, escape
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.errors import SphinxError
from sphinx.locale import _
from sphinx.util import logging

from ._plugin import box
from ._plugin.site import Site, index_folder, index_site, summary
from ._report import BuildError

log = logging.getLogger(__name__)

_BUILDERS = ("html", "dirhtml")

# The templates that hold the themes' own search. A theme with another keeps its form, which leads
# to Timra's results.
_TEMPLATES = {
    # Those on Sphinx's basic theme, and Read the Docs
    "searchbox.html": "{{ timra_box }}",
    "searchfield.html": "{{ timra_box }}",
    # Furo
    "sidebar/search.html": "{{ timra_box }}",
    # PyData
    "search-field.html": "{{ timra_box }}",
    "search-button-field.html": "{{ timra_box }}",
    "search-button.html": "{{ timra_icon }}",
}

# A table of contents repeats the headings of other pages, whether or not those are hidden.
_EXCLUDED = [".no-search", ".toctree-wrapper", ".viewcode-link"]
# PyData's <main> also holds its bars, which name the pages and sections around the article.
_EXCLUDED += [".bd-header-article", ".prev-next-area", ".bd-sidebar-secondary"]
_EXCLUDED += [".bd-footer-article", ".bd-footer-content"]

# Past this much HTML, compressing the one-file edition would slow each build down by seconds.
_SINGLE_FILE_BYTES = 20 << 20


class TimraError(SphinxError):
    category = "Timra"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("timra_options", {}, "html", types=[dict])
    app.connect("builder-inited", _replace_search, priority=100)
    return {
        "version": metadata.version("timra"),
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }


def _replace_search(app: Sphinx) -> None:
    builder = app.builder
    if builder.name not in _BUILDERS or not isinstance(builder, StandaloneHTMLBuilder):
        return
    try:
        out = index_folder(app.config.timra_options)
    except BuildError as error:
        raise TimraError(error) from None
    builder.search = False
    # PyData would set this up on a field that is gone.
    if app.config.html_theme_options.get("search_as_you_type"):
        app.config.html_theme_options["search_as_you_type"] = False
    if templates := getattr(builder.templates, "environment", None):
        templates.loader = ChoiceLoader([DictLoader(_TEMPLATES), templates.loader])

    # They must be there before the pages are written, which name them with a checksum.
    box.copy_assets(Path(app.outdir, "_static"))
    app.add_css_file(box.STYLES)
    attributes: dict[str, Any] = {"data-index": f"../{out}/"}
    app.add_js_file(box.SCRIPT, loading_method="defer", **attributes)
    app.connect("html-collect-pages", _results_page)
    app.connect("html-page-context", _add_box, priority=100)
    # This comes after the extensions that add or change pages.
    app.connect("build-finished", _index, priority=900)


def _strings(app: Sphinx) -> str | None:
    return box.strings_attribute(str(_("Search")), app.config.timra_options.get("strings") or {})


def _results_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """It has the address of Sphinx's own, which themes, links and bookmarks lead to."""
    title = escape(_("Search"))
    results = box.element("timra-results", {"strings": _strings(app)})
    context = {
        "title": title,
        "body": f"<h1>{title}</h1>{results}",
        "metatags": '<meta name="robots" content="noindex">',
    }
    yield "search", context, "page.html"


def _add_box(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    attributes = {"results-page": context["pathto"]("search"), "strings": _strings(app)}
    for name, classes in (("timra_box", "timra"), ("timra_icon", "timra timra-icon")):
        context[name] = Markup(box.element("timra-search", {"class": classes, **attributes}))
    context["theme_disable_search"] = True


def _index(app: Sphinx, failure: Exception | None) -> None:
    builder = app.builder
    if failure or not isinstance(builder, StandaloneHTMLBuilder):
        return
    folder = Path(app.outdir)
    # PyData loads Sphinx's own index on every page, and an older build may have left one.
    for name in ("searchindex.js", "_static/language_data.js"):
        (folder / name).write_text("")

    # The environment knows every document, also those that this build did not write again.
    files = [
        Path(builder.get_outfilename(name))
        for name in app.env.found_docs - _generated_pages(app)
        if not {"nosearch", "no-search"} & app.env.metadata.get(name, {}).keys()
    ]
    size = sum(file.stat().st_size for file in files if file.exists())
    site = Site(
        root=Path(app.confdir),
        folder=folder,
        pages=[file.relative_to(folder).as_posix() for file in files],
        excluded_elements=_EXCLUDED,
        links=_links(builder),
        # Sphinx's own search works in pages that are opened from a disk.
        single_file=builder.name == "html" and size <= _SINGLE_FILE_BYTES,
    )
    try:
        report = index_site(site, app.config.timra_options)
    except (BuildError, OSError) as error:
        raise TimraError(error) from None
    for warning in report.warnings:
        log.warning("timra: %s", warning, type="timra")
    log.info("timra: %s", summary(report))


def _generated_pages(app: Sphinx) -> set[str]:
    """A project may have empty documents of these names, to list them in a table of contents."""
    domains = app.env.domains.values()
    return {"genindex", "search"} | {f"{it.name}-{ix.name}" for it in domains for ix in it.indices}


def _links(builder: StandaloneHTMLBuilder) -> Literal["clean", "files"] | None:
    if builder.name == "dirhtml":
        return None
    return "files" if builder.link_suffix else "clean"
