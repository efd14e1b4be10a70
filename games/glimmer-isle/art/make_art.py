"""Writes Glimmer Isle's models, textures, sounds and scenery into ../assets.

It needs only Python 3.11 or later, and gives the same files each time.
"""

import random
from pathlib import Path

import cave
import crab
import hero
import hero_clips
import landscape
import music
import props
import slime
import sounds
from animated import write_morphed, write_skinned
from formats import write_glb, write_png, write_samples, write_wav
from level import build_cave, build_isle, write_shards

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def main() -> None:
    for folder in ("models", "models/land", "textures", "sounds", "sounds/steps"):
        (ASSETS / folder).mkdir(exist_ok=True)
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
        "pillar": props.pillar(dice),
        "standing_stone": props.standing_stone(dice),
        "jetty": props.jetty(dice),
        "lighthouse": props.lighthouse(),
        "beacon": props.beacon(),
        "shard": props.shard(),
        "sword": hero.sword(),
        "slash": hero.slash(),
        "cave": cave.hollow(dice),
        "cave_mouth": cave.mouth(dice),
        "crystals_teal": cave.crystals(dice, "#35e0d0"),
        "crystals_violet": cave.crystals(dice, "#b06bff"),
        "crate": props.crate(dice),
        "splinter": props.splinter(),
        "ferry": props.floating_rock(dice, 1.3),
        "sky_rock": props.floating_rock(dice, 2.4),
    }
    tiles = landscape.tiles()
    models |= {landscape.tile_name(at): [(mesh, props.MATTE)] for at, mesh in tiles.items()}
    for name, parts in models.items():
        write_glb(ASSETS / f"models/{name}.glb", parts)
    write_skinned(ASSETS / "models/hero.glb", hero.body(), hero.SKELETON, hero_clips.CLIPS)
    write_skinned(ASSETS / "models/crab.glb", crab.body(), crab.SKELETON, crab.CLIPS)
    write_morphed(
        ASSETS / "models/slime.glb", slime.body(), slime.JELLY, slime.targets(), slime.CLIPS
    )
    write_png(ASSETS / "textures/ripples.png", 256, landscape.ripple_normal)
    write_png(ASSETS / "textures/wood.png", 128, props.wood_grain)
    write_png(ASSETS / "ui/shard.png", 128, props.shard_icon)
    write_png(ASSETS / "ui/shade.png", 128, lambda u, _: (1, 1, 1, 0.9 * (1 - u**2) ** 2))
    write_wav(ASSETS / "sounds/chime.wav", 1.3, 0.5, sounds.chime)
    write_wav(ASSETS / "sounds/fanfare.wav", 2.4, 0.5, sounds.fanfare)
    write_wav(ASSETS / "sounds/hop.wav", 0.22, 0.2, sounds.hop)
    write_wav(ASSETS / "sounds/splash.wav", 0.9, 0.45, sounds.splash())
    write_wav(ASSETS / "sounds/swish.wav", 0.25, 0.3, sounds.swish())
    write_wav(ASSETS / "sounds/crack.wav", 0.6, 0.6, sounds.crack())
    write_wav(ASSETS / "sounds/clack.wav", 0.25, 0.35, sounds.clack)
    write_wav(ASSETS / "sounds/boing.wav", 0.5, 0.35, sounds.boing)
    for number in (1, 2, 3):
        write_wav(ASSETS / f"sounds/steps/step_{number}.wav", 0.16, 0.14, sounds.footstep(number))
    write_samples(ASSETS / "sounds/wind.wav", music.WIND_RATE, 0.15, music.wind(1), music.wind(2))
    write_samples(ASSETS / "sounds/waves.wav", music.RATE, 0.45, music.waves())
    write_samples(ASSETS / "sounds/isle_theme.wav", music.RATE, 0.5, music.isle_theme())
    write_samples(ASSETS / "sounds/cave_theme.wav", music.RATE, 0.4, music.cave_theme())
    build_isle(tiles).write(ASSETS / "scenery.scene")
    build_cave().write(ASSETS / "cave_scenery.scene")
    write_shards(ASSETS / "shards.json")


if __name__ == "__main__":
    main()
