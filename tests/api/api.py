#!/usr/bin/env python3
"""Lists the public API and the command's flags, one promise a line.

To record additions: tests/api/api.py build/ingle > tests/api/recorded.txt

The lines that begin with "layout" are promised for as long as the soname stays the same.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = "".join(f"#include <ingle/{name}.h>\n" for name in ("ingle", "formats", "display"))

Node = dict[str, Any]


def output(*command: str, source: str = "") -> str:
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def clang(*options: str, extra: str = "") -> str:
    source = HEADERS + extra
    return output("clang", "-std=c11", f"-I{INCLUDE}", *options, "-xc", "-", source=source)


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


def type_of(node: Node) -> str:
    return re.sub(r" ?\((unnamed|anonymous)[^)]*\)", "", node["type"]["qualType"])


def enumerators(node: Node) -> Iterator[str]:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        given = re.search(r'"value": "(-?\d+)"', json.dumps(constant))
        value = int(given[1]) if given else value + 1
        if constant["name"].startswith("INGLE_"):
            yield f"constant {constant['name']} = {value}"


def declarations() -> Iterator[str]:
    nodes = json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]
    for node, following in zip(nodes, nodes[1:] + [{}]):
        # A struct with no tag goes by the typedef that follows it.
        name = node.get("name") or following.get("name", "")
        if node["kind"] == "EnumDecl":
            yield from enumerators(node)
        elif name.startswith("ingle_") and node["kind"] == "RecordDecl":
            for place, field in enumerate(children(node, "FieldDecl")):
                yield f"field {name} {place:02} {field['name']}: {type_of(field)}"
        elif name.startswith("ingle_"):
            kind = "function" if node["kind"] == "FunctionDecl" else "type"
            yield f"{kind} {name}: {type_of(node)}"


def macros() -> Iterator[str]:
    for name, body in re.findall(r"^#define ((?:INGLE|ingle)_\w+)(.*)", clang("-E", "-dM"), re.M):
        # The version changes and the limits may rise; only their names are promised.
        free = re.match("INGLE_(VERSION|MAX_|API|PRINTF)", name)
        if body.strip():
            yield f"macro {name}{'' if free else body}"


def layouts(declared: list[str]) -> Iterator[str]:
    """Each struct's size and offsets on a 64-bit CPU, as the compiler works them out."""
    fields = [line.replace(":", "").split()[1:4:2] for line in declared if line.startswith("field")]
    sizes = {f"{name} size": f"sizeof({name})" for name, _ in fields}
    sizes |= {f"{name} {field}": f"offsetof({name}, {field})" for name, field in fields}
    table = f"const int measured[] = {{{', '.join(sizes.values())}}};"
    code = clang("-S", "-emit-llvm", "-o", "-", extra=table)
    values = re.findall(r"i32 (\d+)", code.split("@measured")[1].splitlines()[0])
    yield from (f"layout {name} = {value}" for name, value in zip(sizes, values, strict=True))
    settings = (INCLUDE.parent / "cmake/Libraries.cmake").read_text()
    yield from (f"layout soname {n}" for n in re.findall(r"set\(INGLE_SONAME (\d+)", settings))


def choices(prefix: str, value: str) -> Iterator[str]:
    yield from (f"{prefix} {choice}".rstrip() for choice in value.split("|"))


def flags(ingle: str) -> Iterator[str]:
    for verb in re.findall(r"^  (\w+) ", output(ingle, "--help"), re.M):
        text = output(ingle, verb, "--help")
        yield from choices(f"verb {verb}", text.split("[OPTION]")[0].split(verb, 1)[1].strip())
        for letter, name, value in re.findall(r"^  (?:(-\w), )?(--[\w-]+) (\S*)", text, re.M):
            for flag in filter(None, (letter, name)):
                yield from choices(f"flag {verb} {flag}", value)


def promises(ingle: str) -> list[str]:
    declared = list(declarations())
    return sorted({*declared, *layouts(declared), *macros(), *flags(ingle)})


if __name__ == "__main__":
    print(*promises(sys.argv[1]), sep="\n")
