"""A mountain spirit in two frames, as an image and a grey mask: ground x mask + image.

The mask is white where the ground is untouched, black where the spirit hides it, and grey in the
spirit's body and shadow. Its halo is light added over a white mask, which alpha cannot express.
"""

import numpy as np
from PIL import Image

import palette as p
from canvas import Canvas, grown, shifted, side_by_side

SIZE, ORIGIN = (48, 48), (24, 42)

LEGEND = {"k": p.INK, "w": p.WHITE, "p": p.CORAL, "m": p.MOSS, "g": p.LEAF, "G": p.LIME}
FACE = """
    ..kk.....kk.
    ..kw.....kw.
    ..kk.....kk.
    ppkk.k.k.kkp
    ......k.....
"""
SPROUTS = (".GG....... GggG...GG. .mggG.GggG ...mgGggm. .....gm... .....g....",
           "........... ........... .GGG...GG.. GgggG.GggGG .mmmgGgmmm. .....g.....")


def _frame(index: int) -> Image.Image:
    c = Canvas(SIZE, ORIGIN)
    top = -29 - index
    feet = ((-6, -2), (6, -2)) if index == 0 else ((0, -2), (-6, -5))
    body = c.ellipse((0, top + 10), 11, 10) | c.ellipse((0, top + 16), 12, 8)
    for x, y in feet:
        body |= c.stroke([(x * 0.7, top + 21), (x, y - 0.5), (x + 1.5, y)], [2.8, 2, 1.9])
    for side in (-1, 1):
        body |= c.stroke([(side * 10, top + 14), (side * 14, top + 17 - 4 * index)], [2.2, 1.7])
    c.fill(c.ellipse((0, 0), 15, 3.5), p.faded(p.INK, 50))
    c.fill(c.ellipse((0, 0), 11, 2.3), p.faded(p.INK, 110))
    c.shade(body, (p.faded(p.BLUE, 150), p.faded(p.AZURE, 160), p.faded(p.AZURE, 160)), 3)
    c.fill(c.ellipse((2, top + 10), 8, 7.5), p.faded(p.ICE, 195))
    c.fill(grown(body) & ~body, p.ICE)
    c.fill(body & ~shifted(body, -1, 1) & (c.y < top + 8), p.WHITE)
    c.stamp((-3, top + 8), FACE, LEGEND, outline=False)
    c.stamp((-5, top - 6), SPROUTS[index], LEGEND, outline=False)
    return c.image()


def image_and_mask() -> tuple[Image.Image, Image.Image]:
    pixels = np.asarray(side_by_side([_frame(0), _frame(1)])).astype(np.int32)
    alpha = pixels[..., 3]
    light = pixels[..., :3] * alpha[..., None] // 255
    halo = alpha > 120  # all but the shadow
    for _ in range(2):
        halo = grown(halo | shifted(halo, 1, 0) | shifted(halo, -1, 0) | shifted(halo, 0, -1))
        light[halo & (alpha == 0)] += np.array(p.AZURE[:3]) // 9
    return Image.fromarray(light.astype(np.uint8)), Image.fromarray((255 - alpha).astype(np.uint8))
