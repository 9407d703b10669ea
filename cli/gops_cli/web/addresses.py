"""Where the server listens, which names it answers to, and the address that it gives to guests."""

import ipaddress
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

import psutil

LOOPBACK: Final = "127.0.0.1"
EVERYWHERE: Final = "0.0.0.0"

# Interfaces that a phone in the room cannot reach. A VPN often has the default route too.
_TUNNELS: Final = ("tun", "utun", "tap", "wg", "ppp", "tailscale", "zt")
_VIRTUAL: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "bridge")
_LINUX_ROUTES: Final = Path("/proc/net/route")


@dataclass(frozen=True)
class Site:
    """The server as browsers find it.

    Attributes:
        host: What it listens on.
        url: Its address behind a proxy, if it has one.
    """

    host: str
    port: int
    url: str | None = None

    @property
    def own_url(self) -> str:
        """For a browser on this computer."""
        return self._url_of(LOOPBACK if self.host in (EVERYWHERE, "::") else self.host)

    def guest_urls(self) -> list[str]:
        """For other devices, the likeliest first. Empty if they cannot reach it."""
        if self.url:
            return [self.url]
        if is_loopback(self.host):
            return []
        hosts = lan_addresses() if self.host in (EVERYWHERE, "::") else [self.host]
        return [self._url_of(host) for host in hosts]

    def answers_to(self, host_header: str) -> bool:
        """Another site can point a name of its own at this computer, and then read its answers."""
        name = host_name(host_header)
        if is_loopback(name) or (self.url and name == urlsplit(self.url).hostname):
            return True
        if is_loopback(self.host):
            return False
        computer = socket.gethostname().lower().removesuffix(".local")
        own_names = (self.host.lower(), computer, f"{computer}.local")
        return _as_ip(name) is not None or name in own_names

    def _url_of(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


@lru_cache(maxsize=256)
def host_name(host_header: str) -> str:
    """Without the port. Empty unless the header is a host and perhaps a port, and no more."""
    try:
        parts = urlsplit(f"//{host_header}")
        plain = parts.netloc == host_header and parts.username is None and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if plain else ""


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    address = _as_ip(host)
    address = getattr(address, "ipv4_mapped", None) or address  # As `--host ::` sees IPv4.
    return address.is_loopback if address else host == "localhost"


def lan_addresses() -> list[str]:
    """From this computer's own interfaces and routes, so no packet is sent. The likeliest first."""
    states, routes, found = psutil.net_if_stats(), default_routes(), []
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != socket.AF_INET or interface not in states:
                continue
            address = ipaddress.IPv4Address(entry.address)
            if states[interface].isup and not (address.is_loopback or address.is_link_local):
                name = interface.lower()
                rank = next(
                    (n for n, words in enumerate(routes) if {interface, entry.address} & {*words}),
                    len(routes),
                )
                doubts = (name.startswith(_TUNNELS), rank, name.startswith(_VIRTUAL))
                found.append((*doubts, not address.is_private, entry.address))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:-1])]


def default_routes() -> list[list[str]]:
    """The words of each, the preferred first. One of them is its interface's name or address."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            rows = [line.split() for line in _LINUX_ROUTES.read_text().splitlines()[1:]]
            # The columns are the interface, destination, gateway, flags, two counts, metric, mask.
            defaults = [row for row in rows if row[1] == row[7] == "00000000"]
            return sorted(defaults, key=lambda row: int(row[6]))
        listed = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=True)
        rows = [line.split() for line in listed.stdout.decode(errors="replace").splitlines()]
        return [row for row in rows if row[:1] == ["default"] or row[:2] == [EVERYWHERE] * 2]
    return []


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
