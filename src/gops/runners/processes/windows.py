"""A Windows job object, whose processes the system kills when its last handle closes."""

import ctypes
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any, Final

assert sys.platform == "win32"

from ctypes import wintypes  # noqa: E402

CREATE_SUSPENDED: Final = 0x4
KILL_ON_JOB_CLOSE: Final = 0x2000
EXTENDED_LIMIT_INFORMATION: Final = 9

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on a 64-bit system. Only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("rest", ctypes.c_uint64 * 15),
    )


class Job:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(flags=KILL_ON_JOB_CLOSE)
        _checked(
            _kernel.SetInformationJobObject(
                self._handle,
                EXTENDED_LIMIT_INFORMATION,
                ctypes.byref(limits),
                ctypes.sizeof(limits),
            )
        )

    def start(self, command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        """It starts suspended, so that it can have no child before it has joined the job."""
        flags = CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = None
        try:
            process = subprocess.Popen(command, creationflags=flags, **options)
            handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
            _checked(_kernel.AssignProcessToJobObject(self._handle, handle))
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        except BaseException:
            if process:
                process.kill()
            self.close()
            raise
        return process

    def close(self) -> None:
        with self._lock:
            if self._handle:
                _kernel.TerminateJobObject(self._handle, 1)
                _kernel.CloseHandle(self._handle)
                self._handle = wintypes.HANDLE()


def _checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
