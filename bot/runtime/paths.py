"""The files that belong to a database, which lie beside it."""

from pathlib import Path


def beside(path: Path, ending: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + ending)


def own_files(path: Path) -> list[Path]:
    return [beside(path, ending) for ending in ("", "-wal", "-shm", "-lock", ".pulse", ".starts")]
