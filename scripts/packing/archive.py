"""Packs one platform's archive, and reads archives back."""

import tarfile
import tempfile
from pathlib import Path

from .build import PLATFORM_NAMES, Build


def archive_name(platform: tuple[str, str]) -> str:
    """It has no version, so that a release's URL follows from its tag alone."""
    return f"timra-{PLATFORM_NAMES[platform]}.tar.gz"


def pack_archive(build: Build, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build.write_into(Path(scratch))
        with tarfile.open(out / archive_name(build.platform), "w:gz") as archive:
            for file in sorted(Path(scratch).iterdir()):
                archive.add(file, file.name)


def unpack_archives(folder: Path, scratch: Path) -> list[Build]:
    """The builds whose archives are in `folder`. Their binaries are written to `scratch`."""
    builds = []
    for platform, name in PLATFORM_NAMES.items():
        if not (file := folder / archive_name(platform)).exists():
            continue
        with tarfile.open(file) as archive:
            files = {it.name: archive.extractfile(it).read() for it in archive}
        build = Build(scratch / name, platform, files)
        build.binary.write_bytes(files.pop(build.file_name))
        builds.append(build)
    if not builds:
        raise SystemExit(f"there is no archive in {folder}")
    return builds
