"""Packs the npm package. It holds every platform's binary, and so depends on no other package."""

import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from .build import PLATFORM_NAMES, ROOT, SUMMARY, VERSION, WORKSPACE, Build, run


def pack_npm(builds: list[Build], out: Path) -> None:
    manifest = json.loads((ROOT / "packaging/npm/package.json").read_text())
    manifest |= {"version": VERSION, "description": SUMMARY, "license": WORKSPACE["license"]}
    programs = {f"package/{path}" for path in manifest["bin"].values()}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")
        for licence in ("LICENSE-MIT", "LICENSE-APACHE"):
            shutil.copy(ROOT / licence, folder)
        run("node", "scripts/bundle-npm.js", folder)
        for build in builds:
            place = f"bin/{PLATFORM_NAMES[build.platform]}"
            (folder / place).mkdir(parents=True)
            build.write_into(folder / place)
            programs.add(f"package/{place}/{build.file_name}")

        # `npm pack` takes modes from the disk, and Windows has none that makes a file a program.
        with tarfile.open(out / f"timra-{VERSION}.tgz", "w:gz", compresslevel=6) as archive:
            for file in sorted(it for it in folder.rglob("*") if it.is_file()):
                entry = tarfile.TarInfo(f"package/{file.relative_to(folder).as_posix()}")
                entry.size = file.stat().st_size
                entry.mode = 0o755 if entry.name in programs else 0o644
                with file.open("rb") as content:
                    archive.addfile(entry, content)
