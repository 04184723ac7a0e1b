"""Checks that each module includes only lower floors, and only its own third-party libraries."""

import re
import sys
from pathlib import Path

FLOORS = [
    ["base", "math"],
    ["image", "input", "sound", "spatial", "states"],
    ["anim", "physics"],
    ["mesh"],
    ["character", "draw", "font", "sprite"],
    ["scene"],
    ["assets"],
    ["codecs", "render"],
    ["app"],
]
FLOOR_OF = {module: floor for floor, modules in enumerate(FLOORS) for module in modules}
# Public headers that are not named for their module.
FURTHER_HEADERS = {
    "animator": "anim", "ik": "anim", "map": "sprite", "model": "mesh", "shader": "draw",
}
THIRD_PARTIES = {
    "SDL": {"app", "codecs"},
    "assimp": {"codecs"},
    "epoxy": {"render"},
    "expat": {"assets"},
    "ft2build": {"codecs"},
    "hb.h": {"codecs"},
    "jansson": {"assets"},
}
ROOT = Path(__file__).resolve().parent.parent


def includes(path: Path) -> list[str]:
    return re.findall(r'^#\s*include ["<](.+)[">]', path.read_text("utf-8"), re.MULTILINE)


def module_of(header: str) -> str:
    name = re.split(r"[/.]", header.removeprefix("goral/"))[0]
    return FURTHER_HEADERS.get(name, name)


def faults_in(path: Path, module: str) -> list[str]:
    if module not in FLOOR_OF:
        return [f"{module} has no floor"]
    faults = []
    for header in includes(path):
        used = module_of(header)
        is_ours = "/" in header and used in FLOOR_OF
        if is_ours and used != module and FLOOR_OF[used] >= FLOOR_OF[module]:
            faults.append(f"{header} is not on a floor below {module}")
        if any(header.startswith(name) and module not in users
               for name, users in THIRD_PARTIES.items()):
            faults.append(f"{module} may not use {header}")
    return faults


def main() -> int:
    found = []
    for folder in (ROOT / "src", ROOT / "include/goral"):
        for path in sorted(folder.rglob("*.[ch]")):
            module = module_of(path.relative_to(folder).as_posix())
            if module not in ("editor", "goral", "linkage", "optional"):
                found += [f"{path}: {fault}" for fault in faults_in(path, module)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
