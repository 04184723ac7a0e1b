"""Installs the build, moves it, and builds and runs games from it outside the checkout."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "examples/assets"

# A program for each library, which prints 42 if that library works.
GAMES = {
    "core": """#include <goral/scene.h>
int answer(void) {
    goral_scene *scene = goral_scene_create(NULL, NULL);
    for (int i = 0; i < 42; i++)
        goral_scene_step(scene, NULL);
    return (int)goral_scene_steps(scene);
}""",
    "assets": """#include <goral/assets.h>
int answer(void) {
    goral_assets *assets = goral_assets_create(NULL, NULL);
    return 39 + goral_sheet_clip_count(goral_sheet_load(assets, "hero.aseprite", NULL));
}""",
    "goral": """#include <goral/goral.h>
int answer(void) {
    goral_app *app = goral_app_create(&(goral_app_desc){.headless = true}, NULL);
    return app && goral_image_load(goral_app_assets(app), "hero.png", NULL) ? 42 : 0;
}""",
}
MAIN = '\n#include <stdio.h>\nint main(void) { printf("%d", answer()); }\n'


def run(*words, cwd=None, **variables):
    done = subprocess.run([*map(str, words)], cwd=cwd, env=os.environ | variables,
                          capture_output=True, text=True, timeout=120)
    if done.returncode:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        run("cmake", "--install", os.environ["GORAL_BUILD"], "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")

    def project(self, library, name):
        folder = self.folder / f"{name}-{library}"
        folder.mkdir()
        (folder / "main.c").write_text(GAMES[library] + MAIN)
        return folder

    def test_cmake_finds_each_library_and_the_core_needs_no_package(self):
        for library in GAMES:
            folder = self.project(library, "cmake")
            components = "" if library == "goral" else f"COMPONENTS {library}"
            (folder / "CMakeLists.txt").write_text(
                "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
                f"find_package(goral 0.1 REQUIRED {components})\nadd_executable(game main.c)\n"
                f"target_link_libraries(game PRIVATE goral::{library})\n")
            hidden = {"PKG_CONFIG_LIBDIR": str(folder)} if library == "core" else {}
            run("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                cwd=folder, **hidden)
            run("cmake", "--build", "build", cwd=folder)
            self.assertEqual(run(folder / "build/game", cwd=ASSETS), "42")

    def test_pkg_config_finds_each_library(self):
        files = next(self.prefix.rglob("goral.pc")).parent
        for library in GAMES:
            folder = self.project(library, "pkg-config")
            name = "goral" if library == "goral" else f"goral-{library}"
            flags = run("pkg-config", "--cflags", "--libs", name, PKG_CONFIG_PATH=str(files))
            run("cc", "main.c", "-o", "game", *shlex.split(flags), cwd=folder)
            self.assertEqual(run(folder / "game", cwd=ASSETS), "42")

    def test_the_command_runs_from_where_it_is_installed(self):
        self.assertIn("3 clips", run(self.prefix / "bin/goral", "info", ASSETS / "hero.aseprite"))
