"""One score never covers two versions of a bot, and a run never destroys another's games."""

import shutil
from functools import partial
from pathlib import Path

import pytest

import gops
import sample_program
from gops.arena import match
from sample_bots import source
from sample_program import command

DATA = Path(__file__).parents[1] / "data"
READ = "int(open('weights').read())"
LOG = "print('bid', file=open('log', 'a'))"


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(match, b="easy", games=4, rules=gops.Rules(cards=3), jobs=1, checkpoint="run")


@pytest.mark.parametrize("isolate", [True, False])
@pytest.mark.parametrize(
    "code",
    [
        source("view.hand[PLACE]", f"PLACE = {READ}"),
        source(f"view.hand[{READ}]"),
        source("view.hand[int(open('weights', 'r+').read())]"),
    ],
    ids=["at the top", "in a bid", "for update"],
)
def test_changed_weights_are_refused_by_name(code, isolate, play, write):
    write("weights", "0")
    play = partial(play, write("bot.py", code), isolate=isolate)
    assert play() == play()
    write("weights", "-1")
    with pytest.raises(gops.CheckpointError, match=r"weights\)"):
        play()
    write("weights", "0")
    assert play().games == 4


def test_weights_that_have_appeared_are_refused(play, write):
    bot = write("bot.py", source(above=f"PLACE = {READ} if os.path.exists('weights') else 0"))
    play(bot)
    write("weights", "-1")
    with pytest.raises(gops.CheckpointError, match=r"weights\)"):
        play(bot)


@pytest.mark.parametrize(
    "bot", ["bot.py:Bot:table=weights", command("--table=weights")], ids=["Python", "program"]
)
def test_so_is_a_file_that_a_bot_only_names(bot, play, write):
    write("bot.py", source(methods="def __init__(self, table): pass"))
    write("weights", "0")
    assert play(bot) == play(bot)
    write("weights", "1")
    with pytest.raises(gops.CheckpointError, match=r"weights\)"):
        play(bot)


@pytest.mark.parametrize("main", ["bot.py", "command.txt"])
@pytest.mark.parametrize("change", ["edit", "add", "remove"])
def test_a_folder_is_all_of_itself_less_what_the_run_writes(main, change, play, write):
    program = command("", "log").removeprefix("cmd:")
    write(f"ana/{main}", source(f"{LOG} or view.hand[0]") if main == "bot.py" else program)
    write("ana/data/unread", "0")
    play = partial(play, "ana", checkpoint="ana/run", records="ana/games")
    assert play() == play()
    assert Path("ana/log").exists()
    if change == "remove":
        Path("ana/data/unread").unlink()
    else:
        write("ana/data/unread" if change == "edit" else "ana/data/unread too", "1")
    with pytest.raises(gops.CheckpointError, match="unread"):
        play()


def test_a_table_that_a_bot_made_for_itself_counts(play, write):
    above = f"os.path.exists('weights') or print(0, file=open('weights', 'w')); PLACE = {READ}"
    bot = write("bot.py", source(above=above))
    assert play(bot) == play(bot)
    write("weights", "-1")
    with pytest.raises(gops.CheckpointError, match=r"weights\)"):
        play(bot)


def test_a_programs_log_from_before_is_its_own_and_a_later_edit_is_noted(play, write):
    write("ana/command.txt", command("", "log").removeprefix("cmd:"))
    write("ana/log", "from before")
    write("ana/weights", "0")
    assert play("ana").notes == play("ana").notes == ()
    edit = lambda done, total: done and write("ana/weights", "1")  # noqa: E731
    (note,) = play("ana", games=30, checkpoint="other", progress=edit).notes
    assert "weights changed during the run" in note


def test_a_report_in_a_bots_folder_is_no_part_of_it(run_gops, write, tmp_path):
    folder = Path(write("ana/bot.py", source())).parent
    arguments = ["tournament", ".", "easy", "--games=2", "--checkpoint=run", "--csv=table.csv"]
    assert [run_gops(*arguments, cwd=folder).returncode for _ in range(2)] == [0, 0]


def test_no_word_in_a_comment_ties_a_program_to_another_file(play, write):
    write("program.py", f"# An important note\n{Path(sample_program.__file__).read_text()}")
    bot = command().replace(sample_program.__file__, "program.py")
    write("note.py", "1")
    first = play(bot)
    write("note.py", "2")
    assert play(bot) == first


def test_a_run_resumes_after_its_whole_folder_has_moved(play, write, tmp_path, monkeypatch):
    write("here/bot.py", source(f"view.hand[{READ}]"))
    write("here/weights", "0")
    monkeypatch.chdir("here")
    first = play("bot.py")
    monkeypatch.chdir(shutil.copytree(tmp_path / "here", tmp_path / "there"))
    write("there/weights", "-1")
    with pytest.raises(gops.CheckpointError, match=r"there.weights\)"):
        play("bot.py")
    write("there/weights", "0")
    assert play("bot.py") == first


def test_weights_that_change_in_mid_run_stop_it(play, write):
    write("weights", "0")
    bot = write("bot.py", source("view.hand[PLACE]", f"PLACE = {READ}"))

    def retrain(done, total):
        if done:
            Path(write("new", "-1")).replace("weights")

    with pytest.raises(gops.BotError, match="weights was edited during the run"):
        play(bot, games=10**6, checkpoint=None, forfeit=True, progress=retrain)


@pytest.mark.parametrize(("condition", "notes"), [("True", 1), ("not KNOWN", 0)])
def test_a_bot_that_learns_in_a_file_is_noted_and_a_cache_is_not(condition, notes, play, write):
    above = "KNOWN = os.path.exists('memory') and open('memory').read()\n"
    above += f"if {condition}: print('more', file=open('memory', 'a'))"
    assert len(play(write("bot.py", source(above=above)), games=10, visit=1).notes) == notes


@pytest.mark.parametrize("version", [2, 3])
def test_a_released_checkpoint_knows_its_bots(version, play, write):
    write("bot.py", source("view.hand[helper.PLACE]", "import helper"))
    play = partial(play, "bot.py", b=gops.bots.Crazy(exploit=0), games=40, seed=1)
    shutil.copy(DATA / f"checkpoint-v{version}-file.json", "run")
    write("helper.py", "PLACE = -1")
    with pytest.raises(gops.CheckpointError, match=r"helper\.py"):
        play()
    write("helper.py", "PLACE = 0")
    counts = []
    assert play(progress=lambda done, total: counts.append(done)).games == 40
    assert counts[0] == 10


def test_an_earlier_runs_games_are_kept_unless_overwritten(play):
    play = partial(play, "random", records="games")
    play(seed=1, checkpoint=None)
    before = Path("games").read_text()
    for checkpoint in (None, "run"):
        with pytest.raises(gops.GopsError, match="--overwrite"):
            play(seed=2, checkpoint=checkpoint)
    assert Path("games").read_text() == before
    assert play(seed=2, overwrite=True) == play()
    assert Path("games").read_text() != before


def test_a_report_replaces_no_games(play, run_gops):
    play("random", records="games")
    refused = run_gops("tournament", "easy", "random", "--csv", "games")
    assert "would be overwritten" in refused.stderr
    assert gops.arena.read_game("games").number == 1
