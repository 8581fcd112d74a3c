"""The links of the README and the manual: in the checkout, or where GLCLBENCH_MANUAL says."""

import os
import re
from pathlib import Path

import pytest

import harness

ROOT = Path(os.environ.get("GLCLBENCH_MANUAL", harness.ROOT)).resolve()
MANUAL = sorted((ROOT / "docs").glob("*.md"))
# Not the whole tree, which may hold builds and other people's packages.
FOLDERS = ("bench", "examples", "gpu", "kernels", "platform", "results", "strategies", "tests")
READMES = sorted(page for folder in FOLDERS for page in (ROOT / folder).rglob("README.md")
                 if not any(part == "node_modules" or part.startswith(".")
                            for part in page.relative_to(ROOT).parts))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"),
                  flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        if not re.match(r"[a-z]+:", target):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """Its headings, as GitHub spells them in links."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)}


@pytest.mark.parametrize("page", [ROOT / "README.md", *MANUAL, *READMES],
                         ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    assert [f"{file}#{anchor}" for file, anchor in links(page)
            if not file.exists() or anchor and anchor not in anchors(file)] == []


def test_the_readme_links_every_page_of_the_manual():
    assert MANUAL and set(MANUAL) - {file for file, _ in links(ROOT / "README.md")} == set()
