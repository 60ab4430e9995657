"""What every package is made from: a binary for one platform, and its licences."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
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
PLATFORM_NAMES = {key: f"{system}-{cpu}" for key, (system, cpu, _) in PLATFORMS.items()}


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
