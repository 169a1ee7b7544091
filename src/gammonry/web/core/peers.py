"""Asks the operating system whether our own account is at the other end of a loopback connection.

Each function blocks, and says no if it cannot find the connection.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

Endpoint = tuple[str, int]


def is_own_on_linux(client: Endpoint, server: Endpoint) -> bool:
    """The kernel lists each socket's owner, even where a sandbox hides the browser's files."""
    for table, ends in _linux_rows(client, server):
        with suppress(FileNotFoundError), Path("/proc/net", table).open() as rows:
            for fields in map(str.split, rows):
                # A closed socket has no inode, and is listed as root's whoever opened it.
                if fields[1:3] == ends and fields[9] != "0":
                    return int(fields[7]) == os.geteuid()
    return False


def is_own_on_windows(client: Endpoint, server: Endpoint) -> bool:
    """Windows tells anyone which process has each connection."""
    import psutil

    for each in psutil.net_connections("tcp"):
        if each.pid and _connects(each, client, server):
            with suppress(psutil.Error):
                return psutil.Process(each.pid).username() == psutil.Process().username()
    return False


def is_own_on_macos(client: Endpoint, server: Endpoint) -> bool:
    """Only root may list all connections, so we look through our own account's processes."""
    import psutil

    account = psutil.Process().username()
    for pid in reversed(psutil.pids()):  # A script that has just started is among the last.
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.username() == account and any(
                _connects(each, client, server) for each in process.net_connections("tcp")
            ):
                return True
    return False


is_own = {"linux": is_own_on_linux, "win32": is_own_on_windows}.get(sys.platform, is_own_on_macos)


def _linux_rows(client: Endpoint, server: Endpoint) -> Iterator[tuple[str, list[str]]]:
    """An IPv6 socket, such as Java's, can reach an IPv4 address."""
    if ":" not in server[0]:
        yield "tcp", [_in_hex(*end) for end in (client, server)]
        client, server = ((f"::ffff:{host}", port) for host, port in (client, server))
    yield "tcp6", [_in_hex(*end) for end in (client, server)]


def _in_hex(host: str, port: int) -> str:
    """The kernel prints an address as 32-bit words in the machine's byte order."""
    words = memoryview(ip_address(host).packed).cast("I")
    return "".join(f"{word:08X}" for word in words) + f":{port:04X}"


def _connects(connection: Any, client: Endpoint, server: Endpoint) -> bool:
    if not (connection.laddr and connection.raddr):
        return False
    ends = [(_plain(host), port) for host, port in (connection.laddr, connection.raddr)]
    return ends == [client, server]


def _plain(host: str) -> str:
    """An IPv6 socket's IPv4 address is listed as ::ffff:127.0.0.1, or by macOS as ::127.0.0.1."""
    packed = ip_address(host).packed
    is_ipv4 = packed[:-4] in (bytes(12), bytes(10) + b"\xff\xff") and packed[-4] != 0
    return str(ip_address(packed[-4:] if is_ipv4 else packed))
