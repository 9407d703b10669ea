import json
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from gops.arena import Interrupted, match, tournament
from gops.arena.resuming.checkpoints import CHECKPOINT
from gops.bots import Hard, registry
from sample_bots import Moody, source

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
        (lambda text: text.replace('"version": 1', '"version": 4'), "version 4"),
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


@pytest.mark.parametrize("kind", ["checkpoint", "records"])
def test_two_runs_cannot_share_a_file(kind, tmp_path):
    play = partial(match, "easy", "random", games=50, seed=1, **{kind: tmp_path / "file"})

    def intrude(done, total):
        before = (tmp_path / "file").read_bytes()
        with pytest.raises(gops.GopsError, match="in use by another run"):
            play()
        assert (tmp_path / "file").read_bytes() == before

    assert play(progress=intrude) == play(overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize("other", [{"seed": 2}, {"b": "mirror"}, {"visit": 3, "games": 15}])
def test_another_runs_records_are_refused_and_kept(other, tmp_path):
    settings = {"a": "easy", "b": "random", "games": 20, "seed": 1}
    match(**settings, checkpoint=tmp_path / "run", records=tmp_path / "ours")
    match(**settings | {"games": 40} | other, records=tmp_path / "theirs")
    before = (tmp_path / "theirs").read_bytes()
    with pytest.raises(gops.CheckpointError, match=r"another run|lacks games"):
        match(**settings, checkpoint=tmp_path / "run", records=tmp_path / "theirs")
    assert (tmp_path / "theirs").read_bytes() == before


@pytest.mark.parametrize("kind", ["checkpoint", "records"])
def test_a_bots_file_is_never_overwritten(kind, write):
    bot = write("bot.py", source())
    with pytest.raises(gops.GopsError, match=r"would be overwritten|not a checkpoint"):
        match(bot, "easy", **{kind: bot}, **SETTINGS)
    assert Path(bot).read_text() == source()


@pytest.mark.parametrize("edited", ["bot.py", "parts/helper.py"])
def test_an_edited_factory_or_helper_is_refused(edited, write, tmp_path):
    write("parts/helper.py", "ROLLOUTS = 1")
    factory = (
        "import gops\ndef make():\n    from parts import helper\n"
        "    return gops.bots.Hard(rollouts=1 * helper.ROLLOUTS)"
    )
    bot = f"{write('bot.py', factory)}:make"
    play = partial(match, bot, "easy", games=2, checkpoint=tmp_path / "run", **SETTINGS)
    assert play() == play()
    write(edited, (tmp_path / edited).read_text().replace("1", "2"))
    with pytest.raises(gops.CheckpointError, match=f"source code .*{Path(edited).name}"):
        play()


@pytest.mark.parametrize("route", ["a parameter", "a lambda", "a factory"])
@pytest.mark.parametrize("isolate", [True, False])
def test_an_edited_helper_is_refused_however_it_is_reached(route, isolate, write, tmp_path):
    write("inner/strategy.py", "CARD = 1")
    init = "def __init__(self, name='strategy'): importlib.import_module(name)"
    path = write("inner/bot.py", source(above="import importlib", methods=init))
    factory = f"import gops\ndef make():\n    return gops.create_bot({path!r})"
    bot = {
        "a parameter": f"{path}:Bot:name=strategy",
        "a lambda": lambda: gops.create_bot(path),
        "a factory": f"{write('outer.py', factory)}:make",
    }[route]
    settings = SETTINGS | {"isolate": isolate}
    play = partial(match, bot, "easy", games=2, checkpoint=tmp_path / "run", **settings)
    assert play() == play()
    write("inner/strategy.py", "CARD = 2")
    with pytest.raises(gops.CheckpointError, match=r"source code .*strategy\.py"):
        play()


@pytest.mark.parametrize("make", [Hard, partial(partial, Hard), lambda **kw: lambda: Hard(**kw)])
def test_a_bot_that_is_set_up_otherwise_is_refused(make, tmp_path):
    play = partial(match, b="easy", games=2, checkpoint=tmp_path / "run", **SETTINGS)
    assert play(make(rollouts=2000)) == play(make(rollouts=2000))
    with pytest.raises(gops.CheckpointError, match="how it is set up"):
        play(make(rollouts=1))


def test_a_built_in_bot_that_has_changed_is_noted_for_good(tmp_path, monkeypatch):
    play = partial(match, "easy", "random", games=100, checkpoint=tmp_path / "run", jobs=1)
    with pytest.raises(Interrupted):
        play(progress=stop_after(10))
    monkeypatch.setitem(registry.BUILTINS, "easy", registry.BUILTINS["easy"]._replace(revision=9))
    (note,) = play().notes
    assert "easy has changed since the first 10 games" in note
    assert play().notes == (note,)


def test_a_reader_that_holds_the_checkpoint_on_windows_ends_no_run(tmp_path, monkeypatch):
    held, replace = [True, True], Path.replace

    def replace_unless_held(path, target):
        if held and held.pop():
            error = PermissionError("Access is denied")
            error.winerror = 5
            raise error
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    assert match("easy", "random", games=30, checkpoint=tmp_path / "run").notes == ()
    assert CHECKPOINT.read(tmp_path / "run")["tallies"][0]["products"][0][0] == 30


def test_a_huge_file_of_junk_is_refused(tmp_path):
    with (tmp_path / "run").open("wb") as file:
        file.truncate(150_000_000)
    with pytest.raises(gops.CheckpointError, match="not a checkpoint"):
        match("easy", "random", checkpoint=tmp_path / "run")


def resume_version_2(path, **more):
    bots, rules = ["mirror", "random", "easy"], gops.Rules(cards=3)
    return tournament(bots, games=20, seed=1, rules=rules, jobs=1, checkpoint=path, **more)


def test_version_2_resumes(tmp_path):
    counts, path = [], shutil.copy(DATA / "checkpoint-v2.json", tmp_path)
    assert resume_version_2(path, progress=lambda n, _: counts.append(n)) == resume_version_2(None)
    assert counts[0] == 30


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.lists(st.integers(0, 100), max_size=8), JSON)
def test_any_change_under_a_good_checksum_resumes_or_is_refused(tmp_path_factory, turns, value):
    body = CHECKPOINT.read(DATA / "checkpoint-v2.json")
    parent, key = body, "tallies"
    for depth, turn in enumerate(turns):
        inner = parent[key] if depth else body
        if not inner or not isinstance(inner, list | dict):
            break
        keys = list(inner if isinstance(inner, dict) else range(len(inner)))[::-1]
        parent, key = inner, keys[turn % len(keys)]
    parent[key] = value
    path = tmp_path_factory.mktemp("changed") / "run"
    CHECKPOINT.write(path, body)
    with suppress(gops.CheckpointError):
        assert resume_version_2(path).games == 60
