#!/usr/bin/env python3
"""Builds Timra's packages into dist/packages: an archive, a wheel, a tarball for npm, crates."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from packing.archive import pack_archive, unpack_archives
from packing.build import PLATFORMS, ROOT, VERSION, Build, compile_binary, licence_texts, run
from packing.npm import pack_npm
from packing.wheel import pack_wheel


def pack_crates(out: Path, verify: bool) -> None:
    command = ["cargo", "package", "--workspace", "--locked", "--allow-dirty"]
    run(*command, *([] if verify else ["--no-verify"]))
    metadata = json.loads(run("cargo", "metadata", "--no-deps", "--format-version=1"))
    for crate in Path(metadata["target_directory"], "package").glob(f"*-{VERSION}.crate"):
        shutil.copy(crate, out)


def main() -> None:
    packers = {
        "archive": pack_archive,
        "wheel": pack_wheel,
        "npm": lambda build, out: pack_npm([build], out),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*packers, "crates"], help="default: all")
    parser.add_argument("--target", help="a Rust target; default: this machine's")
    parser.add_argument("--binary", type=Path, help="pack this binary, and compile nothing")
    parser.add_argument(
        "--gather",
        action="store_true",
        help="only pack the npm package, with the binary of every archive in the output folder",
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist/packages")
    options = parser.parse_args()
    kinds = [] if options.gather else options.only or [*packers, "crates"]
    out = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)

    if options.gather:
        with tempfile.TemporaryDirectory() as scratch:
            pack_npm(unpack_archives(out, Path(scratch)), out)
    if chosen := [packers[kind] for kind in kinds if kind in packers]:
        target = options.target or run("rustc", "--print", "host-tuple").strip()
        parts = target.split("-")
        platform = next((it for it in PLATFORMS if set(it) <= set(parts)), None)
        if not platform:
            raise SystemExit(f"there are no packages for {target}; use `cargo install`")
        build = Build(options.binary or compile_binary(target), platform, licence_texts(target))
        for pack in chosen:
            pack(build, out)
    if "crates" in kinds:
        pack_crates(out, verify=not options.binary)
    print(*sorted(out.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
