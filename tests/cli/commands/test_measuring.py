import gops
from gops.arena import exploit, match

SMALL = "--cards", 4, "--games", 100, "--seed", 1, "--jobs", 1
SETTINGS = {"rules": gops.Rules(cards=4), "games": 100, "seed": 1, "jobs": 1}


def test_an_adjusted_match(cli, cli_json):
    found = match("easy", "random", adjust=True, **SETTINGS).adjusted
    text = cli("match", "easy", "random", "--adjust", *SMALL).stdout
    assert f"{found.score:.1%}  {found.interval[0]:.1%} to {found.interval[1]:.1%}" in text
    assert f"Gain: {found.gain:.1f} times" in text
    document = cli_json("match", "easy", "random", "--adjust", "--json", *SMALL)["adjusted"]
    assert (document["score"], *document["interval"]) == (found.score, *found.interval)
    assert "luck" not in cli("match", "easy", "random", *SMALL).stdout


def test_a_tournament_names_a_false_policy_once(cli, spec):
    bots = f"liar={spec('Fibber')}", "easy", "random"
    text = cli("tournament", *bots, "--adjust", *SMALL).stdout
    assert "Gain: each pairing" in text
    assert text.count("does not bid by its policy") == text.count("liar does not bid") == 1


def test_a_sampled_value_is_marked_as_a_bound(cli, cli_json):
    found = exploit("easy", sample=True, **SETTINGS)
    text = cli("exploit", "easy", "--sample", *SMALL).stdout
    assert text.startswith("A lower bound")
    assert f"at least {found.interval[0]:+.3f}" in text
    assert text.count("it bids") == 5
    document = cli_json("exploit", "easy", "--sample", "--json", *SMALL)
    assert (document["value"], *document["interval"]) == (found.value, *found.interval)
    assert document["exact"] is False
    assert cli_json("exploit", "easy", "--cards", 3, "--json")["exact"] is True


def test_finding_nothing_proves_nothing(cli):
    text = cli("exploit", "crazy:exploit=0", "--sample", *SMALL).stdout
    assert "proves no weakness" in text
    assert "at least" not in text
    assert "rests on 10 visits" in text


def test_options_for_sampling_need_it(cli):
    refused = cli("exploit", "easy", "--asks", 3)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--sample" in refused.stderr


def test_an_exam(cli, cli_json):
    found = gops.arena.exam("normal", count=10, seed=2)
    document = cli_json("exam", "normal", "--count", 10, "--seed", 2, "--json")
    assert (document["solved"], document["guessing"]) == (found.solved, found.guessing)
    assert (tuple(document["interval"]), len(document["levels"])) == (found.interval, 5)
    last = cli("exam", "normal", "--count", 10, "--seed", 2).stdout.splitlines()[-1]
    assert last.split()[:3] == ["all", "10", f"{found.solved:.0%}"]
