"""The keeper and the guards. They have the skeletons of the hero and the crab, and their clips."""

import math

import crab
import hero
from formats import Material
from mesh import Mesh, ball, color, lathe
from props import MATTE, RED, SLATE, WHITE, Parts

NAVY, OILSKIN, IRON = color("#2f4a7d"), color("#f2b632"), color("#aab4c2")


def keeper() -> Parts:
    head = hero.head()
    bare = Mesh([each for each in head.corners if each.weights[0][0] != "hat"])
    beard = ball(0.2, WHITE, 7).scaled(1, 1.05, 0.7).at(0, 1.02, -0.15)
    cap = lathe([(0.25, 1.36), (0.26, 1.44)], 9, SLATE)
    cap += lathe([(0.26, 1.44), (0.31, 1.52), (0, 1.57)], 9, WHITE)
    cap += lathe([(0.17, 1.36), (0.17, 1.385)], 8, SLATE).at(0, 0, -0.2)
    body = hero.trunk() + hero.arm("L") + hero.arm("R") + hero.leg("L") + hero.leg("R")
    body += bare + beard.fixed_to("head") + cap.fixed_to("hat")
    return [(body.repainted({hero.COAT: NAVY, hero.SCARF: OILSKIN, hero.HAIR: WHITE}), MATTE)]


def guard() -> Parts:
    paints = {crab.SHELL: color("#c2368f"), crab.LIMB: color("#e77fc0"), WHITE: OILSKIN}
    [(body, material)] = crab.body()
    helmet = lathe([(0.24, 0.29), (0.19, 0.33), (0.15, 0.43), (0.04, 0.48), (0, 0.58)], 8, IRON)
    helmet += ball(0.07, RED, 5).scaled(0.5, 1, 1.6).at(0, 0.56, 0.06)
    for sign in (-1, 1):
        horn = lathe([(0.04, 0), (0, 0.2)], 5, WHITE).rolled(-sign * math.pi / 3.2)
        helmet += horn.at(sign * 0.15, 0.37, 0)
    worn = helmet.at(0, 0, 0.07).fixed_to("shell")
    return [(body.repainted(paints), material), (worn, Material(roughness=0.35))]
