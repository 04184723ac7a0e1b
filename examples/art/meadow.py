"""The third-person game's ground, as heights and colours, and the masonry of its wall."""

from pathlib import Path

import numpy as np
from PIL import Image

SIDE = 48  # metres


def masonry() -> Image.Image:
    """Four courses of two stones, which repeat."""
    y, x = np.indices((128, 128))
    x = (x + y // 32 * 37) % 128
    chance = np.random.default_rng(2)
    stones = chance.uniform(205, 250, (4, 2))[y // 32, x // 64] + chance.uniform(-6, 6, x.shape)
    joint = np.minimum(np.minimum(x % 64, 63 - x % 64), np.minimum(y % 32, 31 - y % 32))
    return Image.fromarray((stones * np.minimum(0.6 + 0.2 * joint, 1)).astype(np.uint8))


def save(folder: Path) -> None:
    """Hummocks and a knoll, which level out towards the wall at Z = -10."""
    z, x = (np.indices((97, 97)) / 96 - 0.5) * SIDE
    hummocks = np.sin(1.3 * x + 0.7 * z) * np.sin(0.5 * x - 1.5 * z) + np.sin(0.45 * x + 0.6 * z)
    knoll = np.exp(-((x - 11) ** 2 + (z - 4) ** 2) / 22)
    rim = np.clip((np.maximum(abs(x), z) - 16) / 8, 0, 1) ** 2
    wild = np.clip((z + 8) / 4, 0, 1) * np.clip(np.hypot(x + 11, z - 1) / 3 - 1.6, 0, 1)
    heights = 0.1 + (0.025 * hummocks + 0.42 * knoll) * wild + 0.75 * rim
    folder.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.round(heights * 255).astype(np.uint8)).save(folder / "heights.png")

    z, x = (np.indices((384, 384)) / 383 - 0.5) * SIDE
    speckle = np.random.default_rng(1).uniform(-1, 1, x.shape)
    patches = np.sin(0.9 * x + 2 * np.sin(0.6 * z)) * np.sin(1.1 * z + 2 * np.sin(0.5 * x))
    path = np.clip((1.3 - abs(x - np.sin(0.3 * (z + 10)) * (z > -10)) + 0.2 * speckle) * 3, 0, 1)
    grass = np.array([96, 138, 66]) + np.multiply.outer(patches, [14, 10, 2])
    colors = grass + (np.array([168, 142, 104]) - grass) * path[..., None]
    colors = np.round(colors / 4 + speckle[..., None]) * 4
    Image.fromarray(colors.astype(np.uint8)).save(folder / "grass.png", optimize=True)
    masonry().save(folder / "masonry.png", optimize=True)
