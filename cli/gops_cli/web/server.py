"""Listening on a port, and running the application there."""

import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import uvicorn
from starlette.types import ASGIApp

import gops
from gops_cli.web import limits

# A silent phone is shown as away after at most twice this.
_PING_SECONDS: Final = 10
_GOODBYE_SECONDS: Final = 2
_THIS_COMPUTER: Final = "127.0.0.1,::1,::ffff:127.0.0.1"
_SPARE_FILES: Final = 256
# At Python's own 700, bids that wait for the disk keep setting off full garbage collections.
_OBJECTS_BETWEEN_COLLECTIONS: Final = 50_000

_CAUSES: Final = {
    errno.EADDRINUSE: "it is in use. Choose another with --port",
    errno.EACCES: "permission was denied. Choose one above 1023 with --port",
    errno.EADDRNOTAVAIL: "that is not an address of this computer",
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        # The addresses that are printed for "::" are IPv4, as a home network's are.
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise gops.ArgumentError(f"--host needs an address of this computer, not {host}") from None
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or os.strerror(error.errno or 0)
        raise gops.GopsError(f"cannot listen on port {port} of {host}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: ASGIApp, listener: socket.socket, when_ready: Callable[[], None]) -> None:
    """Until Ctrl-C, which is raised, or until it is told to end or its terminal is closed."""
    _allow_many_connections()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=limits.MAX_MESSAGE_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        ws_per_message_deflate=False,  # It would take more memory than the table.
        limit_concurrency=limits.MAX_CONNECTIONS,
        timeout_graceful_shutdown=_GOODBYE_SECONDS,
        forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", _THIS_COMPUTER),
        log_level="error",
        access_log=False,  # It would hold every invitation.
        server_header=False,
        use_colors=False,
    )
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    signal.signal(signal.SIGTERM, stop)
    # Under nohup the signal is ignored, and must stay so.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)
    when_ready()
    server.run([listener])


def _allow_many_connections() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = limits.MAX_CONNECTIONS + _SPARE_FILES
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard) if hard >= 0 else wanted, hard)
            )
