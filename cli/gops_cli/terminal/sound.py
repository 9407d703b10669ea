"""Short synthesised sounds, handed to the system's player. The first failure means silence."""

import math
import shutil
import subprocess
import sys
import tempfile
import wave
from array import array
from pathlib import Path
from typing import Literal

Sound = Literal["deal", "reveal", "win", "loss", "tie"]

PLAYERS = ("afplay", "paplay", "pw-play", "aplay")

_RATE = 16_000
_LOUDNESS = 7000
_MOST_AT_ONCE = 4
# Each note is its semitones from concert A, and its seconds.
_TUNES: dict[Sound, tuple[tuple[int, float], ...]] = {
    "deal": ((-2, 0.05),),
    "reveal": ((3, 0.04), (10, 0.06)),
    "win": ((3, 0.08), (7, 0.08), (10, 0.08), (15, 0.2)),
    "loss": ((-6, 0.12), (-10, 0.24)),
    "tie": ((0, 0.1), (0, 0.16)),
}


class Speaker:
    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._playing: list[subprocess.Popen[bytes]] = []
        self._silent = False

    def play(self, sound: Sound) -> None:
        self._silent |= any(process.poll() for process in self._playing)
        self._playing = [process for process in self._playing if process.returncode is None]
        if self._silent or len(self._playing) >= _MOST_AT_ONCE:
            return
        try:
            self._start(sound)
        except (OSError, RuntimeError):
            self._silent = True

    def close(self) -> None:
        for process in self._playing:
            process.kill()
            process.wait()
        if self._folder:
            self._folder.cleanup()

    def _start(self, sound: Sound) -> None:
        if sys.platform == "win32":
            import winsound

            flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
            winsound.PlaySound(str(self._file(sound)), flags)
        elif player := next(filter(None, map(shutil.which, PLAYERS)), None):
            quiet = subprocess.DEVNULL
            command = [player, str(self._file(sound))]
            self._playing.append(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet))
        else:
            self._silent = True

    def _file(self, sound: Sound) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="gops-", ignore_cleanup_errors=True
        )
        path = Path(self._folder.name, f"{sound}.wav")
        if not path.exists():
            with path.open("wb") as file, wave.open(file, "wb") as recording:
                recording.setparams((1, 2, _RATE, 0, "NONE", ""))
                for semitones, seconds in _TUNES[sound]:
                    recording.writeframes(_pluck(440 * 2 ** (semitones / 12), seconds))
        return path


def _pluck(pitch: float, seconds: float) -> bytes:
    """A tone that fades to nothing, so that it ends without a click."""
    count, step = int(_RATE * seconds), math.tau * pitch / _RATE
    samples = (_LOUDNESS * (1 - n / count) ** 2 * math.sin(step * n) for n in range(count))
    return array("h", map(int, samples)).tobytes()
