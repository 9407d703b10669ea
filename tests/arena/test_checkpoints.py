import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import gops
from gops.arena import Interrupted, match, tournament
from sample_bots import Moody

DATA = Path(__file__).parents[1] / "data"
SETTINGS = {"rules": gops.Rules(cards=4), "jobs": 2, "isolate": False}


def stop_after(games):
    def progress(done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(
    "play",
    [
        partial(match, Moody, "easy", games=995),
        partial(match, "normal", "random", sprt=(0, 3)),
        partial(tournament, [Moody, "easy", "normal", "random"], games=95),
    ],
)
def test_a_resumed_run_equals_an_unbroken_one(play, tmp_path):
    files = {"checkpoint": tmp_path / "run", "records": tmp_path / "games"}
    with pytest.raises(Interrupted) as stopped:
        play(progress=stop_after(15), **files, **SETTINGS)
    so_far = stopped.value.result
    with files["records"].open("a") as file:
        file.write('{"game": "cut short by a kill')
    counts = []
    resumed = play(progress=lambda done, total: counts.append(done), **files, **SETTINGS)
    assert 15 <= so_far.games == counts[0] < resumed.games
    assert resumed == play(seed=so_far.seed, records=tmp_path / "unbroken", **SETTINGS)
    assert files["records"].read_bytes() == (tmp_path / "unbroken").read_bytes()
    assert play(**files, **SETTINGS) == resumed


def test_version_1_still_resumes(tmp_path):
    path = shutil.copy(DATA / "checkpoint-v1.json", tmp_path)
    counts = []
    settings = {"games": 100, "rules": gops.Rules(cards=4)}
    result = match(
        "mirror",
        "random",
        checkpoint=path,
        progress=lambda done, _: counts.append(done),
        **settings,
    )
    assert counts[0] == 20
    assert result == match("mirror", "random", seed=1, **settings)


def test_version_1_records_still_load():
    lines = map(json.loads, (DATA / "arena-games-v1.jsonl").read_text().splitlines())
    assert [gops.Game.from_record(line["record"]).over for line in lines] == [True, False]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "its seed"),
        ({"games": 30}, "its games"),
        ({"visit": 5}, "its visit"),
        ({"b": "normal"}, "its bots"),
        ({"rules": gops.Rules(cards=5)}, "its rules"),
    ],
)
def test_another_runs_checkpoint_is_refused_and_kept(change, cause, tmp_path):
    settings = {"a": "easy", "b": "random", "games": 20, "seed": 1, "checkpoint": tmp_path / "run"}
    match(**settings)
    before = (tmp_path / "run").read_bytes()
    with pytest.raises(gops.CheckpointError, match=cause):
        match(**settings | change)
    assert (tmp_path / "run").read_bytes() == before


def test_an_edited_bot_or_lost_records_are_refused(spec, tmp_path):
    bot = Path(shutil.copy(spec("").removesuffix(":"), tmp_path))
    files = {"checkpoint": tmp_path / "run", "records": tmp_path / "games"}
    play = partial(match, f"{bot}:Highest", "easy", games=10, **files, **SETTINGS)
    play()
    files["records"].unlink()
    with pytest.raises(gops.CheckpointError, match="lacks games"):
        play()
    bot.write_text(bot.read_text().replace("hand[-1]", "hand[0]"))
    with pytest.raises(gops.CheckpointError, match="source code"):
        play()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-30], "damaged"),
        (lambda text: text.replace('"forfeits": [0', '"forfeits": [1'), "was edited"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "version 3"),
        (lambda text: "[" * 100_000, "not a checkpoint"),
        (lambda text: "{}", "not a checkpoint"),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_kept(damage, cause, tmp_path):
    text = damage((DATA / "checkpoint-v1.json").read_text())
    (tmp_path / "run").write_text(text)
    with pytest.raises(gops.CheckpointError, match=cause):
        match("mirror", "random", checkpoint=tmp_path / "run")
    assert (tmp_path / "run").read_text() == text
