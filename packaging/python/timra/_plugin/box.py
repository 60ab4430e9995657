"""The markup of the search box, and the files that fit it into a theme."""

import html
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

SCRIPT = "timra-theme.js"
STYLES = "timra-theme.css"


def copy_assets(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in (SCRIPT, STYLES):
        shutil.copyfile(Path(__file__).with_name("static") / name, folder / name)


def start_tag(name: str, attributes: Mapping[str, str | None]) -> str:
    """Attributes whose value is None are left out."""
    given = (f' {key}="{html.escape(it)}"' for key, it in attributes.items() if it is not None)
    return f"<{name}{''.join(given)}>"


def element(name: str, attributes: Mapping[str, str | None]) -> str:
    return f"{start_tag(name, attributes)}</{name}>"


def strings_attribute(label: str, own: Mapping[str, object]) -> str | None:
    """`label` is the generator's word for "Search" in the page's language."""
    translated = {} if label == "Search" else {"search": label, "placeholder": label}
    strings = {**translated, **own}
    return json.dumps(strings, ensure_ascii=False) if strings else None
