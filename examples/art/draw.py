"""Draws all the examples' art into examples/assets, or into the folder given."""

import argparse
from pathlib import Path

import aseprite
import hero
import landscape
import lantern
import meadow
import snake
import sounds
import spirit
from dungeon import files as dungeon
from house import files as house
from mannequin import files as mannequin
from trail import files as trail


def draw(folder: Path) -> list[hero.Keyframe]:
    """Returns the lunge's keyframes, which walk.c lists."""
    atlas, lunge = hero.atlas()
    spirit_image, spirit_mask = spirit.image_and_mask()
    layers = landscape.layers()
    pictures = {
        "hero.png": atlas,
        "snake.png": snake.strip(),
        "spirit.bmp": spirit_image,
        "spirit_mask.bmp": spirit_mask,
        "lantern.png": lantern.stone(),
        "glow.png": lantern.glow(),
        "firefly.png": lantern.firefly(),
        "backdrop.png": landscape.flattened(list(layers.values())),
        **{f"layers/{name}.png": layer for name, layer in layers.items()},
    }
    (folder / "layers").mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        picture.save(folder / name, optimize=True)
    (folder / "hero.aseprite").write_bytes(aseprite.encode(hero.tags(), hero.ORIGIN))
    (folder / "fire.aseprite").write_bytes(aseprite.encode(lantern.fire(), lantern.FIRE_ORIGIN))
    dungeon.save(folder / "dungeon")
    house.save(folder / "house")
    mannequin.save(folder)
    trail.save(folder / "lanterns")
    meadow.save(folder / "gate")
    sounds.save(folder / "sounds")
    return lunge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent / "../assets")
    for keyframe in draw(parser.parse_args().folder):
        print("{.rect = {%d, %d, %d, %d}, .offset = {%d, %d}, .duration = %g},"
              % (*keyframe.rect, *keyframe.offset, keyframe.seconds))


if __name__ == "__main__":
    main()
