#!/usr/bin/env python3
"""Puts the sites of tests/internet far apart while a command runs. It needs /dev/net/tun.

Usage: tests/internet SITE... -- bench/distance.py ROUND_TRIP_SECONDS COMMAND...
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# From Linux's headers.
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


@contextmanager
def distance(round_trip_seconds: float) -> Iterator[None]:
    """Holds each packet between two sites for half of the round trip. Not every kernel has netem."""
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", b"delay", IFF_TUN | IFF_NO_PI))
    for setting in Path("/proc/sys/net/ipv4/conf").glob("*/rp_filter"):
        setting.write_text("0")
    routing = """link set delay up
        route add default dev delay table 7
        rule add priority 1 iif delay lookup main
        rule add priority 2 iif lo lookup main
        rule add priority 3 lookup 7"""
    subprocess.run(["ip", "-batch", "-"], input=routing, text=True, check=True)
    done = threading.Event()

    def hold() -> None:
        held: deque[tuple[float, bytes]] = deque()
        while not done.is_set():
            wait = max(held[0][0] - time.monotonic(), 0) if held else 0.1
            if select.select([device], [], [], wait)[0]:
                held.append((time.monotonic() + round_trip_seconds / 2, os.read(device, 2048)))
            while held and held[0][0] <= time.monotonic():
                os.write(device, held.popleft()[1])

    thread = threading.Thread(target=hold)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        os.close(device)


if __name__ == "__main__":
    with distance(float(sys.argv[1])):
        sys.exit(subprocess.call(sys.argv[2:]))
