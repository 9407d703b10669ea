"""A small open model behind a real server. It plays badly, but every figure must add up."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time

import pytest

from gops.arena import read_game

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STARTING_SECONDS = 600  # With the download.

pytestmark = [pytest.mark.slow, pytest.mark.model]


@pytest.fixture(scope="module")
def bot():
    assert shutil.which("transformers"), "run this with make test-model"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = f"transformers serve {MODEL} --host 127.0.0.1 --port {port} --device cpu"
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(
        command.split(), env=os.environ | quiet, stdout=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(STARTING_SECONDS):
                with socket.socket() as probe:
                    if server.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(1)
            yield f"smol=llm:model={MODEL},url=http://127.0.0.1:{port}/v1,temperature=0,max_tokens=40"
        finally:
            server.kill()


def run(*arguments):
    """It prints what the command did, for docs/language-models.md."""
    command = [sys.executable, "-m", "gops_cli", *map(str, arguments), "--jobs", "1"]
    print(text := subprocess.check_output(command, text=True, timeout=1200))
    return text


def test_a_match(bot, tmp_path):
    text = run("match", bot, "normal", "--games", 2, "--seed", 1, "--records", tmp_path / "games")
    exchanges = [e for number in (1, 2) for e in read_game(tmp_path / "games", number).exchanges]
    tokens = [sum(e[kind] for e in exchanges) for kind in ("input_tokens", "output_tokens")]
    assert f"made {len(exchanges)} requests, with {tokens[0]:,} tokens in and {tokens[1]:,}" in text
    assert all(tokens) and all(exchange["reply"] for exchange in exchanges)


def test_an_exam(bot):
    text = run("exam", bot, "--count", 5)
    assert re.search(r"^all +5 +\d+%", text, re.MULTILINE)
    assert 5 <= int(re.search(r"made (\d+) requests", text)[1]) <= 10
