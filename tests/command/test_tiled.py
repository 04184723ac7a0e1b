"""Holds pictures of maps against those of Tiled's own rasterizer."""

import itertools
import os

import numpy as np
from PIL import Image, ImageSequence

from fixture import CommandTest, enlarged
from tmx import DIAGONAL, FLIP_X, FLIP_Y, FLIPS, TURN_120, Map

STAGGERS = [{"staggeraxis": axis, "staggerindex": index}
            for axis in "xy" for index in ("odd", "even")]
GRIDS = ([{"renderorder": f"{x}-{y}"} for x in ("right", "left") for y in ("down", "up")] +
         [{"orientation": "isometric"}] +
         [{"orientation": "staggered", **stagger} for stagger in STAGGERS] +
         [{"orientation": "hexagonal", "hexsidelength": 6, **stagger} for stagger in STAGGERS])
ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
              "bottom", "bottomright"]
RANDOM_MAPS = int(os.environ.get("GORAL_RANDOM_MAPS", 8))
BLENDED = 4  # of 255: each translucent layer is rounded to 8 bits, by both programs


def square_flips(grid):
    """Those that leave pixels on pixels: on hexagons, the two turns together make a half."""
    if grid.get("orientation") != "hexagonal":
        return FLIPS
    return [flip | TURN_120 if flip & DIAGONAL else flip for flip in FLIPS]


def premultiplied(pixels):
    return np.dstack([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3]])


def flat_areas(pixels):
    """The pixels whose eight neighbours are like them."""
    return np.all([(np.roll(pixels, shift, (0, 1)) == pixels).all(2)
                   for shift in itertools.product((-1, 0, 1), repeat=2)], 0)


class TiledTest(CommandTest):
    def render(self, name, *options):
        self.assertNotIn("warning", self.succeed("render", name, "-o", "out.png", *options).stderr)
        return np.array(Image.open(self.folder / "out.png").convert("RGBA"))

    def assert_alike(self, got, want, tolerance=0, turned=False):
        """Where edges cross pixels at a slant, the two need agree only away from them."""
        self.assertEqual(got.shape, want.shape)
        judged = flat_areas(want) if turned else np.ones(want.shape[:2], bool)
        self.assertGreater(np.count_nonzero(judged & (want[..., 3] > 0)), 200)
        wrong = judged & (abs(premultiplied(got) - premultiplied(want)).max(2) > tolerance)
        self.assertFalse(wrong.any(), f"{wrong.sum()} pixels differ: {np.argwhere(wrong)[:4]}")

    def check(self, level, **options):
        self.assert_alike(self.render(level.save()), level.rasterize(), **options)

    def through_scene(self, level, want, centre=None, **tilemap):
        height, width = want.shape[:2]
        x, y = centre or (width / 2, height / 2)
        scene = self.write_scene([{"position": [x, -y], "camera": {"ortho_height": height}},
                                  {"tilemap": {"file": level.save(), **tilemap}}],
                                 background=[0, 0, 0, 0])
        return self.render(scene, "--size", f"{width}x{height}")


