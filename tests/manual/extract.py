"""Writes each block of code in a page that is headed `**NAME**` to FOLDER/NAME."""

import re
import sys
from pathlib import Path

page, folder = map(Path, sys.argv[1:])
folder.mkdir(parents=True, exist_ok=True)
for name, code in re.findall(r"^\*\*([\w.]+)\*\*\n\n```\w+\n(.*?)^```$", page.read_text("utf-8"),
                             re.MULTILINE | re.DOTALL):
    (folder / name).write_text(code, "utf-8")
