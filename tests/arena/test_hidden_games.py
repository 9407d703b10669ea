import gops
from gops.arena import check, tournament
from sample_bots import Peeker
from sample_games import every_hidden_variant


@every_hidden_variant
def test_a_bot_is_shown_no_hidden_card(rules):
    field = [Peeker, *["random"] * (rules.players - 1)]
    assert tournament(field, games=4, rules=rules, seed=1, isolate=False).games == 4


def test_nor_is_one_in_a_process_of_its_own(spec):
    rules = gops.Rules.preset("hidden", players=4)
    peeker = spec("Peeker")
    assert tournament([peeker, peeker, "easy", "easy"], games=4, rules=rules, seed=1).games == 4
    assert check([peeker], rules=rules)[0].ok
