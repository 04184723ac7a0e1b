"""Writes all the platformer's art into a folder."""

from pathlib import Path

import aseprite
import hero
from trail import level, runner, tiles


def save(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tiles.page().save(folder / "tiles.png", optimize=True)
    tiles.lift().save(folder / "lift.png", optimize=True)
    level.save(folder / "trail.tmx")
    (folder / "hero.aseprite").write_bytes(aseprite.encode(runner.tags(), hero.ORIGIN))
