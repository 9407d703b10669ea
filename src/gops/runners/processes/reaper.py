"""Kills a process with all that it started, on POSIX.

As a program, it reads `+PID` and `-PID` lines, and kills those still listed when its input ends.
That happens however its parent dies, even by SIGKILL. It imports nothing of gops, to start quickly.
"""

import os
import signal
import sys


def kill_tree(leader: int) -> None:
    """Kill a process group, and any descendant of its leader that has left the group."""
    import psutil

    try:
        descendants = psutil.Process(leader).children(recursive=True)
    except psutil.Error:
        descendants = []
    for descendant in descendants:
        try:
            descendant.kill()
        except psutil.Error:
            continue
    try:
        os.killpg(leader, signal.SIGKILL)
    except OSError:
        return


def main() -> None:
    leaders = set()
    for line in sys.stdin.buffer:
        if (number := int(line)) > 0:
            leaders.add(number)
        else:
            leaders.discard(-number)
    sys.path[:] = sys.argv[1:]
    for leader in leaders:
        kill_tree(leader)


if __name__ == "__main__":
    main()
