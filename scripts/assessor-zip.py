#!/usr/bin/env python3
"""Makes dist/property-tycoon-assessor.zip: the committed source, and the documents as PDF.

It needs git, npm (for marked and mermaid) and Chromium, which $CHROMIUM may name.
"""

import html
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ["marked@15", "mermaid@11"]


def browser() -> list[str]:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None) or sys.exit("Chromium is not on the PATH")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return [program, "--headless", "--disable-gpu", "--disable-quic", *quiet, *["--no-sandbox"] * is_root]


def print_to_pdf(document: Path, pdf: Path, scratch: Path) -> None:
    page = scratch / "page.html"
    page.write_text(
        Template((ROOT / "packaging/document.html").read_text("utf-8")).substitute(
            folder=html.escape(document.parent.as_uri()),
            fonts=html.escape((ROOT / "ui/fonts").as_uri()),
            modules=html.escape((scratch / "node_modules").as_uri()),
            markdown=json.dumps(document.read_text("utf-8")).replace("<", "\\u003c"),
        ),
        "utf-8",
    )
    flags = [f"--user-data-dir={scratch / 'profile'}", "--virtual-time-budget=30000", "--no-pdf-header-footer"]
    command = [*browser(), *flags, f"--print-to-pdf={pdf}", "--dump-dom", page.as_uri()]
    shown = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    if '<body class="drawn">' not in shown:
        sys.exit(f"{document.name}: a picture or a diagram could not be drawn")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = scratch / "property-tycoon"
        source, documents = folder / "source", folder / "documents"
        subprocess.run(["git", "archive", "--output", scratch / "source.tar", "HEAD"], cwd=ROOT, check=True)
        shutil.unpack_archive(scratch / "source.tar", source)
        npm = shutil.which("npm") or sys.exit("npm is not on the PATH")
        subprocess.run([npm, "install", "--silent", "--prefix", name, *PACKAGES], check=True)
        documents.mkdir()
        for document in [source / "README.md", *sorted(source.glob("docs/*.md"))]:
            print_to_pdf(document, documents / f"{document.stem}.pdf", scratch)
        print(shutil.make_archive(str(ROOT / "dist/property-tycoon-assessor"), "zip", scratch, folder.name))


if __name__ == "__main__":
    main()
