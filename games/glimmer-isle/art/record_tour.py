"""Plays Glimmer Isle to its ending, and writes ../recordings/tour.json and tour.rec.

The pilot of ../tests/playthrough.lua writes down its keys and its mouse. Those events are then
played again, and recorded.

usage: python record_tour.py PATH/TO/helio
"""

import json
import os
import subprocess
import sys
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent
EVENTS, RECORDING = GAME / "recordings/tour.json", GAME / "recordings/tour.rec"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    helio = sys.argv[1]
    test = [helio, "test", str(GAME), "--filter", "from the title to the ending"]
    if subprocess.run(test, env={**os.environ, "GLIMMER_TOUR": str(EVENTS)}).returncode:
        sys.exit("the pilot did not reach the ending")
    ticks = json.loads(EVENTS.read_bytes())[-1]["tick"] + 1
    run = [helio, "run", str(GAME), "--headless", "--ticks", str(ticks), "--input", str(EVENTS)]
    # Keyframes would make it many times as large, in git, after each change.
    run += ["--record", str(RECORDING), "--keyframes", "0"]
    played = subprocess.run(run, capture_output=True, text=True)
    if played.returncode or "The lighthouse shines again." not in played.stderr:
        sys.exit(f"{played.stderr}the pilot's events did not lead to the ending")
    print(f"recorded {ticks} ticks")


if __name__ == "__main__":
    main()
