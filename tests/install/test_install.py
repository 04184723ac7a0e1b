"""Installs the build, moves it, and builds and runs games from it outside the checkout."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from fixture import PATIENCE, environment
from window import WindowTest

ASSETS = Path(__file__).resolve().parents[2] / "examples/assets"
GAME = Path(__file__).resolve().parent / "game"
BUILD = Path(os.environ["GORAL_BUILD"])
FOLDER = Path()
PREFIX = Path()
# The file of each shared library, and the static ones that it holds.
SHARED = {"goral-core": ["core"], "goral-assets": ["core", "assets"],
          "goral": ["core", "assets", "goral"]}


def setUpModule():
    global FOLDER, PREFIX
    FOLDER = Path(tempfile.mkdtemp()).resolve()
    unittest.addModuleCleanup(shutil.rmtree, FOLDER)
    run("cmake", "--install", BUILD, "--prefix", FOLDER / "first")
    PREFIX = (FOLDER / "first").rename(FOLDER / "moved here")


def call(*words, cwd=None, **variables):
    return subprocess.run([*map(str, words)], cwd=cwd, env=environment(**variables),
                          capture_output=True, encoding="utf-8", timeout=PATIENCE)


def run(*words, **options):
    done = call(*words, **options)
    if done.returncode:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


def installed(name):
    return next(PREFIX.rglob(name), None)


def libraries():
    static = ["core", "assets", "goral"]
    editor = ["editor"] if (BUILD / "goral-editor").exists() else []
    return static + [f"{name}_shared" for name in static] + editor


class Libraries(unittest.TestCase):
    def configure(self, library, also="", **variables):
        # One folder serves all, so that the compiler is looked at once.
        return call("cmake", "-S", GAME, "-B", FOLDER / "cmake", "-G", "Ninja", "-Ugoral_*",
                    "-U__pkg_config*", f"-DCMAKE_PREFIX_PATH={PREFIX}", f"-DLIBRARY={library}",
                    f"-DALSO={also}", **variables)

    def build_and_run(self, library, also="", **variables):
        done = self.configure(library, also, **variables)
        self.assertEqual(done.returncode, 0, done.stderr)
        run("cmake", "--build", FOLDER / "cmake")
        self.assertEqual(run(FOLDER / "cmake/game", cwd=ASSETS), "42")
        needed = run("readelf", "-d", FOLDER / "cmake/game")
        self.assertEqual("libgoral" in needed, library.endswith("_shared"))

    def test_cmake_finds_each_and_the_core_and_the_shared_ones_need_no_package(self):
        for library in libraries():
            with self.subTest(library):
                is_whole = library == "core" or library.endswith("_shared")
                hidden = {"PKG_CONFIG_LIBDIR": str(GAME)} if is_whole else {}
                self.build_and_run(library, **hidden)

    def test_pkg_config_finds_each(self):
        for library in libraries():
            with self.subTest(library):
                source = GAME / f"{library.removesuffix('_shared')}.c"
                name = f"goral-{library}".replace("goral-goral", "goral").replace("_", "-")
                flags = run("pkg-config", "--cflags", "--libs", name,
                            PKG_CONFIG_PATH=str(installed("goral.pc").parent))
                run("cc", source, "-o", FOLDER / "game", *shlex.split(flags))
                self.assertEqual(run(FOLDER / "game", cwd=ASSETS,
                                     LD_LIBRARY_PATH=str(installed("libgoral.so").parent)), "42")

    def test_static_ones_mix_and_a_shared_one_is_refused_beside_any_other(self):
        self.build_and_run("goral", "core")
        for pair in [("goral_shared", "core_shared"), ("goral_shared", "assets")]:
            self.assertIn("GORAL_STATIC_OR_ONE_SHARED_LIBRARY", self.configure(*pair).stderr)

    def test_a_shared_one_exports_all_its_public_names_and_no_others(self):
        def defined(*words):
            return {line.split()[-1] for line in run("nm", "--defined-only", *words).splitlines()
                    if " " in line and not line.endswith(":")}
        words = {word for header in PREFIX.rglob("*.h")
                 for word in re.findall(r"\bgoral_\w+", header.read_text("utf-8"))}
        version = re.search(r"\d+\.\d+", run(PREFIX / "bin/goral", "--version"))[0]
        for name, parts in SHARED.items():
            library = installed(f"lib{name}.so")
            inside = set().union(*(defined("-g", installed(f"libgoral_{p}.a")) for p in parts))
            self.assertIn("goral_scene_step", inside & words)
            self.assertEqual(defined("-D", library), inside & words)
            self.assertIn(f"soname: [lib{name}.so.{version}]", run("readelf", "-d", library))


class Command(WindowTest):
    def test_the_hike_finds_the_mannequin_that_was_moved_with_it(self):
        mannequin = PREFIX / "share/goral/mannequin.glb"
        self.assertIn("no display", call(PREFIX / "bin/goral", "hike").stderr)
        aside = mannequin.rename(FOLDER / "aside")
        self.addCleanup(aside.rename, mannequin)
        self.assertRegex(call(PREFIX / "bin/goral", "hike").stderr, r"moved here/.*mannequin\.glb")

    def test_a_new_game_builds_by_the_printed_commands_and_plays(self):
        name = "내 'first' game"
        printed = run(PREFIX / "bin/goral", "new", name, cwd=self.folder)
        *building, playing = re.findall(r"^  (.*)", printed.split("Its rules")[0], re.MULTILINE)
        run("sh", "-ec", "\n".join(building), cwd=self.folder)
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen([self.folder / name / playing], stdout=log, stderr=log,
                                           env=environment(DISPLAY=self.display))
        self.addCleanup(self.quit)
        self.window = self.wait_for("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--name", "first", check=False))
        self.assertEqual(self.title(), name)
        self.xdotool("windowsize", self.window, 480, 270, "windowmove", self.window, 0, 0,
                     "windowfocus", "--sync", self.window)

        def score():
            """The white of its first line."""
            return (self.screen()[48:80, 16:260] > 250).all(axis=2).tobytes()
        self.wait_for("the smaller picture", lambda: any(score()) and not self.screen()[270:].any())
        first = score()
        self.xdotool("keydown", "Up")
        self.wait_for("a gem fewer", lambda: score() != first)
        self.xdotool("keyup", "Up", "keydown", "r")
        self.wait_for("the gem again", lambda: score() == first)
        self.xdotool("keyup", "r")
        self.assertEqual(self.log(), "")
