"""Writing the site's files so that no browser mixes those of two builds.

A host lets browsers keep a file for some time without asking again. So the address of each file holds a hash of its
content, and a page, whose address must stay, asks whether it is still the newest.
"""

import hashlib
from pathlib import Path
from string import Template

from .commands import HERE

CHARSET = '<meta charset="utf-8">'


def publish(site: Path, file: Path) -> str:
    """Copy a file into the site. Gives its path there, in which its name is kept, as a wheel's must be."""
    content = file.read_bytes()
    path = f"static/{_digest(content)}/{file.name}"
    (site / path).parent.mkdir(parents=True, exist_ok=True)
    (site / path).write_bytes(content)
    return path


def sizes(site: Path, paths: list[str], root: str) -> dict[str, int]:
    """The size of each file, by its address from a page. `root` is the way from that page to the site's folder."""
    return {root + path: (site / path).stat().st_size for path in paths}


def write_page(file: Path, page: str) -> None:
    """Write a page that reloads itself when the server has a newer one."""
    file.parent.mkdir(exist_ok=True)
    check = filled("newest", version=_digest(page.encode()))
    file.write_text(inserted(page, check, after=CHARSET), encoding="utf-8")


def inserted(page: str, html: str, after: str) -> str:
    if after not in page:
        raise ValueError(f"a page of the site has no {after}")
    return page.replace(after, f"{after}\n{html}", 1)


def filled(template: str, **values: str) -> str:
    return Template((HERE / f"templates/{template}.html").read_text(encoding="utf-8")).substitute(values)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
