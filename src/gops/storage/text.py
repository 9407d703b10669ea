"""The one place where a user's file becomes text."""

import io
import json
from pathlib import Path


def open_text(path: Path) -> io.TextIOWrapper:
    """For UTF-8 or UTF-16, as Notepad and PowerShell save them, with any line ends.

    Reading raises UnicodeError if it is neither.
    """
    file = path.open("rb")
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
