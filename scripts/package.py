#!/usr/bin/env python3
"""Builds the game and makes its archive in dist/, for the platform that this runs on.

Windows gets a zip with a launcher, macOS a zip with an .app, and Linux a tarball with a desktop
entry. Each has the editable editions, the player's guide and the licences. $CARGO names another cargo.
"""

import argparse
import json
import os
import plistlib
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NAME = "Property Tycoon"
LICENCE_FILE = re.compile(r"(un)?licen[sc]e|copying|copyright|notice", re.IGNORECASE)
Package = dict[str, Any]


def cargo(*words: str) -> str:
    command = [os.environ.get("CARGO", "cargo"), *words]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def licence_texts(package: Package) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    named = [path for path in sorted(folder.iterdir()) if LICENCE_FILE.match(path.name)]
    files = [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    return [file.read_text("utf-8", "replace").strip() for file in files if file.is_file()]


def notices(packages: list[Package], target: str, features: str) -> str:
    """Every crate that is linked in, and then each licence text once, with the crates that carry it."""
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}", f"--features={features}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    summary = [
        f"{NAME} contains Rust's standard library (MIT OR Apache-2.0) and the libraries below.",
        "The source of each is at the address given. Slint is used under its royalty-free licence.",
        "The licences' texts follow. For a library that ships none, the standard text of its licence applies.\n",
    ]
    carriers: dict[str, list[str]] = {}
    for package in packages:
        if package["source"] and (package["name"], f"v{package['version']}") in linked:
            facts = [package["name"], package["version"], f"({package['license']})", package["repository"] or ""]
            summary.append(" ".join([*facts, *package["authors"]]).strip())
            for text in licence_texts(package):
                carriers.setdefault(text, []).append(package["name"])
    for licence, font in [("OFL.txt", "the font Lato"), ("OFL-Inconsolata.txt", "the font Inconsolata")]:
        carriers[(ROOT / "ui/fonts" / licence).read_text("utf-8")] = [font]
    texts = [f"\n{'=' * 79}\nFor {', '.join(names)}:\n\n{text}" for text, names in carriers.items()]
    return "\n".join([*summary, *texts]) + "\n"


def add_for_windows(built: Path, folder: Path) -> None:
    shutil.copy2(built / "tycoon.exe", folder)
    shutil.copy2(built / "tycoon-launcher.exe", folder / f"{NAME}.exe")


def add_for_macos(built: Path, folder: Path, version: str) -> None:
    contents = folder / f"{NAME}.app/Contents"
    for source, place in [(built / "tycoon", "MacOS"), (ROOT / "packaging/icon.icns", "Resources")]:
        (contents / place).mkdir(parents=True)
        shutil.copy2(source, contents / place)
    information = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "games.watson.property-tycoon",
        "CFBundleExecutable": "tycoon",
        "CFBundleIconFile": "icon.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleVersion": version,
        "CFBundleShortVersionString": version,
        "LSApplicationCategoryType": "public.app-category.board-games",
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To find and join your friends' games on this network.",
        "NSBonjourServices": ["_propertytycoon._udp"],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(information))
    # With no signature at all, not even this anonymous one, macOS calls a downloaded bundle damaged.
    subprocess.run(["codesign", "--force", "--sign", "-", contents.parent], check=True)


def add_for_linux(built: Path, folder: Path) -> None:
    for source in [built / "tycoon", ROOT / "packaging/property-tycoon.desktop", ROOT / "packaging/add-to-menu.sh"]:
        shutil.copy2(source, folder)
    shutil.copy2(ROOT / "ui/art/icon.svg", folder / "property-tycoon.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--target", help="build for this target triple instead")
    parser.add_argument("--sound", action="store_true", help="on Linux, add sound, which needs ALSA's headers")
    arguments = parser.parse_args()
    target: str = arguments.target or re.findall(r"host: (\S+)", cargo("-vV"))[0]
    features = "launcher" if "windows" in target else "sound" if arguments.sound else "gui"

    cross = [f"--target={target}"] if arguments.target else []
    cargo("build", "--release", "--locked", f"--features={features}", *cross)
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features", f"--filter-platform={target}"))
    built = Path(metadata["target_directory"], arguments.target or "", "release")
    version = next(package["version"] for package in metadata["packages"] if package["name"] == "property-tycoon")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, f"property-tycoon-{version}-{target}")
        for part in ["data", "docs", "exercises"]:
            shutil.copytree(ROOT / part, folder / part)
        for part in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]:
            shutil.copy2(ROOT / part, folder)
        (folder / "THIRD-PARTY.txt").write_text(notices(metadata["packages"], target, features), "utf-8")
        if "windows" in target:
            add_for_windows(built, folder)
        elif "apple" in target:
            add_for_macos(built, folder, version)
        else:
            add_for_linux(built, folder)
        kind = "gztar" if "linux" in target else "zip"
        print(shutil.make_archive(str(ROOT / "dist" / folder.name), kind, scratch, folder.name))


if __name__ == "__main__":
    main()
