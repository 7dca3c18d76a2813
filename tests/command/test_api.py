import re
import sys

from support import INGLE, ROOT, tool, unsanitized

pytestmark = unsanitized

# The parts of the tree that each may include, besides itself and the public headers.
CORE = {"core", "kernels", "color", "draw", "fire", "animate"}
LAYERS = {
    **dict.fromkeys(CORE, CORE),
    "formats": {"core", "formats", "system"},
    "system": {"core", "system"},
    "without": {"core", "formats"},
    "display": {"core", "display", "system"},
}


def test_nothing_recorded_has_gone_or_changed_and_additions_are_recorded():
    now = set(tool(sys.executable, ROOT / "tests/api/api.py", INGLE).decode().splitlines())
    recorded = set((ROOT / "tests/api/recorded.txt").read_text().splitlines())
    moved = {line for line in recorded - now if line.startswith("layout ")}
    assert not recorded - now - moved, "these promises to users are broken"
    raised = any(line.startswith("layout soname") for line in moved)
    assert raised or not moved, "a public struct has changed, so raise INGLE_SONAME"
    assert not now - recorded, "record these; tests/api/api.py says how"


def test_includes_point_one_way():
    for path in (ROOT / "src").rglob("*.[ch]"):
        layer = path.relative_to(ROOT / "src").parts[0]
        text = path.read_text()
        for folder in re.findall(r'#include "(\w+)/', text):
            assert folder in LAYERS[layer] or (path.parent / folder).is_dir(), path
        library = "formats" if layer in ("system", "without") else layer
        assert set(re.findall(r"#include <ingle/(formats|display)", text)) <= {library}, path
