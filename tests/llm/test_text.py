import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from gops.llm import prompt, read_bid

VIEW = gops.Game(seed=1).view(0)

READ = {
    7: [
        *(
            "7",
            " 7.\n",
            "[7]",
            "[ 7 ]",
            "**7**",
            "`7`",
            "7♥",
            "Seven",
            "\uff17",
            "(7)",
            '"7"',
        ),
        *(
            "I bid 7.",
            "I bid **7**!",
            "I'll play the 7 of hearts.",
            "I\u2019ll go with [7]",
            "Bid: 7",
        ),
        *("My bid is 7", "**Final answer:** 7", "Answer: [7]", "I will bid a 7", "I am bidding 7"),
        *(r"\boxed{7}", r"So $\boxed{7}$ it is.", r"\[ \boxed{\text{7}} \]", "<answer>7</answer>"),
        '{"bid": 7}',
        '{"reason": "the prize is 9, and I bid 3 last time", "card": "7"}',
        '```json\n{\n  "bid": 7,\n  "why": "it beats 6"\n}\n```',
        "I bid 7 because the prize is 9 and they hold 13.",
        "I bid 7, keeping my 13 for later.",
        "I won't bid 13. I bid 7.",
        "If I bid 13, I waste it. My opponent will bid 6. So I bid 7.",
        "I could bid 5 or 9.\nI bid 5 last time.\n\nFinal answer: 7",
        "At first I bid 3.\nOn reflection that loses.\n[7]",
        "<think>I bid 3. No, [K]. \\boxed{9}</think>\n\nI bid 7.",
        "I bid 3, or maybe 4.</think>7",
        "I bid 7.\n\nGood luck! That leaves me the 13 for the last prize.",
        "The prize is **9**.\n**Bid:**\n7",
        *("My bid for round 1: 7", "For round 1, I bid 7.", "Decision: Bid 7", "Therefore, bid 7."),
        *("Bid: 7 \u2705", "7<|im_end|>", "[THINK]I bid 5.[/THINK]7", "I bid 7 instead of 6."),
        "Since the opponent might bid 6, I'll bid 7.",
        "The prize isn't worth much, so I'll sacrifice my 7.",
        "I'll bid 7.\n\nNext round, I'll bid 2.",
        "Bid: 7\n\nRemaining hand:\n- 1\n- 2\n- 13",
        "Bid: 7\n\nConfidence:\n9",
        "**Bid: 7**\n\nOpponent's best move is 9.",
        '{"opponent": {"bid": 6}, "my_bid": 7}',
        "<|channel|>analysis<|message|>I bid 3.<|end|><|channel|>final<|message|>7",
        "My hand is [1, 2, 3, 7]. [7]",
        "My lowest card is [1]. The best card to play here is [7].",
    ],
    12: ["Q", "**Q**", "[Q]", "[q]", "queen", "I play the Queen (12).", r"\boxed{Q}", "12 (Q)"],
    1: ["A", "I bid A.", "I bid an ace", "[A]", "I bid a 1."],
    10: ["10", "[10]", "I bid ten."],
}
REFUSED = [
    *("", "...", "I pass.", "I bid a high card.", "The prize is 9.", "The prize is [9]."),
    *("My highest card is [7].", "The card to avoid is [7].", "The opponent bid is [7]"),
    *("7 or 8", "[7] or [8]", "[7] [8]", "7, 8", "I bid 7 or 8.", "I bid 7, or 8.", "[7, 8]"),
    *("7.5", "I bid 7.5", "-7", "I bid -7", "7-9", "I bid 7/8", "I bid 7%", "Q (11)", "7?"),
    *("I won't bid 7.", "Do not bid [7]", "Should I bid 7?", "If I bid 7, I win.", "Maybe [7]"),
    *("I bid 2 more than the prize.", "My opponent will bid 7.", "I bid 7 if they bid 6."),
    *("I bid 7. I bid 8.", "I bid 7. Actually, 8 is better.", "I bid 7.\nWait, make that 8."),
    *("I bid 7.\nI bid 8.\nThanks!", '{"bid": 7, "card": 8}', '{"bid": [7, 8]}', '{"prize": 7}'),
    *("<think>I bid 7.", "<think>[7]</think>", "Your hand: 1, 2, 3", r"\boxed{7} or \boxed{8}"),
    r"\boxed{7, 8}",
    *("I bid 7.\nCorrection: 9", "I bid 7. Scratch that, make it 9.", "Options:\n- 7\n- 8\n- 9"),
    *("I choose a card to sacrifice: 2.", "Mixed strategies are optimal [1].", "Let me see.\n\n1."),
    "The opponent thinks I will bid 7, so 9 it is.",
    "Normally I'd bid 7, but this time 9 is better.",
    "Let me consider each.\n- Bid 1: loses the prize\n- Bid 13: wasteful",
    "Round 1: the prize was 5; you bid 7.",
    "In round 1 I bid 7.\nNow I need to think about it.",
]


