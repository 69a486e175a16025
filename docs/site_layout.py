"""An MkDocs hook that gives the site the same layout as the repository.

MkDocs reads only docs/, but the manual also has pages outside it, and links to files such as
tox.ini. With every file at its path from the repository's root, one relative link works both on
GitHub and in the site.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).resolve().parents[1]
OUTSIDE_DOCS = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", "examples/README.md"]
LINK = re.compile(r"\]\(([\w./-]+)[)#]")


def linked_files(page: Path) -> set[Path]:
    """Return the repository's files that a page links to. MkDocs reports any other link."""
    paths = {(page.parent / link).resolve() for link in LINK.findall(page.read_text("utf-8"))}
    return {path for path in paths if path.is_file() and path.is_relative_to(ROOT)}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Return the theme's files, the pages, and the files that the pages link to."""
    pages = {*(ROOT / name for name in OUTSIDE_DOCS), *ROOT.glob("docs/**/*.md")}
    ours = [
        File(
            path.relative_to(ROOT).as_posix(), str(ROOT), config.site_dir, config.use_directory_urls
        )
        for path in sorted(pages.union(*map(linked_files, pages)))
    ]
    return Files([*(file for file in files if file.src_dir != config.docs_dir), *ours])
