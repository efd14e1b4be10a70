"""Writes Glimmer Isle's models, textures, sounds and scenery into ../assets.

It needs only Python 3.11 or later, and gives the same files each time.
"""

import random
from pathlib import Path

import boats
import cave
import crab
import folk
import hero
import hero_clips
import isle
import landscape
import music
import props
import ruin
import slime
import sounds
import tables
from animated import write_morphed, write_skinned
from formats import write_glb, write_png, write_samples, write_wav
from level import write_rows

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def write_props() -> None:
    dice = random.Random(2)
    models: dict[str, props.Parts] = {
        "sea": [(landscape.sea(), props.MATTE)],
        "pine": props.pine(dice),
        "oak": props.leafy_tree(dice, "#6db847"),
        "maple": props.leafy_tree(dice, "#f0963c"),
        "palm": props.palm(dice),
        "rock": props.rock(dice),
        "bush": props.bush(dice),
        "flowers_white": props.flowers(dice, "#ffffff"),
        "flowers_pink": props.flowers(dice, "#ff8fb8"),
        "flowers_gold": props.flowers(dice, "#ffd94a"),
        "stack": props.stack(dice, 1.15),
        "standing_stone": props.standing_stone(dice),
        "jetty": props.jetty(dice),
        "lighthouse": props.lighthouse(),
        "beacon": props.beacon(),
        "shard": props.shard(),
        "sword": hero.sword(),
        "slash": hero.slash(),
        "cave_mouth": cave.mouth(dice),
        "crystals_teal": cave.crystals(dice, "#35e0d0"),
        "crystals_violet": cave.crystals(dice, "#b06bff"),
        "crate": props.crate(dice),
        "splinter": props.splinter(),
        "ferry": props.floating_rock(dice, 1.3),
        "sky_rock": props.floating_rock(dice, 2.4),
        "haven": props.stack(dice, 2.2),
        "cave_haven": props.stack(dice, 2, cave.WALL, cave.MOSS),
        "pennant": props.pennant(),
        "crumbler": props.crumbler(dice),
        "log": props.log(dice),
        "toadstools": props.toadstools(dice),
        "boat": boats.boat(),
        "wreck": boats.wreck(dice),
        "raft": boats.raft(dice),
        "spar": boats.spar(dice),
        "wall": ruin.wall(dice),
        "post": ruin.post(dice),
        "turret": ruin.turret(dice),
        "bars": ruin.bars(),
        "plate": ruin.plate(),
        "block": ruin.block(dice),
        "inlay": ruin.inlay(),
        "tall_pine": props.pine(dice, 6),
    }
    for name, parts in models.items():
        write_glb(ASSETS / f"models/{name}.glb", parts)


def write_creatures() -> None:
    write_skinned(ASSETS / "models/keeper.glb", folk.keeper(), hero.SKELETON, {})
    write_skinned(ASSETS / "models/guard.glb", folk.guard(), crab.SKELETON, {})
    write_skinned(ASSETS / "models/hero.glb", hero.body(), hero.SKELETON, hero_clips.CLIPS)
    write_skinned(ASSETS / "models/crab.glb", crab.body(), crab.SKELETON, crab.CLIPS)
    write_morphed(
        ASSETS / "models/slime.glb", slime.body(), slime.JELLY, slime.targets(), slime.CLIPS
    )


def write_textures() -> None:
    write_png(ASSETS / "textures/ripples.png", 256, landscape.ripple_normal)
    write_png(ASSETS / "textures/wood.png", 128, props.wood_grain)
    write_png(ASSETS / "ui/shard.png", 128, props.shard_icon)
    write_png(ASSETS / "ui/shade.png", 128, lambda u, _: (1, 1, 1, 0.9 * (1 - u**2) ** 2))


def write_sounds() -> None:
    write_wav(ASSETS / "sounds/chime.wav", 1.3, 0.5, sounds.chime)
    write_wav(ASSETS / "sounds/fanfare.wav", 2.4, 0.5, sounds.fanfare)
    write_wav(ASSETS / "sounds/hop.wav", 0.22, 0.2, sounds.hop)
    write_wav(ASSETS / "sounds/splash.wav", 0.9, 0.45, sounds.splash())
    write_wav(ASSETS / "sounds/swish.wav", 0.25, 0.3, sounds.swish())
    write_wav(ASSETS / "sounds/crack.wav", 0.6, 0.6, sounds.crack())
    write_wav(ASSETS / "sounds/clack.wav", 0.25, 0.35, sounds.clack)
    write_wav(ASSETS / "sounds/boing.wav", 0.5, 0.35, sounds.boing)
    write_wav(ASSETS / "sounds/rumble.wav", 0.9, 0.45, sounds.rumble())
    write_wav(ASSETS / "sounds/thump.wav", 0.3, 0.45, sounds.thump)
    write_wav(ASSETS / "sounds/mumble.wav", 0.39, 0.22, sounds.mumble)
    write_wav(ASSETS / "sounds/kindle.wav", 2.8, 0.4, sounds.kindle)
    for number in (1, 2, 3):
        write_wav(ASSETS / f"sounds/steps/step_{number}.wav", 0.16, 0.14, sounds.footstep(number))
    write_samples(ASSETS / "sounds/wind.wav", music.WIND_RATE, 0.15, music.wind(1), music.wind(2))
    write_samples(ASSETS / "sounds/waves.wav", music.RATE, 0.45, music.waves())
    write_samples(ASSETS / "sounds/isle_theme.wav", music.RATE, 0.5, music.isle_theme())
    write_samples(ASSETS / "sounds/cave_theme.wav", music.RATE, 0.4, music.cave_theme())


def write_land() -> None:
    tiles = landscape.tiles()
    for at, mesh in tiles.items():
        write_glb(ASSETS / f"models/{landscape.tile_name(at)}.glb", [(mesh, props.MATTE)])
    floor, roof = cave.hollow(random.Random(3))
    write_glb(ASSETS / "models/cave.glb", floor)
    write_glb(ASSETS / "models/cave_roof.glb", roof)
    isle.build(tiles).write(ASSETS / "scenery.scene")
    ruin.build().write(ASSETS / "keep.scene")
    cave.build().write(ASSETS / "cave_scenery.scene")
    write_rows(ASSETS / "shards.json", tables.shards())
    write_rows(ASSETS / "places.json", tables.places())
    write_rows(ASSETS / "landmarks.json", tables.landmarks())


def main() -> None:
    for folder in ("models", "models/land", "textures", "sounds", "sounds/steps"):
        (ASSETS / folder).mkdir(exist_ok=True)
    write_props()
    write_creatures()
    write_textures()
    write_sounds()
    write_land()


if __name__ == "__main__":
    main()
