#!/usr/bin/env python3
"""Measures joining by code and relaying, and prints Markdown table rows: what, target, measured,
verdict. It takes about a minute, and needs what tests/internet needs, and /dev/net/tun.

Usage: bench/relay.py [FOLDER OF THE PROGRAMS]
"""

import json
import os
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distance import distance

# A meeting point takes 32 players from one address, so the crowd lives in four homes.
CROWD = [f"crowd{nth}" for nth in range(4)]
PLAYERS = 100
SITES = ["meet=public", "host=home", "home=home", "double=double"]
SITES += [f"{name}=symmetric" for name in CROWD]
MEETING_POINT = "198.51.1.2"
ROUND_TRIP_SECONDS = 0.1
JOINS = 5
CPU_SECONDS = 15
CAPTURE_SECONDS = 5

# From Linux's headers.
ETH_P_ALL, SO_TIMESTAMPNS = 3, 35
# Ethernet, IPv4 and UDP.
HEADER_BYTES = 14 + 20 + 8
TO_RELAY, FROM_RELAY = b"\x01", b"\x02"

Process = subprocess.Popen[str]


@contextmanager
def running(site: str, program: Path, *flags: str) -> Iterator[Process]:
    command = ["ip", "netns", "exec", site, str(program), *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def read_line(process: Process) -> str:
    assert process.stdout and process.stderr
    return str(process.stdout.readline()) or sys.exit(process.stderr.read())


def row(what: str, target: str, measured: str, is_met: bool) -> None:
    print(f"| {what} | {target} | {measured} | {'met' if is_met else '**missed**'} |", flush=True)


def time_to_join(bot: Path, site: str, code: str, route: str) -> float:
    """From starting the program until it has a body and its first snapshot."""
    start = time.monotonic()
    with running(site, bot, code, "--stdio") as player:
        read_line(player)
        seconds = time.monotonic() - start
        log = player.communicate()[1]
    assert f"connected {route}" in log, log
    return seconds


def cpu_seconds(process: Process) -> float:
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def forwarding_delays_ms() -> list[float]:
    """By the kernel's stamps on the meeting point's cable, as each frame goes in and comes out."""
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as tap:
        tap.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        tap.bind(("to-meet", ETH_P_ALL))
        tap.settimeout(CAPTURE_SECONDS)
        packets, end = [], time.monotonic() + CAPTURE_SECONDS
        while time.monotonic() < end:
            packets.append(tap.recvmsg(HEADER_BYTES + 40, 64))
    stamps: dict[bytes, dict[bytes, float]] = {TO_RELAY: {}, FROM_RELAY: {}}
    for packet, [(_, _, stamp)], _, _ in packets:
        kind, frame = packet[HEADER_BYTES : HEADER_BYTES + 1], packet[HEADER_BYTES + 1 :]
        seconds, nanoseconds = struct.unpack("ll", stamp)
        stamps.get(kind, {})[frame] = seconds % 100_000 * 1e3 + nanoseconds / 1e6
    came, went = stamps[TO_RELAY], stamps[FROM_RELAY]
    return [went[frame] - came[frame] for frame in came.keys() & went.keys()]


def relayed_players() -> int:
    ask = "from urllib.request import urlopen as u; print(u('http://127.0.0.1:9090/metrics').read())"
    command = ["ip", "netns", "exec", "meet", sys.executable, "-I", "-c", ask]
    page = subprocess.check_output(command, text=True, env={"PATH": os.environ["PATH"]})
    return int(page.split("\\ncub3d_relay_players ")[1].split("\\n")[0])


def measure_crowd(bot: Path, relay: Process, code: str) -> None:
    flags = [code, "--count", str(PLAYERS // len(CROWD)), "--json"]
    with ExitStack() as stack:
        crowds = [stack.enter_context(running(site, bot, *flags)) for site in CROWD]
        deadline = time.monotonic() + 30
        while relayed_players() < PLAYERS:
            assert time.monotonic() < deadline, "the bots did not all join"
            time.sleep(0.5)
        # The last of them are still punching, and then have the level to fetch.
        time.sleep(3)
        before, start = cpu_seconds(relay), time.monotonic()
        time.sleep(CPU_SECONDS)
        percent = 100 * (cpu_seconds(relay) - before) / (time.monotonic() - start)
        delays = forwarding_delays_ms()
        for crowd in crowds:
            crowd.terminate()
        totals = [json.loads(read_line(crowd)) for crowd in crowds]
    assert [sum(it[key] for it in totals) for key in ("relayed", "dropped")] == [PLAYERS, 0], totals
    median, worst = statistics.median(delays), statistics.quantiles(delays, n=100)[98]
    measured = f"{median:.2f} ms; 99% within {worst:.2f} ms"
    row(f"The relay's added delay, with {PLAYERS} players", "1 ms", measured, median <= 1)
    measured = f"{percent:.1f}%, at {len(delays) / CAPTURE_SECONDS:,.0f} packets a second"
    row(f"The relay's CPU, with {PLAYERS} players", "10% of a core", measured, percent <= 10)


def measure(programs: Path, data: str) -> None:
    server, bot = programs / "cub3d-server", programs / "cub3d-bot"
    relay_flags = f"--relay --http 127.0.0.1:9090 --log-level error --data-dir {data}/relay"
    host_flags = f"""maps/foundry.cub --mode deathmatch --frag-limit 0 --max-players 128
        --via {MEETING_POINT} --log-level error --data-dir {data}/host"""
    with running("meet", server, *relay_flags.split()) as relay:
        read_line(relay)
        with running("host", server, *host_flags.split()) as host:
            read_line(host)
            code = read_line(host).split()[-1]
            with distance(ROUND_TRIP_SECONDS):
                for what, site, route in [
                    ("home to home", "home", "directly"),
                    ("through a double NAT", "double", "directly"),
                    ("from a symmetric NAT, by the relay", CROWD[0], "through the relay"),
                ]:
                    times = [time_to_join(bot, site, code, route) for _ in range(JOINS)]
                    measured = f"{statistics.median(times):.2f} s; at worst {max(times):.2f} s"
                    row(f"Joining by code, {what}", "Under 3 s", measured, max(times) < 3)
                # Their goodbyes are still on the way.
                time.sleep(1)
            measure_crowd(bot, relay, code)


if __name__ == "__main__":
    root = Path(__file__).resolve().parent.parent
    if sys.argv[1:2] == ["--inside"]:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(sys.argv[2]), folder)
    else:
        programs = Path(sys.argv[1] if sys.argv[1:] else root / "target/release").resolve()
        inside = [sys.executable, __file__, "--inside", str(programs)]
        sys.exit(subprocess.call([str(root / "tests/internet"), *SITES, "--", *inside]))
