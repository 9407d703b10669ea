"""A program that bids its lowest card. Its first argument may name a way to go wrong."""

import os
import shlex
import sys
import time


def command(*arguments):
    """Names this program as a bot."""
    words = [sys.executable, "-I", "-S", __file__, *map(str, arguments)]
    return f"cmd:{shlex.join(words)}"


def answer(fault, hand):
    match fault:
        case "silence":
            time.sleep(1000)
        case "junk":
            return "\x1b]0;x\x07 maybe"
        case "endless":
            while True:
                sys.stdout.write("7" * 1000)
        case "flood":
            while True:
                sys.stderr.write("x" * 50_000)
        case "exit":
            sys.exit(3)
        case "close":
            os.close(1)
            time.sleep(1000)
        case "illegal":
            return "99"
        case "twice":
            return f"{hand[0]}\n{hand[0]}"
        case "windows":
            return f" {hand[0]}\r"
    return hand[0].ljust(int(fault.split()[-1])) if fault.startswith("padded") else hand[0]


def main(fault="", transcript=os.devnull):
    with open(transcript, "a", buffering=1) as heard:  # noqa: PTH123 - pathlib is slow to load.
        for line in sys.stdin:
            heard.write(line)
            word, *numbers = line.split()
            if word == "gops" and fault != "mute":
                print("ready", flush=True)
            elif word == "bid" and fault.startswith("0x"):  # These very bytes.
                os.write(1, bytes.fromhex(fault[2:]) + b"\n")
            elif word == "bid":
                print(answer(fault, numbers[2:]), flush=True)
            elif word == "end" and fault == "says goodbye":
                print("goodbye", flush=True)
            elif word == "end" and fault in ("quits", "crashes"):
                sys.exit(fault == "crashes")


if __name__ == "__main__":
    main(*sys.argv[1:])
