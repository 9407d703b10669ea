import pytest
from hypothesis import given
from hypothesis import strategies as st

import gops
from gops.cards import parse_card, parse_cards, symbol

CARDS = range(1, 14)
NAMES = "ace two three four five six seven eight nine ten jack queen king"
WIDE_SEVEN, WIDE_K, WIDE_COMMA, ARABIC_SEVEN = "\uff17", "\uff2b", "\uff0c", "\u0667"
PIECES = [*"0123456789atjqkhs .,;-[]♥²\n", "10", "bid", "of", "hearts", "ace", "and", WIDE_SEVEN]


def test_each_card_is_read_by_its_symbol_number_and_name():
    assert " ".join(map(symbol, CARDS)) == "A 2 3 4 5 6 7 8 9 10 J Q K"
    for card, name in zip(CARDS, NAMES.split(), strict=True):
        for text in (symbol(card), symbol(card).lower(), str(card), name, name.upper()):
            assert parse_card(text) == card
            assert parse_cards(text) == [card]


@pytest.mark.parametrize(
    "text",
    [
        *("7", " 7\r\n", "07", "7.", "7!", "'7'", "[7]", "7,", "\ufeff7", "\u00a07"),
        *("bid 7", "Bid: 7.", "bid7", "play the seven", "lay my 7 of hearts."),
        *("7h", "7♥", "♥7", "7 ♥\ufe0f", WIDE_SEVEN, WIDE_SEVEN + "。", ARABIC_SEVEN),
    ],
)
def test_ways_to_say_one_card(text):
    assert parse_card(text) == 7


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "0", "14", "-7", "7.5", ".7", "1e1", "1²", "1_0", "x", "♥", "bid"),
        *("7 8", "78", "AK", "1♥0", "7?", "\0", "\ud800"),
    ],
)
def test_text_that_is_not_one_card(text):
    with pytest.raises(gops.ArgumentError, match="is not a card"):
        parse_card(text)


@pytest.mark.parametrize(
    "text",
    [
        *(" 2,,T  k,", "2;10;K", "2/10/K", "2\t10\nK", "2, 10 and K.", "2TK", "210K", "2T K"),
        *("[2, 10, 13]", "(2, 10, 13)", "{2, 10, 13}", "['2', '10', 'K']"),
        *("2 ♥ 10 ♥ K ♥", "♥2 ♥10 ♥ K", "2♥10♥K♥", "2h Th Kh", "2hThKh"),
        "two of hearts, ten hearts King Of Hearts",
        f"2{WIDE_COMMA}10{WIDE_COMMA}{WIDE_K}",
    ],
)
def test_ways_to_list_cards(text):
    assert parse_cards(text) == [2, 10, 13]


def test_a_list_keeps_its_order_and_may_be_empty():
    assert parse_cards("AKQ") == [1, 13, 12]
    assert parse_cards("12") == [12]
    assert parse_cards("") == parse_cards("[]") == []


@pytest.mark.parametrize("text", ["123", "112", "A12", "22", "20", "2-4", "2.4", "2 x", "♥", "."])
def test_a_list_that_could_mean_two_things_or_nothing(text):
    with pytest.raises(gops.ArgumentError, match="is not a card"):
        parse_cards(text)


@pytest.mark.parametrize("parse", [parse_card, parse_cards])
def test_long_text_is_refused_unread(parse):
    assert parse("0" * 999 + "7") in (7, [7])
    for text in ("0" * 1000 + "7", "0" * 10_000 + "!", " " * 10**7):
        with pytest.raises(gops.ArgumentError, match="over 1,000 characters"):
            parse(text)


@pytest.mark.parametrize("value", [0, 14, -1, True, 7.0, "7", None])
def test_only_cards_have_symbols(value):
    with pytest.raises(gops.ArgumentError):
        symbol(value)


@pytest.mark.parametrize("parse", [parse_card, parse_cards])
@pytest.mark.parametrize("value", [7, b"7", None, ["7"]])
def test_only_text_is_read(parse, value):
    with pytest.raises(gops.ArgumentError, match="must be a string"):
        parse(value)


@given(st.lists(st.sampled_from(CARDS), unique=True), st.sampled_from(["", " ", ", ", ";", "♥"]))
def test_a_written_hand_is_read_back(hand, separator):
    assert parse_cards(separator.join(map(symbol, hand))) == hand


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_cards_or_one_printable_line(text):
    for parse in (lambda text: [parse_card(text)], parse_cards):
        try:
            assert set(parse(text)) <= set(CARDS)
        except gops.ArgumentError as error:
            assert str(error).isprintable()
