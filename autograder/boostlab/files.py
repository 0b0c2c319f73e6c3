"""Naming and decoding files, and writing them so that an interruption never leaves half."""

import functools
import os
from pathlib import Path

from pathvalidate import sanitize_filename


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_if_changed(path: Path, content: bytes) -> bool:
    """Leave an unchanged file alone, so that its date tells when it last changed."""
    changed = not path.exists() or path.read_bytes() != content
    if changed:
        write_atomically(path, content)
    return changed


@functools.lru_cache(maxsize=256)  # a class's files share a few names
def safe_name(name: str) -> str:
    """Return a name under which any operating system can store a file, with its ending."""
    short = name if len(name.encode()) <= 200 else f"{name[:35]}~{name[-14:]}"
    return sanitize_filename(short, replacement_text="_") or "_"


def detect_encoding(data: bytes, among: tuple[str, ...] | None = None) -> str:
    if not data:
        return "utf-8"
    import chardet  # slow to import, and most runs decode nothing

    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, include_encodings=among)
    return found["encoding"] or "utf-8"
