"""Writes ../assets/ui/noto_sans_sc_subset.ttf, with the Chinese that the game's strings use.

The whole font is 36 MB. It is NotoSansCJKsc-VF.ttf, in conda-forge's font-ttf-noto-cjk, and
hb-subset is in .env/build/bin.

usage: python subset_font.py PATH/TO/hb-subset PATH/TO/NotoSansCJKsc-VF.ttf
"""

import subprocess
import sys
from pathlib import Path

UI = Path(__file__).resolve().parent.parent / "assets/ui"


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    # Latin letters are left to helio's own font.
    characters = {c for c in (UI / "strings.csv").read_text("utf-8") if not c.isascii()}
    options = [
        f"--unicodes={','.join(f'{ord(c):X}' for c in sorted(characters))}",
        "--variations=wght=500",
        "--name-IDs=*",  # With its copyright and licence.
        f"--output-file={UI / 'noto_sans_sc_subset.ttf'}",
    ]
    subprocess.run([*sys.argv[1:], *options], check=True)


if __name__ == "__main__":
    main()
