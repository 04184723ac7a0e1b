"""The materials, with colour, normal and roughness maps worked out from noise and heights."""

import numpy as np
from PIL import Image, ImageDraw

from .glb import Json
from .shapes import Array, Numbers, array, unit

SIDE = 128  # texels
U, V = np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE] * 2)


def noise(seed: int, across: float, down: float) -> Array:
    """It tiles, has about so many waves each way, and a deviation of one."""
    waves = np.fft.fftfreq(SIDE, 1 / SIDE)
    keep = np.exp(-(waves / across) ** 2 - (waves[:, None] / down) ** 2)
    white = np.random.default_rng(seed).normal(size=(SIDE, SIDE))
    smooth = np.fft.ifft2(np.fft.fft2(white) * keep).real
    return np.asarray((smooth - smooth.mean()) / smooth.std())


def picture(values: Numbers) -> Image.Image:
    """With 86 levels a channel, which halves the file."""
    return Image.fromarray((np.clip(values, 0, 1) * 85).round().astype(np.uint8) * 3)


def normal_map(height: Array) -> Image.Image:
    """The height is in texels."""
    def slope(axis: int) -> Array:
        return np.asarray(np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2
    return picture(unit(array(-slope(1), slope(0), 1)) / 2 + 0.5)


def plain(color: Numbers, roughness: float, metal: float = 0) -> Json:
    """The colour is in linear light, with alpha."""
    return {"pbrMetallicRoughness": {"baseColorFactor": color, "roughnessFactor": roughness,
                                     "metallicFactor": metal}}


def mapped(color: Numbers, shade: Array, height: Array, roughness: Array) -> Json:
    return {"normalTexture": normal_map(height), "pbrMetallicRoughness": {
        "baseColorTexture": picture(shade[..., None] * color), "metallicFactor": 0,
        "metallicRoughnessTexture": picture(array(0, roughness, 0))}}


def wood() -> Json:
    grain = 0.7 * noise(1, 40, 1.5) + 0.5 * np.sin(2 * np.pi * 9 * U + 2.5 * noise(2, 3, 1.5))
    return mapped((0.56, 0.39, 0.25), 1 + 0.09 * grain, 0.15 * grain, 0.6 - 0.06 * grain)


def bark() -> Json:
    plates = np.minimum(abs(noise(3, 9, 4)), 0.7)
    return mapped((0.52, 0.33, 0.23), 0.5 + 0.7 * plates, 3 * plates, 0.95 - 0.1 * plates)


def stone() -> Json:
    blotches, grit = noise(4, 5, 5), noise(5, 40, 40)
    return mapped((0.70, 0.68, 0.64), 1 + 0.04 * blotches + 0.04 * grit,
                  0.8 * blotches + 0.15 * grit, 0.85 + 0.04 * blotches)


def plaster() -> Json:
    trowel = noise(6, 7, 9)
    return mapped((0.93, 0.90, 0.82), 1 + 0.01 * trowel, 0.15 * trowel, 0.9 + 0.02 * trowel)


def tiles() -> Json:
    """Four courses, each lapping the one below."""
    lap, stain = V * 4 % 1, noise(7, 3, 6)
    fired = np.array([1, 0.88, 1.08, 0.95])[(V * 4).astype(int)]
    shade = fired * (1 + 0.05 * stain) * np.where(lap < 0.08, 0.55, 1)
    return mapped((0.38, 0.38, 0.38), shade, -4 * lap, 0.55 + 0.06 * stain)


def masonry() -> Json:
    """Field stones in clay."""
    rng = np.random.default_rng(8)
    centres = np.array([((column + row % 2 / 2) / 4, row / 5) for row in range(5)
                        for column in range(4)]) + rng.uniform(-0.05, 0.05, (20, 2))
    gaps = np.linalg.norm((array(U, V)[:, :, None] - centres + 0.5) % 1 - 0.5, axis=-1)
    nearest = np.sort(gaps)
    bulge = np.clip((nearest[..., 1] - nearest[..., 0] - 0.025) / 0.05, 0, 1)
    stones = rng.uniform(0.42, 0.68, (20, 1))
    stones = stones * rng.uniform([1, 0.96, 0.88], [1.08, 1, 0.96], (20, 3))
    color = np.where(bulge[..., None] > 0, stones[gaps.argmin(axis=-1)], (0.72, 0.60, 0.44))
    return mapped(color, 1 + 0.03 * noise(9, 30, 30), 3 * np.sqrt(bulge), 0.95 - 0.2 * bulge)


def paper() -> Json:
    """A door's lattice: upright slats, crossed by three bands, with lamplight behind the paper."""
    across, down = np.meshgrid(np.arange(SIDE), np.arange(2 * SIDE))
    bands = (down < 44) | (abs(down - 128) < 30) | (down > 212)
    slat = ((across + 2) % 16 < 4) | (bands & ((down + 1) % 12 < 2))
    lamp = 1 - 0.45 * (down / SIDE - 1.25) ** 2 + 0.02 * np.tile(noise(10, 20, 20), (2, 1))
    return {"normalTexture": normal_map(1.5 * slat), "emissiveFactor": [1, 1, 1],
            "emissiveTexture": picture((lamp * ~slat)[..., None] * (1, 0.72, 0.36)),
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 1.2}},
            "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": picture(
                np.where(slat[..., None], (0.36, 0.21, 0.11), (0.62, 0.56, 0.45)))}}


