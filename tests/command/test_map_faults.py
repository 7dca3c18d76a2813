"""Maps that cannot be shown are refused quickly, with the cause."""

import base64
import os
import resource
import zlib
from pathlib import Path

import pytest
from maps import SHEET, layer, noise, played, write_map
from support import SANITIZED, refusal

ONE = layer([[1]])


def data(text, attributes='encoding="csv"', size='width="2" height="1"'):
    return f'{SHEET}<layer name="floor" {size}><data {attributes}>{text}</data></layer>'


def far_chunks():
    chunks = (f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 900000))
    return data("".join(chunks))


def huge_objects(count, step):
    sizes = (f'<object gid="1" width="{4000 - i * step}" height="4000"/>' for i in range(count))
    return f"{SHEET}<objectgroup>{''.join(sizes)}</objectgroup>"


BOMB = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
FAULTS = {
    "tileset art/gone.tsx: cannot read": '<tileset firstgid="1" source="art/gone.tsx"/>',
    "picture gone.png: cannot read": SHEET.replace("sheet", "gone") + ONE,
    "tileset pipe: not a file": '<tileset firstgid="1" source="pipe"/>',
    "tileset ./-: cannot read": '<tileset firstgid="1" source="-"/>',  # Not standard input.
    "picture pipe: not a file": SHEET.replace("sheet.png", "pipe") + ONE,
    'holds a "page", not a Tiled tileset': '<tileset firstgid="1" source="other.xml"/>',
    "template gone.tx": '<objectgroup><object template="gone.tx"/></objectgroup>',
    "a picture is embedded": SHEET.replace('source="sheet.png"', 'format="png"') + ONE,
    "tile 1 belongs to no tileset": ONE,
    "tilewidth is missing": SHEET.replace('tilewidth="8"', "") + ONE,
    'offsetx is "1,5", which is not a number': SHEET + layer([[1]], 'offsetx="1,5"'),
    'tintcolor is "red"': SHEET + layer([[1]], 'tintcolor="red"'),
    "line 3: bad XML": "<layer></group>",
    '"floor" has fewer cells': data("1"),
    '"floor" has more cells': data(BOMB, 'encoding="base64" compression="zlib"'),
    "not a tile's number": data("1,4294967296"),
    "not base64": data("AQ*A", 'encoding="base64"'),
    "damaged compressed data": data("AQAAAAEAAAA=", 'encoding="base64" compression="zstd"'),
    'compressed with "lzma"': data("AAAA", 'encoding="base64" compression="lzma"'),
    'encoded as "hex"': data("01", 'encoding="hex"'),
    "groups may lie 32 deep": "<group>" * 33 + "</group>" * 33,
    "nested too deeply": "<a>" * 100000,
    "4096 layers": "<objectgroup/>" * 4097,
    "4096 tilesets": SHEET * 4097,
    "33554432 cells": data("1", size='width="1000000" height="1000000"'),
    "cells in all the layers": far_chunks(),
    "pixels in the tiles used": huge_objects(3, 1),
    "over the limit of 256 deep": huge_objects(100, 0),
}


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))


def refused(path, *options):
    line = refusal("play", path, *options, "-o", "out.png", preexec_fn=cap_memory)
    assert str(path) in line and not Path("out.png").exists()
    return line


@pytest.mark.parametrize("cause", FAULTS)
def test_fault_is_named(cause):
    noise("sheet.png")
    os.mkfifo("pipe")
    Path("other.xml").write_text("<page/>")
    assert cause in refused(write_map(FAULTS[cause]))


@pytest.mark.parametrize("kind", ["isometric", "staggered", "hexagonal"])
def test_unsupported_kind_is_named(kind):
    assert f"{kind} maps are not supported" in refused(
        write_map("", attributes=f'orientation="{kind}"')
    )


def test_long_animation_on_many_objects_is_read_once():
    noise("sheet.png")
    frames = '<frame tileid="1" duration="5"/>' * 3000
    tileset = SHEET.replace("</t", f'<tile id="0"><animation>{frames}</animation></tile></t')
    crowd = '<object gid="1" y="8"/>' * 3000
    assert played(write_map(f"{tileset}<objectgroup>{crowd}</objectgroup>")).any()


@pytest.mark.parametrize("text", ['{"__header__": {"app": "LDtk"}', '{"layerInstances": []'])
def test_ldtk_is_named_with_its_export_as_the_remedy(text):
    Path("level.ldtk").write_text(text + ', "defs": {"layers": []}}')
    assert "an LDtk file; turn on its Tiled export" in refused("level.ldtk")


def test_entities_are_refused():
    Path("map.tmx").write_text('<!DOCTYPE map [<!ENTITY a "1,1">]><map>&a;</map>')
    assert "DOCTYPE" in refused("map.tmx")


def test_json_of_too_many_values_is_refused_before_it_is_parsed():
    Path("map.tmj").write_text('{"layers": [' + "{}," * 1000000 + "{}]}")
    assert "6000000 values" in refused("map.tmj")


def test_bad_json_names_its_line():
    Path("map.tmj").write_text('{"layers": [\n\n1,]}')
    assert "line 3: bad JSON" in refused("map.tmj")


def test_map_too_large_to_show_whole_shows_through_a_size():
    noise("sheet.png")
    path = write_map(SHEET + layer([[1] * 3000]), (3000, 1))
    assert "24000x8" in refusal("play", path, "-o", "out.png")
    assert played(path, "--size", "16x8").shape == (8, 16, 4)
