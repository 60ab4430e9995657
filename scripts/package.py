#!/usr/bin/env python3
"""Builds Timra's packages into dist/packages: an archive, a wheel, npm packages and the crates."""

import argparse
import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORKSPACE = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]
VERSION: str = WORKSPACE["version"]
SUMMARY: str = tomllib.loads((ROOT / "builder/Cargo.toml").read_text())["package"]["description"]

# By Rust's names for the system and the processor: npm's names for them, and the wheel's tag.
PLATFORMS = {
    ("linux", "x86_64"): ("linux", "x64", "x86_64"),
    ("linux", "aarch64"): ("linux", "arm64", "aarch64"),
    ("darwin", "x86_64"): ("darwin", "x64", "macosx_10_12_x86_64"),
    ("darwin", "aarch64"): ("darwin", "arm64", "macosx_11_0_arm64"),
    ("windows", "x86_64"): ("win32", "x64", "win_amd64"),
}
NPM_NAMES = {key: f"timra-{system}-{cpu}" for key, (system, cpu, _) in PLATFORMS.items()}


@dataclass
class Build:
    """A binary, the platform that it runs on, and the texts that go with it."""

    binary: Path
    platform: tuple[str, str]
    texts: dict[str, bytes]

    @property
    def file_name(self) -> str:
        return "timra.exe" if self.platform[0] == "windows" else "timra"

    def write_into(self, folder: Path) -> None:
        shutil.copyfile(self.binary, folder / self.file_name)
        (folder / self.file_name).chmod(0o755)
        for name, text in self.texts.items():
            (folder / name).write_bytes(text)

    def oldest_glibc(self) -> int | None:
        """The minor version of the glibc that the binary needs. None if it is static."""
        needed = re.findall(rb"\0GLIBC_2\.(\d+)", self.binary.read_bytes())
        return max(map(int, needed), default=None)


def run(*command: str | Path, **options: object) -> str:
    program = shutil.which(command[0])
    if not program:
        raise SystemExit(f"{command[0]} is not on PATH")
    arguments = [program, *command[1:]]
    return subprocess.check_output(arguments, encoding="utf-8", **{"cwd": ROOT, **options})


def compile_binary(target: str) -> Path:
    command = ["cargo", "build", "--release", "--locked", "--package", "timra", "--target", target]
    environment = {**os.environ, "CARGO_PROFILE_RELEASE_STRIP": "true"}
    output = run(*command, "--message-format=json-render-diagnostics", env=environment)
    messages = map(json.loads, output.splitlines())
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


def licence_texts(target: str) -> dict[str, bytes]:
    """Our licences, and those of the crates that the binary is built from."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target]
    crates_by_text: dict[bytes, list[str]] = {}
    for crate in json.loads(run(*command))["packages"]:
        if not crate["source"]:
            continue
        folder = Path(crate["manifest_path"]).parent
        files = sorted([*folder.iterdir(), *folder.glob("data/*")])
        notices = [it for it in files if re.match("(?i)licen[cs]e|copying|notice", it.name)]
        texts = [notice.read_bytes() for notice in notices if notice.is_file()]
        for text in texts or [f"Licensed under {crate['license']}.".encode()]:
            crates_by_text.setdefault(text, []).append(f"{crate['name']} {crate['version']}")
    parts = [f"== {', '.join(crates)}\n\n".encode() + it for it, crates in crates_by_text.items()]
    parts.append(b"== SCOWL\n\n" + (ROOT / "engine/data/LICENSE-SCOWL").read_bytes())
    own = {name: (ROOT / name).read_bytes() for name in ("LICENSE-MIT", "LICENSE-APACHE")}
    return {**own, "THIRD-PARTY.txt": b"\n\n".join(parts)}


def pack_archive(build: Build, out: Path) -> None:
    """Its name has no version, so that a release's URL follows from its tag alone."""
    with tempfile.TemporaryDirectory() as scratch:
        build.write_into(Path(scratch))
        with tarfile.open(out / f"{NPM_NAMES[build.platform]}.tar.gz", "w:gz") as archive:
            for file in sorted(Path(scratch).iterdir()):
                archive.add(file, file.name)


def pack_wheel(build: Build, out: Path) -> None:
    """The binary is the wheel's one script, so no Python starts when it runs."""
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
        script: build.binary.read_bytes(),
        f"{info}/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{info}/WHEEL": "\n".join([*wheel, ""]).encode(),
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


def pack_npm(build: Build, out: Path) -> None:
    """A package with the binary, and one with a launcher that depends on every platform's."""

    def pack(folder: Path, **manifest: object) -> None:
        common = {"version": VERSION, "description": SUMMARY, "license": WORKSPACE["license"]}
        (folder / "package.json").write_text(json.dumps({**manifest, **common}, indent=2))
        run("npm", "pack", "--silent", "--pack-destination", out, cwd=folder)

    system, cpu, _ = PLATFORMS[build.platform]
    with tempfile.TemporaryDirectory() as scratch:
        build.write_into(Path(scratch))
        name = NPM_NAMES[build.platform]
        pack(Path(scratch), name=name, os=[system], cpu=[cpu], preferUnplugged=True)
    with tempfile.TemporaryDirectory() as scratch:
        for file in ("packaging/npm/timra.js", "LICENSE-MIT", "LICENSE-APACHE"):
            shutil.copy(ROOT / file, scratch)
        pack(
            Path(scratch),
            name="timra",
            type="module",
            bin={"timra": "timra.js"},
            engines={"node": ">=18"},
            optionalDependencies=dict.fromkeys(NPM_NAMES.values(), VERSION),
        )


def pack_crates(out: Path, verify: bool) -> None:
    command = ["cargo", "package", "--workspace", "--locked", "--allow-dirty"]
    run(*command, *([] if verify else ["--no-verify"]))
    metadata = json.loads(run("cargo", "metadata", "--no-deps", "--format-version=1"))
    for crate in Path(metadata["target_directory"], "package").glob(f"*-{VERSION}.crate"):
        shutil.copy(crate, out)


def main() -> None:
    packers = {"archive": pack_archive, "wheel": pack_wheel, "npm": pack_npm}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*packers, "crates"], help="default: all")
    parser.add_argument("--target", help="a Rust target; default: this machine's")
    parser.add_argument("--binary", type=Path, help="pack this binary, and compile nothing")
    parser.add_argument("--out", type=Path, default=ROOT / "dist/packages")
    options = parser.parse_args()
    kinds = options.only or [*packers, "crates"]
    out = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)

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
