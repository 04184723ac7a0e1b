"""The manual names only what there is."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)))

    def test_the_readme_lists_each_page(self):
        listed = PAGES[0].read_text("utf-8")
        self.assertEqual([page.name for page in PAGES[1:] if f"docs/{page.name}" not in listed], [])

    def test_the_chart_shows_the_figures_of_its_page(self):
        drawn = subprocess.check_output([sys.executable, ROOT / "scripts/chart-benchmarks.py"])
        self.assertEqual(drawn, (ROOT / "docs/images/benchmarks.svg").read_bytes())

    def test_each_name_of_the_api_is_declared(self):
        sources = [*ROOT.glob("include/**/*.h"), *ROOT.glob("src/render/shaders/*"),
                   *ROOT.glob("cmake/*"), ROOT / "CMakeLists.txt"]
        known = "\n".join(path.read_text("utf-8") for path in sources)
        others = {"goral_sheet", "goral_recording", "goral_noun_verb", "GORAL_BENCH_ALONE",
                  "GORAL_FUZZ_ERRORS"}
        for page in PAGES:
            names = set(re.findall(r"\b(?:goral|GORAL)_\w+", page.read_text("utf-8"))) - others
            missing = [name for name in names
                       if not re.search(name + ("" if name.endswith("_") else r"\b"), known)]
            with self.subTest(page=page.name):
                self.assertEqual(missing, [])