class Tiles(TiledTest):
    def test_each_grid_with_flipped_oversized_and_offset_tiles(self):
        for grid in GRIDS:
            with self.subTest(**grid):
                level = Map(self.folder, **grid)
                level.tileset(margin=1, spacing=2)
                level.tileset((26, 20), offset=(-3, 5))
                level.collection([(8, 30), (22, 6)], offset=(2, -1))
                level.layer(flags=square_flips(grid))
                self.check(level)

    def test_tilesets_that_share_a_layer_with_no_overlap(self):
        level = Map(self.folder, width=40, height=20)
        level.tileset()
        level.tileset(image={"trans": "ff00ff"})
        level.collection([(16, 12), (10, 8)])
        level.layer(flags=[0, FLIP_X, FLIP_Y])
        level.layer(empty=0.7)
        self.check(level)

    def test_cells_of_odd_sizes(self):
        # Tiled's versions disagree on hexagons whose slopes are not whole pixels.
        for grid in (GRIDS[0], GRIDS[5], GRIDS[8]):
            with self.subTest(**grid):
                level = Map(self.folder, tilewidth=15, tileheight=11, **grid)
                level.tileset()
                level.layer(flags=square_flips(grid))
                self.check(level)

    def test_hexagons_turn_by_sixths(self):
        level = Map(self.folder, tilewidth=48, tileheight=40, **GRIDS[-1])
        level.tileset(image={"grain": 8})
        level.layer(flags=[bits << 28 for bits in range(16)], empty=0)
        self.check(level, turned=True)

    def test_infinite_maps_across_chunk_borders(self):
        for grid in GRIDS[3:]:
            with self.subTest(**grid):
                # Tiled 1.8 frames an isometric map rightly only if it is square about the origin.
                level = Map(self.folder, infinite=1, height=0, **grid)
                level.tileset((24, 22))
                level.layer(chunks=[(-16, -16), (0, -16), (-16, 0)], flags=square_flips(grid))
                level.layer(chunks=[(0, 0)])
                self.check(level)

    def animated(self):
        level = Map(self.folder)
        strip = level.tileset()
        level.animate(strip, 0, [(3, 100), (1, 250), (4, 50)])
        level.animate(strip, 5, [(2, 130), (5, 130)])
        level.animate(level.collection([(8, 6), (16, 12), (16, 12)]), 3, [(6, 70), (0, 200)])
        level.layer(flags=FLIPS)
        return level

    def test_animations_each_keep_their_own_period(self):
        level = self.animated()
        for milliseconds in (0, 150, 383, 60_050):
            with self.subTest(milliseconds):
                self.assert_alike(self.render(level.save(), "--time", milliseconds / 1000),
                                  level.rasterize("--advance-animations", milliseconds))

    def test_a_gif_follows_the_animations(self):
        level = Map(self.folder, width=3, height=3)
        level.animate(level.tileset(image={"grain": 4}), 0, [(3, 100), (1, 200), (4, 100)])
        level.tiles = [1]
        level.layer(empty=0)
        self.succeed("render", level.save(), "-o", "out.gif", "--time", 0.05, "--fps", 10,
                     "--duration", 0.5)
        shown = []
        with Image.open(self.folder / "out.gif") as gif:
            for frame in ImageSequence.Iterator(gif):
                shown += [np.array(frame.convert("RGBA"))] * (frame.info["duration"] // 100)
        self.assertEqual(len(shown), 5)
        for i, got in enumerate(shown):
            self.assert_alike(got, level.rasterize("--advance-animations", 50 + 100 * i))

    def test_random_maps(self):
        for seed in range(RANDOM_MAPS):
            with self.subTest(seed=seed):
                random = np.random.default_rng(seed)

                def pair(low, high, step=1):
                    return tuple(int(step * n) for n in random.integers(low, high, 2))

                grid = GRIDS[random.integers(len(GRIDS))]
                keys = zip(("width", "height", "tilewidth", "tileheight"),
                           pair(4, 40) + pair(4, 12, 2))
                level = Map(self.folder, seed, **grid, **dict(keys))
                level.tileset()
                level.tileset(pair(3, 40), pair(-9, 9), *pair(0, 3))
                level.collection([pair(1, 50) for _ in range(3)], pair(-9, 9))
                for _ in range(3):
                    x, y = pair(-20, 20)
                    level.layer(flags=square_flips(grid), empty=0.6, offsetx=x, offsety=y)
                self.check(level)


class Layers(TiledTest):
    def test_groups_pass_on_opacity_tint_offset_and_visibility(self):
        level = Map(self.folder)
        level.tileset()
        level.layer(tintcolor="#80ff40", opacity=0.8)
        outer = level.group(opacity=0.7, tintcolor="#ffc080", offsetx=5, offsety=-9)
        level.layer(outer, offsetx=-12)
        inner = level.group(outer, tintcolor="#c0a0ffff", offsety=20)
        level.layer(inner, opacity=0.5, empty=0.5)
        level.image_layer((30, 20), inner, offsetx=7)
        level.layer(level.group(visible=0))
        level.layer(visible=0, offsetx=30)
        self.check(level, tolerance=BLENDED)

    def test_image_layers_repeat_along_either_axis(self):
        for x, y in itertools.product((0, 1), repeat=2):
            with self.subTest(x=x, y=y):
                level = Map(self.folder)
                level.tileset()
                level.layer(empty=0.8)
                level.image_layer((27, 19), image={"trans": "00ffff"}, repeatx=x, repeaty=y,
                                  offsetx=33, offsety=-4)
                self.check(level)

    def test_parallax_moves_a_layer_as_an_offset_would(self):
        def make(far, near, **keys):
            level = Map(self.folder, **keys)
            level.tileset()
            level.image_layer((27, 19), repeatx=1, repeaty=1, **far)
            level.layer(level.group(**near), **near)
            return level

        # The camera is (40, 16) from the origin. The tiles have their factors twice over.
        want = make({"offsetx": 30, "offsety": 16}, {"offsetx": 15, "offsety": 6}).rasterize()
        level = make({"parallaxx": 0.25, "parallaxy": 0}, {"parallaxx": 0.5, "parallaxy": 0.5},
                     parallaxoriginx=31, parallaxoriginy=28)
        self.assertEqual(want.shape[:2], (2 * (28 + 16), 2 * (31 + 40)))
        self.assert_alike(self.through_scene(level, want), want)
        self.check(level)  # which ignores parallax

    def test_a_size_zooms_and_a_vast_map_needs_one(self):
        level = Map(self.folder)
        level.tileset()
        level.layer(flags=FLIPS[::2])
        self.assert_alike(self.render(level.save(), "--size", "336x216"),
                          enlarged(level.rasterize(), 3))
        self.assert_refused(1, ["render", level.save(), "-o", "out.png", "--clip", "a"], "a map")
        vast = Map(self.folder, width=2000, height=2000).save()
        self.assert_refused(1, ["render", vast, "-o", "out.png"], "32000x24000", "--size")


class Objects(TiledTest):
    def scatter(self, level, count, turns=(0, 90, 180, -90), sizes=((16, 12), (32, 24), (48, 12))):
        def one():
            width, height = level.pick(sizes)
            return {"gid": level.pick(level.tiles) | level.pick([0, FLIP_X, FLIP_Y, 3 * FLIP_Y]),
                    "x": 6 * level.random.integers(20), "y": 6 * level.random.integers(20),
                    "width": width, "height": height, "rotation": level.pick(turns),
                    "visible": int(level.random.random() > 0.1)}
        return [one() for _ in range(count)]

    def check_objects(self, level, **options):
        want = level.rasterize()
        self.assert_alike(self.through_scene(level, want), want, **options)

    def test_alignment_size_flips_and_order(self):
        for grid, order in itertools.product((GRIDS[0], GRIDS[4], GRIDS[9]), ("topdown", "index")):
            with self.subTest(order=order, **grid):
                level = Map(self.folder, width=12, height=12, **grid)
                for i, alignment in enumerate(ALIGNMENTS):
                    level.tileset(offset=(i % 3, -(i % 2)), objectalignment=alignment)
                level.object_layer(self.scatter(level, 60), draworder=order)
                self.check_objects(level)

    def test_any_rotation_in_a_tinted_and_offset_layer(self):
        level = Map(self.folder, width=12, height=12)
        level.tileset(offset=(2, 3), image={"grain": 4})
        level.object_layer(self.scatter(level, 12, turns=(17, -133.5, 260), sizes=[(64, 36)]),
                           offsetx=9, offsety=4, opacity=0.75, tintcolor="#ffa060")
        self.check_objects(level, turned=True, tolerance=BLENDED)

    def test_render_leaves_them_out(self):
        level = Map(self.folder)
        level.tileset()
        level.layer()
        want = level.rasterize()
        level.object_layer(self.scatter(level, 20))
        self.assert_alike(self.render(level.save()), want)
