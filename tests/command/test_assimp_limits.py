"""The limits on OBJ, FBX, COLLADA and BVH files, each met with 1 GB of memory at most."""

import os
import subprocess
from struct import pack

from fixture import PROGRAM, CommandTest


class LimitsTest(CommandTest):
    def assert_past_a_limit(self, content, message):
        (self.folder / "vast").write_bytes(content)
        with subprocess.Popen([PROGRAM, "info", "vast"], cwd=self.folder, encoding="utf-8",
                              stderr=subprocess.PIPE) as program:
            said = program.stderr.read()
            _, status, usage = os.wait4(program.pid, 0)
            program.returncode = os.waitstatus_to_exitcode(status)
        self.assertIn(message, said)
        self.assertEqual(program.returncode, 1)
        self.assertLess(usage.ru_maxrss, 1 << 20)

    def test_the_corners_of_a_face(self):
        self.assert_past_a_limit(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf" + b" 1 2 3" * 1366 + b"\n",
                                 "vast:4:1: a face may have 4096 corners")

    def test_the_depth_of_a_skeleton(self):
        self.assert_past_a_limit(b"HIERARCHY\nROOT a\n{\n" + b"JOINT b\n{\n" * 256 + b"}\n" * 257,
                                 "may be 256 deep")

    def test_the_depth_of_binary_records(self):
        start, head, depth = 27, 14, 258
        end = start + depth * head
        self.assert_past_a_limit(b"Kaydara FBX Binary  \0\x1a\0" + pack("<I", 7400)
                                 + pack("<3IBc", end, 0, 0, 1, b"a") * depth + bytes(13),
                                 "records may be 256 deep")

    def test_instances_that_double_at_each_level(self):
        nodes = "".join(f"<node id='n{i}'>" + 2 * f"<instance_node url='#n{i + 1}'/>" + "</node>"
                        for i in range(40))
        self.assert_past_a_limit(f"<COLLADA><library_nodes>{nodes}</library_nodes></COLLADA>"
                                 .encode(), "make nodes past the limit")