@pytest.mark.parametrize(("reply", "card"), [(r, card) for card in READ for r in READ[card]])
def test_a_bid_is_read_as_models_write_it(reply, card):
    assert read_bid(reply, VIEW) == card


@pytest.mark.parametrize("reply", REFUSED)
def test_nothing_is_guessed(reply):
    with pytest.raises(gops.ArgumentError, match="reply"):
        read_bid(reply, VIEW)


@pytest.mark.parametrize("reply", ["[7]", "I bid 14", "0", "I could play 3.\nI bid 7."])
def test_a_card_that_is_not_held_is_refused_with_the_hand(reply):
    game = gops.Game(gops.Rules(cards=7))
    game.play(7, 1)
    with pytest.raises(gops.IllegalBidError, match="your hand, which is 1, 2, 3, 4, 5, 6"):
        read_bid(reply, game.view(0))


PIECES = ["I bid ", "\\boxed{", "<think>", "</think>", '"bid":', *"7Q[]}*\n .,²٣\u212a\u017f"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=9).map("".join))
def test_any_reply_is_a_card_or_refused(reply):
    with suppress(gops.ArgumentError):
        assert read_bid(reply, VIEW) in VIEW.hand


@pytest.mark.parametrize("junk", ["the ", "[", "I bid ", "'", " ", "\n", "I will will ", "a\n"])
def test_a_long_reply_is_read_to_its_end(junk):
    assert read_bid(junk * (900_000 // len(junk)) + "\n[7]", VIEW) == 7


def test_the_prompt_states_the_position():
    game = gops.Game(gops.Rules(cards=4), prizes=[1, 4, 3, 2])
    game.play(2, 1)
    game.play(4, 4)
    assert prompt(game.view(1)).split("\n\n")[1:3] == [
        "Round 1: the prize was 1; you bid 1, your opponent bid 2; your opponent won 1 point.\n"
        "Round 2: the prize was 4; you bid 4, your opponent bid 4; nobody won it.",
        "This is round 3. Points so far: you 0, your opponent 1.\n"
        "The prize is 3. With the pot of 4, 7 points are at stake.\n"
        "Prizes still to come, in an unknown order: 2.\n"
        "Cards of your opponent: 1, 3.\n"
        "Your hand: 2, 3.",
    ]


def test_every_rule_that_matters_to_a_bot_changes_the_prompt():
    options = [{}, {"cards": 9}, {"players": 3}, {"first_to_target": True}]
    options += [{"ties": ties} for ties in ("discard", "first", "cancel")]
    options += [{"prize_order": "descending"}, {"prize_order": "ascending"}, {"open_bids": False}]
    views = [gops.Game(gops.Rules(**option), seed=1).view(0) for option in options]
    assert len({prompt(view).split("\n\n")[0] for view in views}) == len(options)


def test_the_prompt_tells_nothing_of_the_order_of_the_prizes():
    deals = [[2, 1, 3, 4], [2, 4, 3, 1]]
    assert len({prompt(gops.Game(gops.Rules(cards=4), prizes=d).view(0)) for d in deals}) == 1


def test_under_hidden_bids_the_prompt_has_only_the_seats_own_cards():
    game = gops.Game(gops.Rules.preset("hidden", cards=4))
    game.play(3, 1)
    assert prompt(game.view(1)).split("\n\n")[1:3] == [
        "Round 1: the prize was 4; you bid 1; your opponent won 4 points.",
        "This is round 2. Points so far: you 0, your opponent 4.\n"
        "The prize is 3.\n"
        "Prizes still to come, in this order: 2, 1.\n"
        "Your hand: 2, 3, 4.",
    ]


def test_the_text_needs_no_extra_and_the_bot_says_how_to_get_it():
    program = (
        "import sys; sys.modules['openai'] = None; import gops\n"
        "view = gops.Game().view(0); gops.llm.prompt(view); print(gops.llm.read_bid('K', view))\n"
        "gops.create_bot('llm:model=m,url=http://127.0.0.1:1')"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "13\n"
    assert 'pip install ".[llm]"' in ran.stderr
