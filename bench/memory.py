#!/usr/bin/env python3
"""The game's peak memory when it joins the heaviest maps that `check` passes.

Usage: xvfb-run bench/memory.py FOLDER_OF_PROGRAMS [MAP_NAME...]
"""

import os
import socket
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path


def png(width: int, height: int, number: int, depth: int = 8, padding: int = 0) -> bytes:
    """Of one shade of magenta, which a player's colour may replace."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    pixel = bytes(byte for byte in [200, 0, 200, 255] for _ in range(depth // 8))
    packer, row = zlib.compressobj(1), b"\0" + pixel * width
    rows = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, 0))
    tail = chunk(b"IEND", b"") + str(number).encode() + bytes(padding)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", rows) + tail


def wav(samples: int, number: int, bits: int = 8) -> bytes:
    data = bytes([number]) * (samples * bits // 8)
    form = struct.pack("<IHHIIHH", 16, 1, 1, 48000, 6000 * bits, bits // 8, bits)
    return (
        b"RIFF"
        + struct.pack("<I", 36 + len(data))
        + b"WAVEfmt "
        + form
        + b"data"
        + struct.pack("<I", len(data))
        + data
    )


def copies(count: int, width: int, height: int, **more: int) -> list[bytes]:
    one = png(width, height, 0, **more)
    return [one + str(number).encode() for number in range(count)]


# Each map's pictures, which serve as a wall and as a character too, and its sounds.
MAPS: dict[str, Callable[[], tuple[list[bytes], list[bytes]]]] = {
    "plain": lambda: (copies(1, 64, 64), []),
    "three-huge": lambda: (copies(3, 8192, 8192), []),
    "four-huge": lambda: (copies(4, 8192, 8192), []),
    "middling": lambda: (copies(250, 1024, 1024), []),
    "thin": lambda: (copies(3500, 1, 8192), []),
    "sounds": lambda: (copies(30, 1024, 1024), [wav(60_000_000, n) for n in range(4)]),
    "one-sound": lambda: (copies(30, 1024, 1024), [wav(65_000_000, 1, bits=32)]),
    "deep": lambda: (
        copies(30, 1024, 1024) + copies(3, 8192, 8192, depth=16, padding=80 << 20),
        [],
    ),
}


def write_map(folder: Path, pictures: list[bytes], sounds: list[bytes]) -> Path:
    def save(files: list[bytes], ending: str) -> str:
        for number, content in enumerate(files):
            (folder / f"{number}.{ending}").write_bytes(content)
        return ":".join(f"{number}.{ending}" for number in range(len(files))) or "NULL"

    frames = save(pictures, "png")
    keys = [f"{side} 0.png" for side in ["NO", "SO", "WE", "EA"]] + ["F 9,9,9", "C 99,99,99"]
    keys += ["w_TYPE WALL"] + [f"w_{side} {frames}" for side in ["NO", "SO", "WE", "EA"]]
    keys += ["x_TYPE CHARACTER", f"x_STILL_SPRITE {frames}", "x_SPRITE_HEIGHT 0.5"]
    keys += [f"BACKGROUND_SOUND {save(sounds, 'wav')}", "", "111111", "1E00x1", "111w11"]
    (folder / "heavy.cub").write_text("\n".join(keys))
    return folder / "heavy.cub"


def peak_mib(process: subprocess.Popen[bytes]) -> int:
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) >> 10 for line in lines if line.startswith("VmHWM"))


def wait_until(done: Callable[[], object], process: subprocess.Popen[bytes]) -> None:
    while not done():
        if process.poll() is not None:
            sys.exit(f"{process.args!r} ended")
        time.sleep(0.2)


def play(programs: Path, arguments: list[str], environment: dict[str, str]) -> int:
    """The window is named after its map once that is on show."""
    search = ["xdotool", "search", "--name", "[Hh]eavy"]
    game = subprocess.Popen(
        [programs / "cub3d", *arguments], env=environment, stderr=subprocess.DEVNULL
    )
    try:
        wait_until(lambda: subprocess.run(search, capture_output=True, check=False).stdout, game)
        return peak_mib(game)
    finally:
        game.kill()
        game.wait()


def measure(programs: Path, name: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home) / "maps"
        folder.mkdir()
        path = write_map(folder, *MAPS[name]())
        environment = {
            key: value for key, value in os.environ.items() if not key.startswith("XDG_")
        }
        environment["HOME"] = home
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        log = Path(home) / "log"
        command = [str(programs / "cub3d-server"), str(path), "--listen", address]
        server = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log.open("w"),
        )
        try:
            wait_until(lambda: "invitation" in log.read_text(), server)
            joined = play(programs, ["--connect", address], environment)
        finally:
            server.kill()
            server.wait()
        print(
            f"| {name} | {joined} MiB | {play(programs, [str(path)], environment)} MiB |",
            flush=True,
        )


print("| Map | Joining | Hosting it too |\n| --- | --- | --- |")
for name in sys.argv[2:] or MAPS:
    measure(Path(sys.argv[1]).resolve(), name)