def foliage(seed: int, color: Numbers, outline: Array, count: int) -> Json:
    """A spray of leaves, from one leaf's outline about the origin, in texels."""
    rng = np.random.default_rng(seed)
    image = Image.new("RGBA", (2 * SIDE, 2 * SIDE), (*map(int, np.multiply(color, 200)), 0))
    pen = ImageDraw.Draw(image)
    for leaf in range(count):
        centre = (SIDE - 28) * np.sqrt(1 - leaf / count) * np.exp(2.4j * leaf) + SIDE * (1 + 1j)
        points = outline @ [1, 1j] * rng.uniform(0.7, 1) * np.exp(1j * rng.uniform(0, 7)) + centre
        shade = np.multiply(color, 255) * rng.uniform(0.7, 1) * [1, rng.uniform(0.8, 1.2), 1]
        pen.polygon([(round(point.real), round(point.imag)) for point in points],
                    (*map(int, shade), 255))
    return {"alphaMode": "MASK", "doubleSided": True, "pbrMetallicRoughness": {
        "baseColorTexture": image, "metallicFactor": 0, "roughnessFactor": 0.9}}


def star(points: int, inner: float, outer: float) -> Array:
    angle = np.linspace(-2.4, 2.4, 2 * points + 1)
    radius = np.where(np.arange(len(angle)) % 2, outer * (1 - 0.05 * angle ** 2), inner)
    return array(radius * np.cos(angle), radius * np.sin(angle))


def ground() -> dict[str, Image.Image]:
    """Grey, for the colours of a terrain's vertices to tint."""
    clods, grit = noise(11, 8, 8), noise(12, 40, 40)
    return {"ground.png": picture(0.88 + 0.02 * clods + 0.04 * grit),
            "ground_normals.png": normal_map(0.3 * clods + 0.15 * grit)}


def library() -> dict[str, Json]:
    return {
        "wood": wood(), "bark": bark(), "stone": stone(), "plaster": plaster(), "tiles": tiles(),
        "masonry": masonry(), "paper": paper(),
        "maple leaves": foliage(13, (0.95, 0.30, 0.12), star(5, 9, 25), 44),
        "ginkgo leaves": foliage(14, (0.98, 0.76, 0.16), star(3, 15, 19), 60),
        "needles": foliage(15, (0.34, 0.52, 0.24), star(11, 7, 27), 70),
        "glaze": plain([0.10, 0.04, 0.02, 1], 0.22),
        "brass": plain([0.80, 0.55, 0.22, 1], 0.35, metal=1),
        "paint": plain([1, 1, 1, 1], 0.6),
        "lamp": {**plain([0.6, 0.5, 0.4, 1], 0.9), "emissiveFactor": [1, 0.5, 0.16],
                 "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}}},
        "water": {**plain([0.02, 0.07, 0.07, 0.6], 0.06), "alphaMode": "BLEND",
                  "normalTexture": normal_map(0.18 * noise(16, 5, 7))},
    }
