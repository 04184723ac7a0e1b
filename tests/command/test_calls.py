"""The command line itself: help, version, mistakes, streams and exit statuses."""

from fixture import CommandTest

COMMANDS = {
    "view": ["--clip", "--size", "--grid", "--fps"],
    "render": ["-o", "--frame", "--clip", "--time", "--duration", "--fps", "--size", "--grid"],
    "info": ["--json", "--grid", "--fps"],
    "pick": ["--radius", "--time", "--size", "--clip", "--grid", "--fps"],
    "edit": ["FILE"],
    "hike": ["MODEL", "--terrain", "--seed"],
    "new": ["DIR"],
    "sim": ["--seconds", "--trace", "--threads", "--clip", "--grid", "--fps"],
}


class Help(CommandTest):
    def test_the_overview_lists_every_command_on_standard_output(self):
        for word in ("--help", "-h", "help"):
            done = self.succeed(word)
            self.assertEqual(done.stderr, "")
            for command in COMMANDS:
                self.assertRegex(done.stdout, rf"\n  {command} +\w")

    def test_a_commands_help_explains_each_option_within_80_columns(self):
        for command, options in COMMANDS.items():
            text = self.succeed(command, "--help").stdout
            self.assertEqual(self.succeed("help", command).stdout, text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            for option in options:
                self.assertRegex(text, rf"\n  {option}\b.*  \w")

    def test_help_wins_over_a_mistake(self):
        self.assertIn("Usage: goral sim", self.succeed("sim", "--nonsense", "-h").stdout)

    def test_no_arguments_is_a_wrong_call_that_shows_the_overview(self):
        self.assert_refused(2, [], "Usage: goral COMMAND")

    def test_the_version_names_the_simd_path(self):
        self.assertRegex(self.succeed("--version").stdout,
                         r"^goral \d+\.\d+\.\d+ \((scalar|sse2|avx2|neon)\)\n$")
        self.assertIn("(scalar)", self.succeed("--version", env={"GORAL_SIMD": "scalar"}).stdout)


class Mistakes(CommandTest):
    def test_a_mistyped_command_gets_a_suggestion(self):
        for typed, meant in [("veiw", "view"), ("rendr", "render"), ("INFO", "info"),
                             ("simm", "sim"), ("simulate", "sim"), ("version", "--version"),
                             ("hero.json", "goral view hero.json")]:
            self.assert_refused(2, [typed], f"did you mean '{meant}'?")

    def test_a_word_like_no_command_gets_the_list(self):
        self.assert_refused(2, ["explode"], "view, render, info, pose, pick, sim")

    def test_a_mistyped_option_gets_a_suggestion(self):
        for typed, meant in [("--fram", "--frame"), ("--tiem=1", "--time"), ("-size", "--size"),
                             ("--out", "--output"), ("--durration", "--duration")]:
            self.assert_refused(2, ["render", "hero.json", typed], f"did you mean '{meant}'?")

    def test_what_is_missing_or_left_over_is_named(self):
        self.assert_refused(2, ["info"], "FILE is missing", "goral info --help")
        self.assert_refused(2, ["render", "hero.json"], "-o OUT is missing")
        self.assert_refused(2, ["sim", "hero.json"], "--seconds S is missing")
        self.assert_refused(2, ["sim", "hero.json", "--seconds"], "--seconds needs a value")
        self.assert_refused(2, ["sim", "hero.json", "--trace", "--seconds", 1], "--trace needs")
        self.assert_refused(2, ["info", "hero.json", "hero.png"], "'hero.png' is one argument")
        self.assert_refused(2, ["info", "hero.json", "--json=no"], "takes no value")

    def test_a_value_of_the_wrong_form_or_range_is_a_wrong_call(self):
        for option, values in [("--seconds", ["-1", "nan", "inf", "1s", "1,5", ""]),
                               ("--threads", ["0", "257", "1.5", "99999999999999999999"]),
                               ("--grid", ["8", "8x", "x8", "0x8", "8x-8", "8x8x8", "99999x1"])]:
            for value in values:
                self.assert_refused(2, ["sim", "hero.png", "--seconds", 1, option, value],
                                    option, f"'{value}'")

    def test_options_that_would_do_nothing_are_refused(self):
        render = ["render", "hero.json", "-o", "out.png"]
        self.assert_refused(2, ["info", "hero.png", "--fps", 5], "--grid")
        self.assert_refused(2, [*render, "--frame", 1, "--time", 1], "--frame")
        self.assert_refused(2, [*render, "--duration", 1], "GIF")
        self.assert_refused(2, [*render, "--fps", 5], "GIF")
        self.assert_refused(2, ["render", "hero.json", "-o", "out.jpg"], ".png or .gif")

    def test_options_come_in_any_order_and_form(self):
        (self.folder / "hero.png").rename(self.folder / "-h")
        first = self.succeed("info", "--grid=8X6", "--json", "--", "-h").stdout
        self.assertEqual(self.succeed("info", "--json", "./-h", "--grid", "8x6").stdout, first)


class BadInput(CommandTest):
    CALLS = [["info"], ["sim", "--seconds", 1], ["render", "-o", "out.png"], ["view"]]

    def test_a_missing_file_is_named_once(self):
        for call in self.CALLS:
            message = self.assert_refused(1, [*call, "100%s.json"])
            self.assertRegex(message, r"^100%s\.json: .*\n$")

    def test_a_syntax_error_gives_its_line_and_column(self):
        (self.folder / "level.json").write_text('{"goral": 1,\n "objects": [,]}')
        for call in self.CALLS:
            self.assertRegex(self.assert_refused(1, [*call, "level.json"]), r"^level\.json:2:\d+: ")

    def test_an_unknown_clip_gets_the_names_there_are(self):
        for call in self.CALLS[1:]:
            self.assert_refused(1, [*call, "hero.json", "--clip", "run"],
                                'hero.json: no clip is named "run"', '"walk", "sway", "fall"')

    def test_options_for_another_kind_of_file_are_refused(self):
        render = ["render", self.write_scene([]), "-o", "out.png"]
        self.assert_refused(1, ["info", "hero.json", "--grid", "8x6"], "plain image")
        self.assert_refused(1, [*render, "--clip", "walk"], "--clip", "scene")
        self.assert_refused(1, [*render, "--frame", 0], "--frame", "scene")

    def test_a_warning_goes_to_standard_error_and_is_no_failure(self):
        done = self.succeed("info", self.write_scene([{"positon": [0, 0, 0]}]), "--json")
        self.assertRegex(done.stderr, r"^warning: level\.json.*position")
        self.assertNotIn("warning", done.stdout)

    def test_a_failed_write_to_standard_output_is_an_error(self):
        for call in (["--help"], ["info", "hero.json"], ["sim", "hero.json", "--seconds", 1e7]):
            with open("/dev/full", "w") as full:
                done = self.call(*call, stdout=full)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, r"^standard output: No space.*\n$")

    def test_view_with_no_display_points_to_render(self):
        self.assert_refused(1, ["view", "hero.json"], "display", "goral render")
