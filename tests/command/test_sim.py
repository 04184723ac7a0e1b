"""goral sim."""

import json

import numpy as np

from fixture import CommandTest


class Sim(CommandTest):
    def sim(self, file, seconds, *words):
        done = self.succeed("sim", file, "--seconds", seconds, *words)
        self.assertEqual(done.stderr, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_there_is_a_line_after_each_step(self):
        level = self.write_scene([])
        steps = self.sim(level, 2.05)
        np.testing.assert_allclose([step["time"] for step in steps], np.arange(1, 124) / 60)
        self.assertEqual((steps[0]["objects"], steps[0]["events"]), ({}, []))
        self.assertRegex(steps[0]["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(self.sim(level, 0), [])

    def test_bodies_give_their_velocities_and_events_and_info_describes_them(self):
        level = self.write_scene([
            {"name": "hoop", "position": [0, -3, 0], "collider": {"trigger": True}},
            {"name": "crate", "body": {}, "collider": {"size": [1, 2, 1]},
             "constraint": {"kind": "slider"}}])
        steps = self.sim(level, 1.5, "--trace", "crate")
        np.testing.assert_allclose(steps[59]["objects"]["crate"]["velocity"], [0, -9.81, 0],
                                   atol=1e-4)
        self.assertEqual([event for step in steps for event in step["events"]],
                         [{"type": f"trigger_{way}", "a": "hoop", "b": "crate"}
                          for way in ("enter", "exit")])
        self.assertIn("dynamic body of 2000 kg with 1 collider; slider constraint",
                      self.succeed("info", level).stdout)
        hoop = json.loads(self.succeed("info", level, "--json").stdout)["objects"][0]
        self.assertEqual(hoop["body"], {"type": "static", "collider_count": 1})

    def test_traced_objects_are_in_world_space(self):
        level = self.write_scene([
            {"name": "house", "position": [10, 0, 0], "rotation": [0, 0, 90], "scale": 2,
             "children": [{"name": '문 "1"', "position": [1, 0, 0]}]},
            {"name": "untraced"}])
        objects = self.sim(level, 0.1, "--trace", 'house/문 "1"', "--trace", "house")[-1]["objects"]
        self.assertEqual(list(objects), ['house/문 "1"', "house"])
        door = objects['house/문 "1"']
        np.testing.assert_allclose(door["position"], [10, 2, 0], atol=1e-5)
        np.testing.assert_allclose(door["rotation"], [0, 0, 0.5 ** 0.5, 0.5 ** 0.5], atol=1e-6)
        self.assertNotIn("frame", door)

    def test_a_name_traced_twice_is_one_key(self):
        words = ["--seconds", 0.02, "--trace", "a", "--trace", "a"]
        text = self.succeed("sim", self.write_scene([{"name": "a"}]), *words).stdout
        self.assertEqual(text.count('"a"'), 1)

    def test_a_sheet_plays_as_an_object(self):
        steps = self.sim("hero.json", 1, "--clip", "sway")
        loop = [1] * 3 + [2] * 12 + [3] * 9 + [2] * 12
        self.assertEqual([step["objects"]["sprite"]["frame"] for step in steps], (loop * 2)[1:61])

    def test_events_come_in_the_step_that_they_happen(self):
        level = self.write_scene([
            {"name": "a", "sprite": {"file": "hero.json", "clip": "walk"}},
            {"name": "b", "sprite": {"file": "hero.json", "clip": "fall"}}])
        self.assertEqual([(count, event) for count, step in enumerate(self.sim(level, 0.9), 1)
                          for event in step["events"]],
                         [(9, {"type": "clip_finish", "object": "b", "clip": "fall"}),
                          (30, {"type": "clip_loop", "object": "a", "clip": "walk"})])

    def test_a_frame_event_has_its_name(self):
        sheet = self.write_json("walk.json", {"goral_sheet": 1, "source": "hero.json", "clips": [
            {"name": "walk", "events": [{"frame": 1, "name": "step"}]}]})
        self.assertEqual(self.sim(sheet, 0.1)[-1]["events"],
                         [{"type": "frame", "object": "sprite", "clip": "walk", "name": "step"}])

    def test_threads_change_nothing(self):
        level = self.write_scene([{"sprite": {"file": "hero.json", "speed": 1 + i / 1000}}
                                  for i in range(5000)])
        alone = self.sim(level, 0.3)
        self.assertEqual(self.sim(level, 0.3, "--threads", 4), alone)
        self.assertEqual(len({step["hash"] for step in alone}), len(alone))

    def test_an_unknown_name_gets_the_names_there_are(self):
        call = ["sim", "level.json", "--seconds", 1, "--trace", "hero"]
        self.write_scene([{"name": "house", "children": [{"name": "door"}, {}]}, {"id": "sun"}])
        self.assert_refused(1, call, 'no object is named "hero"', '"house", "door", "sun"\n')
        self.write_scene([{"name": f"tree {i}"} for i in range(500)])
        self.assert_refused(1, call, '"tree 39", and 460 more\n')
        self.write_scene([])
        self.assert_refused(1, call, "has none\n")
