"""Compares the public declarations with those that have been promised, in tests/kept/api.txt.

With --add, new declarations join that list. Nothing ever leaves it.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROMISED = ROOT / "tests/kept/api.txt"
# Guards, and what only the headers themselves use.
INTERNAL = re.compile(r"_H$|^GORAL_(HOLDS|EXPORT)_")

Node = dict[str, Any]


def clang(*options: str) -> str:
    return subprocess.run(["clang", "-std=c17", "-I", ROOT / "include", *options, "-xc", "-"],
                          input="#include <goral/goral.h>\n#include <goral/editor.h>\n",
                          stdout=subprocess.PIPE, text=True, check=True).stdout


def inner(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", ()) if child["kind"] == kind]


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace("_Bool", "bool")


def fields(record: Node) -> Iterator[str]:
    """A struct with no name is spelled out."""
    unnamed = ""
    for child in record.get("inner", ()):
        if child["kind"] == "RecordDecl":
            unnamed = "{" + "; ".join(fields(child)) + "}"
        elif child["kind"] == "FieldDecl":
            yield f"{child['name']}: {unnamed if '(unnamed' in type_of(child) else type_of(child)}"


def enumerators(enum: Node) -> Iterator[str]:
    value = -1
    for constant in inner(enum, "EnumConstantDecl"):
        given = inner(constant, "ConstantExpr")
        value = int(given[0]["value"]) if given else value + 1
        if constant["name"].startswith("GORAL_"):
            yield f"enum {enum.get('name', '')} {constant['name']} = {value}".replace("  ", " ")


def declarations() -> Iterator[str]:
    """A field has its place, since a program may give a struct's values in order."""
    latest: Node = {}
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            yield from enumerators(node)
        elif name.startswith("goral_") and kind == "RecordDecl":
            yield from (f"field {name} {i:02} {field}" for i, field in enumerate(fields(node)))
        elif name.startswith("goral_") and kind == "FunctionDecl":
            yield f"function {name}: {type_of(node)}"
        elif name.startswith("goral_"):
            is_unnamed = latest["kind"] == "RecordDecl" and "name" not in latest
            yield f"type {name}: {'; '.join(fields(latest)) if is_unnamed else type_of(node)}"
        latest = node
    macros = clang("-E", "-dM")
    yield from (f"macro {m}" for m in re.findall(r"#define (GORAL_\w+(?:\(.*?\)| \S+u$| \d+$)?)",
                                                 macros, re.MULTILINE) if not INTERNAL.search(m))
    headers = ROOT / "include"
    yield from (f"header {path.relative_to(headers).as_posix()}" for path in headers.rglob("*.h"))


def main() -> int:
    now, promised = set(declarations()), set(PROMISED.read_text("utf-8").splitlines())
    if "--add" in sys.argv:
        promised |= now
        PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised)), "utf-8")
    for line in sorted(promised - now):
        print(f"a promise is broken: {line}", file=sys.stderr)
    for line in sorted(now - promised):
        print(f"not yet promised (see --add): {line}", file=sys.stderr)
    return int(now != promised)


if __name__ == "__main__":
    sys.exit(main())
