"""Extracts links, anchors and code from Markdown."""

import re
from pathlib import Path

FENCED_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
CODE_SPAN = re.compile(r"`([^`]+)`")


def read_prose(path: Path) -> str:
    return FENCED_BLOCK.sub("", path.read_text())


def list_code(path: Path) -> list[str]:
    """The code spans, and the commands in shell blocks."""
    code = [" ".join(span.split()) for span in CODE_SPAN.findall(read_prose(path))]
    for language, block in FENCED_BLOCK.findall(path.read_text()):
        if language in ("sh", "console"):
            prompt = r"\$ " if language == "console" else ""
            code += re.findall(rf"^{prompt}(.+)", block.replace("\\\n", " "), re.M)
    return code


def list_anchors(path: Path) -> set[str]:
    """The anchors that GitHub derives from the headings."""
    headings = re.findall(r"^#+ (.+)", read_prose(path), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def find_dead_links(path: Path, root: Path) -> list[str]:
    """The relative links in `path` to no file under `root`, or to no heading in that file."""
    dead_links = []
    for link in re.findall(r"\]\((?!\w+:)([^) ]+)", read_prose(path)):
        name, _, anchor = link.partition("#")
        target = (path.parent / name if name else path).resolve()
        exists = target.exists() and target.is_relative_to(root.resolve())
        if not exists or (anchor and anchor not in list_anchors(target)):
            dead_links.append(link)
    return dead_links
