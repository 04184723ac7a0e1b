"""goral render."""

import os
import pty

import numpy as np
from numpy.testing import assert_array_equal
from PIL import Image, ImageSequence

from fixture import DURATIONS, HEIGHT, WIDTH, CommandTest, enlarged, noise, pasted


def pixels_of(image):
    """RGBA, with nothing left in the pixels that are fully transparent."""
    pixels = np.array(image.convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


class RenderTest(CommandTest):
    def png(self, file, *words):
        self.assertEqual(self.succeed("render", file, "-o", "out.png", *words).stdout, "")
        with Image.open(self.folder / "out.png") as image:
            return pixels_of(image)

    def gif(self, file, *words):
        """Each frame's pixels, and each frame's milliseconds."""
        self.assertEqual(self.succeed("render", file, "-o", "out.gif", *words).stdout, "")
        with Image.open(self.folder / "out.gif") as image:
            frames = [(pixels_of(f), f.info["duration"]) for f in ImageSequence.Iterator(image)]
        return [pixels for pixels, _ in frames], [ms for _, ms in frames]

    def assert_gif(self, words, numbers, durations):
        pictures, delays = self.gif(*words)
        self.assertEqual(delays, durations)
        assert_array_equal(pictures, [self.frames[number] for number in numbers])


class Stills(RenderTest):
    def test_the_default_is_frame_0(self):
        assert_array_equal(self.png("hero.json"), self.frames[0])

    def test_a_frame_is_found_by_number_or_name(self):
        assert_array_equal(self.png("hero.json", "--frame", 3), self.frames[3])
        assert_array_equal(self.png("hero.json", "--frame", "hero 2"), self.frames[2])
        assert_array_equal(self.png("hero.png", "--grid", "8x6", "--frame", 1), self.frames[1])

    def test_an_unknown_frame_gets_those_there_are(self):
        call = ["render", "hero.json", "-o", "out.png", "--frame"]
        self.assert_refused(1, [*call, 4], "frames 0 to 3\n")
        self.assert_refused(1, [*call, -1], "frames 0 to 3\n")
        self.assert_refused(1, [*call, "idle"], '"hero 0", "hero 1", "hero 2", "hero 3"\n')
        self.assertFalse((self.folder / "out.png").exists())

    def test_a_frame_is_its_whole_canvas_whatever_its_pivot(self):
        self.write_sheet(trimmed=True, sourceSize={"w": 13, "h": 9}, pivot={"x": 0.3, "y": 1},
                         spriteSourceSize={"x": 4, "y": 1, "w": WIDTH, "h": HEIGHT})
        assert_array_equal(self.png("hero.json", "--frame", 1), pasted(self.frames[1], 4, 1, 13, 9))

    def test_alpha_is_straight(self):
        glass = np.full((3, 5, 4), (200, 100, 40, 128), np.uint8)
        np.testing.assert_allclose(self.png(self.write_image("유리 1.PNG", glass)), glass * 1.0,
                                   atol=1)

    def test_time_on_a_sheet_is_exact(self):
        for time, frame in [(0.1499, 1), (0.15, 2), (86399.999, 3)]:
            assert_array_equal(self.png("hero.json", "--time", time), self.frames[frame])

    def test_a_clip_that_ends_holds_its_last_frame(self):
        assert_array_equal(self.png("hero.json", "--clip", "fall"), self.frames[1])
        assert_array_equal(self.png("hero.json", "--clip", "fall", "--time", 0.16), self.frames[0])

    def test_size_fits_a_sheet_at_a_whole_zoom(self):
        assert_array_equal(self.png("hero.json", "--size", "31x40"),
                           pasted(enlarged(self.frames[0], 3), 3, 11, 31, 40))

    def test_a_size_too_small_for_that_shrinks_it(self):
        self.write_image("big.png", enlarged(self.frames[0], 2))
        assert_array_equal(self.png("big.png", "--size", "8x10"),
                           pasted(self.frames[0], 0, 2, 8, 10))


class Gifs(RenderTest):
    def test_each_keyframe_keeps_its_duration_for_one_loop(self):
        self.assert_gif(["hero.json"], [0, 1, 2, 3], DURATIONS)
        self.assert_gif(["hero.json", "--clip", "sway"], [1, 2, 3, 2], [50, 200, 150, 200])
        self.assert_gif(["hero.json", "--clip", "fall"], [1, 0], [50, 100])

    def test_a_sheet_with_no_clip_plays_all_its_frames(self):
        self.write_json("atlas.json", {"meta": {"image": "hero.png"}, "frames": {
            name: {"frame": {"x": i * WIDTH, "y": 0, "w": WIDTH, "h": HEIGHT}}
            for i, name in enumerate("abc")}})
        self.assert_gif(["atlas.json"], [0, 1, 2], [100] * 3)

    def test_time_and_duration_cut_keyframes_short(self):
        self.assert_gif(["hero.json", "--time", 0.3, "--duration", 0.33], [2, 3, 0, 1],
                        [50, 150, 100, 30])
        self.assert_gif(["hero.json", "--time", 0.15, "--duration", 1], [2, 3, 0, 1] * 2,
                        [200, 150, 100, 50] * 2)

    def test_fps_samples_a_sheet_and_times_a_grid(self):
        self.assert_gif(["hero.json", "--fps", 5], [0, 2, 3], [200, 200, 100])
        self.assert_gif(["hero.png", "--grid", "8x6", "--fps", 25], [0, 1, 2, 3], [40] * 4)

    def test_the_canvas_holds_every_frame_at_its_pivot(self):
        self.write_json("atlas.json", {"meta": {"image": "hero.png"}, "frames": {
            "a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 6}, "pivot": {"x": 0, "y": 1}},
            "b": {"frame": {"x": 8, "y": 0, "w": 4, "h": 6}, "pivot": {"x": 0.75, "y": 0.5}}}})
        assert_array_equal(self.gif("atlas.json")[0], [pasted(self.frames[0], 3, 0, 11, 9),
                                                       pasted(self.frames[1][:, :4], 0, 3, 11, 9)])

    def test_an_offset_widens_a_clips_canvas_but_not_a_frames(self):
        lunge = self.write_json("lunge.json", {"goral_sheet": 1, "source": "hero.png", "clips": [
            {"name": "lunge",
             "keyframes": [[0, 0, 8, 6], {"rect": [8, 0, 8, 6], "offset": [5, -2]}]}]})
        pictures = [pasted(self.frames[0], 0, 2, 13, 8), pasted(self.frames[1], 5, 0, 13, 8)]
        assert_array_equal(self.gif(lunge)[0], pictures)
        assert_array_equal(self.png(lunge, "--time", 0.1), pictures[1])
        assert_array_equal(self.png(lunge, "--frame", 1), self.frames[1])

    def test_too_many_frames_are_refused_at_once(self):
        for file in ("hero.json", self.write_scene([])):
            self.assert_refused(1, ["render", file, "-o", "out.gif", "--duration", 86400],
                                "100000 frames")


class Scenes(RenderTest):
    def setUp(self):
        super().setUp()
        self.write_scene([{"position": [0, 0, 10], "camera": {"ortho_height": HEIGHT}},
                          {"sprite": {"file": "hero.json"}}], background="#0000ff")

    def test_time_is_the_nearest_step(self):
        for time, frame in [(0.141, 1), (0.142, 2)]:  # either side of step 8.5
            assert_array_equal(self.png("level.json", "--size", "8x6", "--time", time),
                               self.frames[frame])

    def test_the_default_is_720_lines_on_the_scenes_background(self):
        picture = self.png("level.json")
        self.assertEqual(picture.shape, (720, 1280, 4))
        assert_array_equal(picture[:, 160:1120], enlarged(self.frames[0], 120))
        assert_array_equal(picture[0, 0], [0, 0, 255, 255])

    def test_a_shader_that_does_not_compile_is_named_with_its_line(self):
        (self.folder / "bad.glsl").write_text("void fragment(inout Fragment f) {\n  f.nope;\n}")
        self.write_scene([{"sprite": {"file": "hero.json"}, "material": {"shader": "bad.glsl"}}])
        self.assertIn("bad.glsl:2:", self.succeed("render", "level.json", "-o", "out.png").stderr)

    def test_a_gif_samples_the_steps(self):
        self.assert_gif(["level.json", "--size", "8x6", "--time", 0.1, "--duration", 0.6,
                         "--fps", 5], [1, 2, 0], [200] * 3)
        self.assertEqual(sum(self.gif("level.json", "--size", "8x6")[1]), 2000)


class Output(RenderTest):
    def test_the_extension_chooses_the_format_in_any_case(self):
        for name, kind in [("a.gif.PNG", "PNG"), ("b.Gif", "GIF")]:
            self.succeed("render", "hero.json", "-o", name)
            with Image.open(self.folder / name) as image:
                self.assertEqual(image.format, kind)

    def test_a_failed_write_is_an_error(self):
        for name in ("folder.png", "folder.gif"):
            (self.folder / name).mkdir()
            message = self.assert_refused(1, ["render", "hero.json", "-o", name], f"{name}: ")
            self.assertNotIn("Wrote", message)

    def test_a_missing_folder_is_reported_before_any_drawing(self):
        message = self.assert_refused(1, ["render", "hero.json", "-o", "nowhere/out.gif"])
        self.assertRegex(message, r"^nowhere/out\.gif: No such.*\n$")

    def test_a_file_being_drawn_is_never_overwritten(self):
        before = (self.folder / "hero.png").read_bytes()
        self.assert_refused(1, ["render", "hero.json", "-o", "./hero.png"], "another OUT")
        self.assertEqual((self.folder / "hero.png").read_bytes(), before)

    def test_any_other_file_is_replaced(self):
        self.write_image("out.png", noise(9, 20, 20))
        assert_array_equal(self.png("hero.json"), self.frames[0])

    def test_progress_in_a_log_is_a_few_whole_lines(self):
        with open(self.folder / "log", "w") as log:
            self.succeed("render", "hero.json", "-o", "out.gif", "--duration", 10, stderr=log)
        self.assertEqual((self.folder / "log").read_bytes().decode(),
                         "".join(f"Rendering frame {20 * n}/80 ({25 * n}%)\n" for n in (1, 2, 3, 4))
                         + "Wrote out.gif: 8x6, 80 frames, 10 s\n")

    def test_progress_on_a_terminal_is_one_line_that_the_result_replaces(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.succeed("render", "hero.json", "-o", "out.gif", stderr=terminal)
        text = ""
        while not text.endswith("\n"):
            text += os.read(screen, 4096).decode()
        line = ""
        for stroke in text.rstrip().split("\r"):
            line = stroke + line[len(stroke):]
        self.assertIn("] 2/4", text)
        self.assertEqual(line.rstrip(), "Wrote out.gif: 8x6, 4 frames, 0.5 s")
