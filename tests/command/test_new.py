"""`goral new`. The tests of an installation build and play what it makes."""

import os
import re
import resource
import signal
import subprocess

from fixture import PATIENCE, PROGRAM, CommandTest


class New(CommandTest):
    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def test_its_level_opens_and_an_empty_folder_will_do(self):
        (self.folder / "empty").mkdir()
        for name in ("fresh", "empty/"):
            self.succeed("new", name)
            self.assertIn("hero", self.succeed("info", f"{name}/assets/level.json").stdout)
            self.assertIn(f'"{name.strip("/")}"', (self.folder / name / "main.c").read_text())

    def test_what_is_there_is_refused_and_untouched(self):
        (self.folder / "used").mkdir()
        (self.folder / "used/.notes").write_text("mine")
        before = self.contents()
        self.assert_refused(1, ["new", "used"], "used: it is not empty")
        self.assert_refused(1, ["new", "."], "not empty")
        self.assert_refused(1, ["new", "hero.png"], "hero.png: Not a directory")
        self.assert_refused(1, ["new", "no/such"], "no/such: No such file")
        self.assert_refused(2, ["new"], "DIR is missing")
        self.assertEqual(self.contents(), before)

    def test_a_write_that_fails_leaves_nothing_behind(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
        (self.folder / "empty").mkdir()
        before = self.contents()
        for name in ("fresh", "empty"):
            done = subprocess.run([PROGRAM, "new", name], cwd=self.folder, preexec_fn=limit,
                                  capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("mannequin.glb: File too large", done.stderr)
        self.assertEqual(self.contents(), before)

    def test_a_path_that_cmake_cannot_build_in_gets_a_warning(self):
        self.assertIn("CMake cannot build", self.succeed("new", 'the "game"').stderr)
        self.assertEqual(self.succeed("new", "it's a game").stderr, "")

    def test_any_name_is_text_to_the_compiler_and_to_the_shells(self):
        def output(*words, **options):
            return subprocess.run(words, cwd=self.folder, check=True, stdout=subprocess.PIPE,
                                  timeout=PATIENCE, **options).stdout
        for name in ["내 게임".encode(), b"-it's \"$HOME\" `x` 100%s ??! \\ ${y};#\n\t1\xff"]:
            printed = output(PROGRAM, "new", "--", name)
            folder = self.folder.resolve() / os.fsdecode(name)
            title = re.search(rb"#define TITLE .*\n", (folder / "main.c").read_bytes())[0]
            output("cc", "-std=c17", "-Wall", "-Werror", "-xc", "-", "-o", "title", input=title
                   + b'#include <stdio.h>\nint main(void) { fputs(TITLE, stdout); }')
            self.assertEqual(output("./title"), name)
            going = re.search(rb"cd .*?\n(?=  cmake)", printed, re.DOTALL)[0]
            for shell in (["sh"], ["zsh", "-f"], ["fish", "--no-config"]):
                self.assertEqual(output(*shell, "-c", going + b"pwd", env={
                    "PATH": os.environ["PATH"], "HOME": self.folder}), bytes(folder) + b"\n")
