#!/usr/bin/env python3
"""Measures the real window under Xvfb: first frame, frame rate, idle CPU, redrawing and memory.

    python3 scripts/window-benchmark.py target/release/tycoon

Names after the program choose among: first_frame, idle, frame_rate, redraw and memory.
It needs Linux with Xvfb, xdotool and ImageMagick. It uses the software renderer, which is the
slower of the two on a real desktop; set SLINT_BACKEND to measure another.
"""

import json
import mmap
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

WIDTH, HEIGHT = 1440, 900
LONG_GAME_ROUNDS = 5000
Window = subprocess.Popen[bytes]


def run(*words: str) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout.strip()


def settings(pace: str, brain: object, rounds: int) -> str:
    tokens = ["boot", "cat", "goblet", "spoon"]
    sitters = [{"name": token.title(), "token": token, "brain": brain} for token in tokens]
    options = {"trading": "off", "bidders": "all", "rounds": rounds}
    return json.dumps({"version": 1, "pace": pace, "last_plan": {"sitters": sitters, "options": options}})


@contextmanager
def window(program: str, stored: str, seed: int = 1, *files: str, **variables: str) -> Iterator[tuple[Window, Path]]:
    """The program with a data folder of its own, which also takes its standard error."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "settings.json").write_text(stored)
        environment = {"SLINT_BACKEND": "winit-software", **os.environ, "TYCOON_HOME": name, **variables}
        with (home / "stderr").open("wb") as errors:
            process = subprocess.Popen([program, "--seed", str(seed), *files], env=environment, stderr=errors)
        try:
            yield process, home
        finally:
            process.kill()
            process.wait()


def wait_for_a_frame() -> None:
    """The screen is black until the title screen's sky covers this pixel."""
    pixel = ["import", "-window", "root", "-crop", "1x1+20+20", "-format", "%[fx:r]", "info:"]
    while float(run(*pixel)) < 0.5:
        pass


def start_the_stored_game() -> None:
    wait_for_a_frame()
    found = run("xdotool", "search", "--onlyvisible", "--name", "Property Tycoon")
    run("xdotool", "windowsize", found, str(WIDTH), str(HEIGHT), "windowfocus", found)
    for key in ["Tab", "Return", "Return"]:
        time.sleep(1)
        run("xdotool", "key", key)


def cpu_seconds(process: Window) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def first_frame(program: str) -> None:
    times = []
    for _ in range(5):
        started = time.monotonic()
        with window(program, settings("normal", "person", 50)):
            wait_for_a_frame()
            times.append(time.monotonic() - started)
        time.sleep(0.3)
    print(f"first frame: {statistics.median(times):.2f} s (median of 5)")


def idle(program: str) -> None:
    with window(program, settings("normal", "person", 50)) as (process, _):
        start_the_stored_game()
        time.sleep(2)
        before = cpu_seconds(process)
        time.sleep(10)
        print(f"idle at the table: {cpu_seconds(process) - before:.2f} CPU seconds in 10 s")


def frames(program: str, refresh: str) -> tuple[list[int], float]:
    """The frames in each of 20 seconds of a game at the normal speed, and the CPU seconds they took."""
    stored = settings("normal", {"agent": "buyer"}, 50)
    with window(program, stored, SLINT_DEBUG_PERFORMANCE=f"{refresh},console") as (process, home):
        start_the_stored_game()
        time.sleep(1)
        before = cpu_seconds(process)
        time.sleep(20)
        rates = re.findall(r"per second: (\d+)", (home / "stderr").read_text())[-20:]
        return [int(rate) for rate in rates], cpu_seconds(process) - before


def frame_rate(program: str) -> None:
    # Nothing is drawn during the game's pauses, so only a second that has none shows the rate.
    rates, seconds = frames(program, "refresh_lazy")
    print(f"animation: {max(rates)} frames in the busiest second; {1000 * seconds / sum(rates):.1f} ms of CPU a frame")
    rates, _ = frames(program, "refresh_full_speed")
    print(f"forced to redraw the whole window: {statistics.median(rates):.0f} frames a second")


def two_hundred_states() -> str:
    """Twenty superstates of nine states each, with 420 arrows."""
    lines = ["stateDiagram-v2", "[*] --> G0"]
    for group in range(20):
        lines += [f"state G{group} {{", f"[*] --> S{group}x0"]
        for state in range(9):
            for step, label in [(1, "next"), (3, "skip [lucky]")]:
                lines.append(f"S{group}x{state} --> S{group}x{(state + step) % 9}: {label}")
        lines += ["}", *(f"G{group} --> G{(group + by) % 20}: leap{by}" for by in [1, 2, 7])]
    return "\n".join(lines)


def redraw(program: str) -> None:
    """From a key that lengthens an arrow's label until the picture on the screen has changed."""
    folder = Path(os.environ["FRAME_FOLDER"])
    (folder / "large.mmd").write_text(two_hundred_states())
    with window(program, settings("normal", "person", 50), 1, str(folder / "large.mmd")):
        time.sleep(3)
        found = run("xdotool", "search", "--onlyvisible", "--name", "Property Tycoon")
        run("xdotool", "windowsize", found, str(WIDTH), str(HEIGHT), "windowfocus", found)
        time.sleep(2)
        run("xdotool", "key", "Down", "Down", "Down", "Down", "End")
        with (folder / "Xvfb_screen0").open("rb") as file:
            screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        start = len(screen) - 4 * WIDTH * HEIGHT

        def picture() -> list[bytes]:
            rows = (start + 4 * WIDTH * y for y in range(150, 600, 2))
            return [screen[row + 4 * 540 : row + 4 * 1050] for row in rows]

        times = []
        for _ in range(21):
            time.sleep(0.7)
            before = picture()
            run("xdotool", "key", "--delay", "0", "x")
            pressed = time.monotonic()
            while picture() == before:
                if time.monotonic() - pressed > 10:
                    sys.exit("the picture did not change")
                time.sleep(0.003)
            times.append(1000 * (time.monotonic() - pressed))
    print(f"200 states redraw in {statistics.median(times):.0f} ms (median of 21; slowest {max(times):.0f} ms)")


def latest_save(home: Path) -> str:
    return "".join(save.read_text("utf-8", "replace") for save in home.glob("saves/*.tycoon"))


def memory(program: str) -> None:
    """Most games between buyers reach any round limit; a seed whose game ends sooner is passed over."""
    for seed in range(1, 10):
        with window(program, settings("instant", {"agent": "buyer"}, LONG_GAME_ROUNDS), seed) as (process, home):
            start_the_stored_game()
            while '"waiting":"over"' not in (saved := latest_save(home)):
                time.sleep(5)
            time.sleep(3)
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
            last_round = max(map(int, re.findall(r'"round": ?(\d+)', saved)))
        if last_round == LONG_GAME_ROUNDS:
            print(f"peak memory through {last_round} rounds: {peak:.0f} MB")
            return
    sys.exit("no game reached the round limit")


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder = tempfile.TemporaryDirectory()
    os.environ["FRAME_FOLDER"] = folder.name
    screen = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder.name, "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with folder, subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout is not None
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        try:
            for measure in [first_frame, idle, frame_rate, redraw, memory]:
                if measure.__name__ in (sys.argv[2:] or [measure.__name__]):
                    measure(sys.argv[1])
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
