"""Opens the viewer on a virtual display of its own, works it, and looks at it."""

import os
import re
import subprocess
import time

import numpy as np
from PIL import ImageGrab

from fixture import PATIENCE, PROGRAM, CommandTest, enlarged, environment


def stop(process):
    process.terminate()
    process.wait()


class WindowTest(CommandTest):
    SCREEN = "480x360x24"

    @classmethod
    def setUpClass(cls):
        reader, writer = os.pipe()
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", cls.SCREEN, "-noreset",
             "-nocursor", "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        cls.addClassCleanup(stop, server)
        os.close(writer)
        with open(reader) as pipe:
            cls.display = f":{int(pipe.readline())}"

    def open(self, *words, title="%"):
        """A 320x240 window at the screen's top left, with the pointer at its centre."""
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen([PROGRAM, "view", "--size", "320x240", *map(str, words)],
                                           cwd=self.folder, stdout=log, stderr=log,
                                           env=environment(DISPLAY=self.display))
        self.addCleanup(self.quit)
        self.window = self.wait_for("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--name", title, check=False))
        self.xdotool("windowmove", self.window, 0, 0, "mousemove", 160, 120)
        self.xdotool("windowfocus", "--sync", self.window)

    def quit(self):
        """Every test ends as a user would end it, which lets the sanitizers have their say."""
        self.addCleanup(self.viewer.kill)
        self.press("Escape")
        self.assertEqual(self.viewer.wait(PATIENCE), 0, self.log())

    def xdotool(self, *words, check=True):
        return subprocess.run(["xdotool", *map(str, words)], check=check, capture_output=True,
                              encoding="utf-8", env=environment(DISPLAY=self.display),
                              timeout=PATIENCE).stdout.strip()

    def log(self):
        return (self.folder / "log").read_text("utf-8")

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def screen(self):
        return np.array(ImageGrab.grab(xdisplay=self.display).convert("RGB"))

    def find(self, pixels, zoom):
        """Where the screen shows just these pixels, on grey, as (left, top); else None."""
        screen = self.screen()
        rows, columns = np.nonzero(screen[..., 0] != screen[..., 2])
        if rows.size:
            shown = screen[rows.min():rows.max() + 1, columns.min():columns.max() + 1]
            if np.array_equal(shown, enlarged(pixels[..., :3], zoom)):
                return columns.min(), rows.min()
        return None

    def wait_for(self, what, look):
        deadline = time.monotonic() + PATIENCE
        while not (seen := look()):
            if self.viewer.poll() is not None or time.monotonic() > deadline:
                self.fail(f"never saw {what}; the viewer said:\n{self.log()}")
            time.sleep(0.02)
        return seen

    def wait_for_title(self, pattern):
        return self.wait_for(f"the title {pattern}", lambda: re.search(pattern, self.title()))

    def wait_for_picture(self, pixels, zoom, where):
        self.wait_for(f"the picture at {where}", lambda: self.find(pixels, zoom) == where)

    def press(self, key, then=None):
        """Two presses of a key within one frame count once, so wait for each to show."""
        self.xdotool("key", key)
        return then and self.wait_for_title(then)

    def drag(self, across, down):
        self.xdotool("mousedown", 1, "mousemove_relative", "--", across, down, "mouseup", 1)
