"""The man page, as it is shown, and the completions, as Tab gives them in each shell."""

import os
import pty
import re
import select
import shlex
import subprocess
from pathlib import Path

from fixture import PATIENCE, CommandTest

WRITTEN = Path(os.environ["GORAL_MANUAL"])

# What is typed before Tab, and the words that the line then has.
CASES = {
    "goral ren": ["render"],
    "goral --vers": ["--version"],
    "goral view hero.j": ["view", "hero.json"],
    "goral view my": ["view", "my level.json"],
    "goral sim hero.json --thr": ["sim", "hero.json", "--threads"],
    "goral view hero.json --thr": ["view", "hero.json", "--thr"],
    "goral view hero.json --clip hero.j": ["view", "hero.json", "--clip", "hero.j"],
    "goral hike --terrain hero.p": ["hike", "--terrain", "hero.png"],
    "goral hike --terrain=hero.p": ["hike", "--terrain=hero.png"],
    "goral render hero.json -o hero.p": ["render", "hero.json", "-o", "hero.png"],
    "goral new he": ["new", "here"],
}


class ManPage(CommandTest):
    def test_it_has_each_line_of_every_commands_help(self):
        shown = subprocess.run(["mandoc", "-Tascii", "-Owidth=500", "-Werror", WRITTEN / "goral.1"],
                               check=True, capture_output=True, text=True).stdout
        page = " ".join(re.sub(".\b", "", shown).split())
        commands = re.findall(r"^  ([a-z]+)  ", self.succeed("--help").stdout, re.MULTILINE)
        self.assertIn("new", commands)
        for command in commands:
            for line in self.succeed(command, "--help").stdout.removeprefix("Usage:").splitlines():
                self.assertIn(" ".join(line.split()), page)


class Completion(CommandTest):
    def check(self, shell, setup):
        """Types at the shell, where `goral` only shows its words."""
        (self.folder / "my level.json").touch()
        (self.folder / "here").mkdir()
        (self.folder / ".bin").mkdir()
        (self.folder / ".bin/goral").write_text("#!/bin/sh\nprintf '<%s>' \"$@\"; echo END\n")
        (self.folder / ".bin/goral").chmod(0o755)
        # Without this, fish sets about making completions of every man page.
        (self.folder / ".local/share/fish/generated_completions").mkdir(parents=True)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = subprocess.Popen(
            ["setsid", "--ctty", *shell], stdin=theirs, stdout=theirs, stderr=theirs,
            cwd=self.folder, env={"PATH": f"{self.folder}/.bin:{os.environ['PATH']}",
                                  "HOME": self.folder, "TERM": "xterm"})
        os.close(theirs)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def enter(line):
            os.write(ours, line.encode() + b"\n")
            seen = b""
            while not (words := re.search(rb"((?:<[^<>]*>)+)END", seen)):
                self.assertTrue(select.select([ours], [], [], PATIENCE)[0], seen)
                seen += os.read(ours, 4096)
            return [word.rstrip("/=") for word in re.findall("<(.*?)>", words[1].decode())]
        enter(f"{setup}; goral ready")
        for typed, words in CASES.items():
            self.assertEqual(enter(typed + "\t"), words, typed)

    def test_bash(self):
        self.check(["bash", "--norc"], f". {shlex.quote(str(WRITTEN))}/goral.bash")

    def test_zsh(self):
        self.check(["zsh", "-f"],
                   f"fpath+={shlex.quote(str(WRITTEN))}; autoload compinit; compinit -u -D")

    def test_fish(self):
        self.check(["fish"], f"source {shlex.quote(str(WRITTEN))}/goral.fish")
