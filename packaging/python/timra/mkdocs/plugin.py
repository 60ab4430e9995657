"""Takes the place of the `search` plugin, and indexes the site after each build."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateNotFound
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from .._plugin import box
from .._plugin.site import Site, index_folder, index_site, summary
from .._report import BuildError
from . import sections, themes

log = get_plugin_logger("timra")

_ASSETS = "assets"
# A blog's lists repeat posts, and a table of contents headings, whether or not those are hidden.
_EXCLUDED = [".md-post--excerpt", "div.toc", ".md-source-file", ".md-feedback"]
_EXCLUDED += [".mkdocs-draft-marker", f"[{sections.ATTRIBUTE}]"]


class TimraPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._pages: set[str] = set()
        self._boosts: dict[str, float] = {}
        self._is_serving = False
        self._label = "Search"
        self._template_base = "."
        # A plugin for translations builds the other languages within the first one's build.
        self._open_builds = 0

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """The binary checks the options, and knows the nearest valid word."""
        self._options = options
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        # With this hook, `serve` keeps the object, so `--dirty` has the boosts of unread pages.
        self._is_serving = command == "serve"

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        # The theme shows its own box, and loads its index, as long as that plugin is there.
        for name in ("search", "material/search"):
            if search := config.plugins.pop(name, None):
                for methods in config.plugins.events.values():
                    methods[:] = [it for it in methods if getattr(it, "__self__", 0) is not search]
        with _as_plugin_error():
            index_folder(self._options)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if not self._open_builds:
            self._pages.clear()
        self._open_builds += 1

    def on_build_error(self, *, error: Exception) -> None:
        self._open_builds = 0

    @event_priority(-100)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._label = _search_label(env, config)
        # With `--dirty`, a page that has not changed gets no event of its own.
        self._pages |= {
            _path_in_site(file.abs_dest_path, config)
            for file in files.documentation_pages()
            if file.page
        }

    @event_priority(100)
    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = page.content and sections.mark_excluded(page.content)

    # This comes before the plugins that minify pages.
    @event_priority(50)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        search = page.meta.get("search")
        search = search if isinstance(search, dict) else {}
        path = _path_in_site(page.file.abs_dest_path, config)
        self._pages.add(path)
        self._boosts.pop(path, None)
        if search.get("exclude"):
            # A mark in the page outlasts a `--dirty` build, and binds a later `timra build` too.
            output = themes.with_head(output, '<meta name="timra" content="noindex">')
        elif "boost" in search:
            try:
                self._boosts[path] = float(search["boost"])
            except (TypeError, ValueError):
                log.warning(f"{page.file.src_uri}: `search.boost` must be a number")
        # Material searches a page's tags, which it shows in a navigation landmark.
        tags = page.meta.get("tags")
        for tag in tags if isinstance(tags, list) else []:
            meta = box.start_tag("meta", {"property": "article:tag", "content": str(tag)})
            output = themes.with_head(output, meta)
        return self._with_search(output, get_relative_url(".", page.url), config, page.content)

    def on_template_context(self, context: Any, /, **_: Any) -> None:
        self._template_base = context["base_url"]

    @event_priority(50)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        is_page = template_name.endswith(".html")
        return self._with_search(output, self._template_base, config) if is_page else output

    # This comes after the plugins that add or change pages.
    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._open_builds -= 1
        if self._open_builds:
            return
        box.copy_assets(Path(config.site_dir, _ASSETS))
        offline = config.plugins.get("material/offline")
        config_file = Path(config.config_file_path or "mkdocs.yml").absolute()
        site = Site(
            root=config_file.parent,
            usual_folder=_configured_site_dir(config_file, config),
            is_preview=self._is_serving,
            folder=Path(config.site_dir),
            pages=self._pages,
            excluded_elements=_EXCLUDED,
            links=None if config.use_directory_urls else "files",
            single_file=bool(offline and offline.config["enabled"]),
            boosts={page: it for page, it in self._boosts.items() if page in self._pages},
        )
        with _as_plugin_error():
            report = index_site(site, self._options)
        for warning in report.warnings:
            log.warning(warning)
        log.info(summary(report))

    def _with_search(
        self, page: str, base_url: str, config: MkDocsConfig, content: str | None = None
    ) -> str:
        if not themes.is_document(page):
            return page
        assets = posixpath.join(base_url, _ASSETS)
        is_instant = "navigation.instant" in (config.theme.get("features") or [])
        script = {
            "src": f"{assets}/{box.SCRIPT}",
            "defer": "",
            "data-index": f"../{index_folder(self._options)}/",
            "data-keys": "sf" if "md-header__inner" in page else "s",
            "data-query": "",
            "data-router": "" if is_instant else None,
        }
        styles = box.start_tag("link", {"rel": "stylesheet", "href": f"{assets}/{box.STYLES}"})
        page = themes.with_head(page, styles + box.element("script", script))
        strings = box.strings_attribute(self._label, self._options.get("strings") or {})
        element = box.element("timra-search", {"class": "timra", "strings": strings})
        # A box in the site's own templates takes the place of this one. One in a page does not.
        has_box = page.count("<timra-search") > (content or "").count("<timra-search")
        return themes.with_box(page, "" if has_box else element)


def _path_in_site(file: str, config: MkDocsConfig) -> str:
    return Path(file).relative_to(config.site_dir).as_posix()


def _configured_site_dir(config_file: Path, config: MkDocsConfig) -> Path | None:
    """`serve` and `--site-dir` replace it in the config that plugins get."""
    if not config_file.is_file():
        return None
    with config_file.open("rb") as file:
        return config_file.parent / str(
            yaml_load(file, get_yaml_loader(config=config)).get("site_dir") or "site"
        )


def _search_label(env: Environment, config: MkDocsConfig) -> str:
    """Material has translations of its own, and other themes use gettext."""
    try:
        texts: Any = env.get_template("partials/language.html").make_module({"config": config})
        return str(texts.t("search.placeholder"))
    except (TemplateNotFound, AttributeError):
        return env.from_string("{% trans %}Search{% endtrans %}").render()


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints that with no traceback, and `serve` carries on."""
    try:
        yield
    except (BuildError, OSError) as error:
        raise PluginError(f"timra: {error}") from error
