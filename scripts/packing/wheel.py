"""Packs the wheel."""

import base64
import hashlib
import zipfile
from pathlib import Path

from .build import PLATFORMS, ROOT, SUMMARY, VERSION, WORKSPACE, Build

SOURCE = ROOT / "packaging/python"


def package_files() -> dict[str, bytes]:
    files = sorted(it for it in (SOURCE / "timra").rglob("*") if "__pycache__" not in it.parts)
    return {it.relative_to(SOURCE).as_posix(): it.read_bytes() for it in files if it.is_file()}


def pack_wheel(build: Build, out: Path) -> None:
    """The binary is the wheel's one script, so no Python starts when it runs.

    For that reason the wheel states no Requires-Python, though its package needs 3.11.
    """
    tags = [PLATFORMS[build.platform][2]]
    if build.platform[0] == "linux":
        glibc = build.oldest_glibc()
        systems = [f"manylinux_2_{glibc}"] if glibc else ["manylinux_2_17", "musllinux_1_1"]
        tags = [f"{system}_{tags[0]}" for system in systems]
    info = f"timra-{VERSION}.dist-info"
    metadata = ["Metadata-Version: 2.4", "Name: timra", f"Version: {VERSION}"]
    metadata += [f"Summary: {SUMMARY}", f"License-Expression: {WORKSPACE['license']}"]
    metadata += [f"License-File: {name}" for name in build.texts]
    wheel = ["Wheel-Version: 1.0", "Generator: timra", "Root-Is-Purelib: false"]
    wheel += [f"Tag: py3-none-{tag}" for tag in tags]
    script = f"timra-{VERSION}.data/scripts/{build.file_name}"
    files = {
        **package_files(),
        script: build.binary.read_bytes(),
        f"{info}/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{info}/WHEEL": "\n".join([*wheel, ""]).encode(),
        f"{info}/entry_points.txt": b"[mkdocs.plugins]\ntimra = timra.mkdocs:TimraPlugin\n",
        **{f"{info}/licenses/{name}": text for name, text in build.texts.items()},
    }
    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with zipfile.ZipFile(out / f"timra-{VERSION}-py3-none-{'.'.join(tags)}.whl", "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == script else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
