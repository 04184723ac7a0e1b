"""Writes all the dungeon's art into a folder."""

from pathlib import Path

import aseprite
from dungeon import explorer, extras, level, props, tiles
from dungeon.relief import Relief


def save(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    ground = tiles.tileset()
    things = props.tileset(ground.first + ground.count)
    ground.save(folder)
    things.save(folder)
    level.save(folder, ground, things)
    for name, picture in (("hero", Relief.image), ("hero_normals", Relief.normals)):
        (folder / f"{name}.aseprite").write_bytes(
            aseprite.encode(explorer.tags(picture), explorer.ORIGIN))
    for draw in (extras.depths, extras.mist, extras.icons, extras.palettes):
        draw().save(folder / f"{draw.__name__}.png", optimize=True)
