"""The tower's rooms: a row of the sheet for each kind, and a column for each design."""

import numpy as np

from fields import Field
from pixels import blank, read_drawings, recolor, stand

WIDTH, HEIGHT, FLOOR = 36, 20, 17
DRAWINGS = read_drawings("tower.txt")

# A design is its wall, trim and floor inks, then furniture as NAME,X[,HEIGHT][/OLD/NEW inks].
OFFICES = """
slg ribbon,3,9 chair,2 desk,6 chair,19 desk,23 clock,26,10
wlu chart,13,9 chair,4 board,9 chair,28 plant,31/o/r window,2,8
mlg ribbon,17,9 cabinet,2 cabinet,7 chair,15 desk,19 cooler,32
lgd server,2 server,9 server,16 desk,24/tb/lg
ctR books,2 portrait,13,10 window,22,8 chair,13/d/R desk,17/tb/bB palm,29
slU map,4,10 copier,3 cooler,13 chair,18 desk,22/tb/wl clock,18,10
wlT ribbon,10,9 easel,2/eGsy/uUww chair,12/d/o desk,16/tb/wl palm,28
vlg window,3,8 window,24,8 clock,16,10 desk,2 plant,15 chair,20 desk,24
ctG safe,2 cabinet,9 chart,20,10 chair,18/d/B desk,22 portrait,3,9
slg ribbon,2,9 ribbon,18,9 sofa,3/rRy/uUw plant,17 counter,23
mlG books,2 books,10 window,22,9 chair,19 desk,23
wlg map,3,10 chart,17,9 chair,2/d/r board,7/tb/lg chair,26/d/r cabinet,30
"""
FLATS = """
cbb curtains,12,7 lamp,2 sofa,8 tv,26 cat,20
pwb curtains,21,7/rR/PU picture,5,9 bed,2 dresser,18 plant,30
ywg fridge,2 stove,8 cupboard,8,11 pendant,26,12 table,24 stool,21
swT window,15,8 bath,2 basin,24 washer,29
mbB piano,3 portrait,6,11 curtains,17,7/rR/yo sofa,17/rR/TG lamp,30
tBR hearth,12 picture,14,10 books,2 cat,22/o/k lamp,29 window,25,8
vwb bunk,2 window,18,8 blocks,17 teddy,28
cwG curtains,3,7/rR/eG easel,15 picture,25,10 sofa,22/rRy/oby plant,3
swb tank,2 curtains,22,7/rR/uU sofa,12/rR/PU tv,27 picture,13,9
pbt pendant,11,12/r/T stool,4 table,9 window,17,8 fridge,30 palm,22
mwb bed,19/uUs/rRp curtains,6,7/rR/ob dresser,13 portrait,26,9 cat,4/o/g
cBb books,2 books,27 window,14,8 sofa,12/rR/eG
"""
SHOPS = """
ceg fruit,2 counter,23
crb loaves,2 counter,22/tb/wp
pPl rail,2 dummy,18 dummy,24/P/T palm,29
mGg flowers,2 flowers,2,6 flowers,16/ryP/wpr palm,29
tGB books,2 books,10 counter,21
Bob bottles,4,8 bar,3 table,24
Uyk arcade,3 arcade,11/P/r arcade,19/P/T arcade,27/P/o
wug pole,2,4 basin,8 barber,14 basin,22 barber,28
yus blocks,2 teddy,12 teddy,18/b/p counter,23
cRb urn,2 stool,9 table,12 stool,22 table,25
sTl washer,2 washer,9 washer,16 washer,23 plant,30
vUg tv,2 tv,10 tank,18 piano,24
"""
LOBBIES = """
cyR column,1 chandelier,14,12 door,11
cyR column,1 chandelier,14,12 sofa,12/rRy/TGw palm,28
cyR column,1 clock,16,10 counter,12 plant,28
cyR column,1 ribbon,11,7/g/y palm,7 flowers,18
"""


def furnish(canvas: Field, furniture: list[str], floor: int) -> None:
    for item in furniture:
        placing, *inks = item.split("/")
        name, x, *raised = placing.split(",")
        drawing = recolor(DRAWINGS[name], *inks) if inks else DRAWINGS[name]
        stand(canvas, drawing, int(x), floor - sum(map(int, raised)))


def room(design: str, awning: bool) -> Field:
    inks, *furniture = design.split()
    wall, trim, floor = list(inks)
    canvas = blank(WIDTH, HEIGHT, wall)
    canvas[0] = canvas[FLOOR - 2 : FLOOR] = trim
    canvas[FLOOR:] = np.array([floor, "d", "k"])[:, None]
    furnish(canvas, furniture, FLOOR)
    if awning:
        canvas[:3] = np.where(np.arange(WIDTH) // 3 % 2, trim, "w")
        canvas[3, 1::3] = canvas[2, 1::3]
    canvas[: FLOOR + 1, 0] = "d"
    return canvas


def sheet() -> Field:
    rows = [designs.strip().splitlines() for designs in (OFFICES, FLATS, SHOPS, LOBBIES)]
    rows[3] *= 3
    return np.block([[room(each, each in SHOPS) for each in row] for row in rows])
