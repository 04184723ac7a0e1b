"""The one palette, of a mountain at dusk, that all the art is drawn in."""

Color = tuple[int, int, int, int]
Ramp = tuple[Color, Color, Color]  # shade, body, light

ALL: list[Color] = []


def _color(rgb: int) -> Color:
    ALL.append((rgb >> 16, rgb >> 8 & 255, rgb & 255, 255))
    return ALL[-1]


def faded(color: Color, alpha: int) -> Color:
    return (color[0], color[1], color[2], alpha)


INK, NIGHT, INDIGO, VIOLET = map(_color, (0x1B1830, 0x2B2852, 0x3F3A72, 0x5A4C8C))
MAUVE, ROSE, CORAL, PEACH = map(_color, (0x84609C, 0xB9769E, 0xEA988F, 0xFFC596))
WHITE, CREAM, SAND = map(_color, (0xFFFFFF, 0xFFF3D6, 0xDFC3A4))
PEAT, SOIL, CLAY, FAWN, TAN = map(_color, (0x3D2C42, 0x5E4250, 0x855C58, 0xB5835F, 0xDDAE78))
WINE, RED, EMBER, AMBER, GOLD = map(_color, (0x932B4C, 0xDB444C, 0xFF7F57, 0xE59A3C, 0xFFD45C))
DEEP, PINE, MOSS, LEAF, LIME = map(_color, (0x1D3048, 0x22494F, 0x31704F, 0x5AA352, 0xA5D45E))
NAVY, BLUE, AZURE, ICE = map(_color, (0x2C4A86, 0x3A7CB8, 0x62B8DC, 0xB4F0F5))
SLATE, STONE, PEBBLE = map(_color, (0x4C4A6C, 0x75759A, 0xA9A8C4))
