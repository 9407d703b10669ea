"""The plans that people try against Hard, each with the values of its parameters to search.

A plan takes a view, an Rng and its parameters, and gives a card. It keeps nothing of its own.
"""

from bisect import bisect_left, bisect_right
from itertools import product

SHIFTS = range(-1, 4)
PLANS = {}


def plan(**choices):
    """Lists a plan under every combination of these parameters."""

    def listed(function):
        PLANS[function] = [dict(zip(choices, c, strict=True)) for c in product(*choices.values())]
        return function

    return listed


def ranked(hand, rank):
    return hand[max(0, min(rank, len(hand) - 1))]


def stake_rank(view):
    return bisect_right(view.later, view.stake)


def by_rank(view, shift=0):
    return ranked(view.hand, stake_rank(view) + shift)


def by_value(view, shift=0):
    return ranked(view.hand, bisect_left(view.hand, view.stake + shift))


def topping(view, card):
    """The cheapest card above this one, or else the lowest."""
    return next((mine for mine in view.hand if mine > card), view.hand[0])


def played(view):
    return view.rules.cards - len(view.hand)


def their_hand(view):
    return view.hands[1 - view.seat]


def rounds_alike(view, big):
    """The rounds so far whose stake was on the same side of `big` as this one."""
    return [past for past in view.rounds if (past.stake >= big) == (view.stake >= big)]


def all_in(view):
    """The cheapest card that cannot be beaten, or else the highest."""
    return ranked(view.hand, bisect_right(view.hand, their_hand(view)[-1]))


def decides(view):
    return abs(view.lead) + view.stake > sum(view.later)


def closing(plan):
    """The same plan, but all in for a stake that decides the match."""
    return lambda view, rng, **rest: all_in(view) if decides(view) else plan(view, rng, **rest)


def bluffing(plan):
    """As `closing`, but when it is behind and holds the best card, it only threatens to."""

    def bid(view, rng, **rest):
        if decides(view) and view.lead < 0 and view.hand[-1] > their_hand(view)[-1]:
            return view.hand[len(view.hand) // 3]
        return closing(plan)(view, rng, **rest)

    return bid


def ducking(plan):
    """All in for a deciding stake only if it leads and holds the best card, and otherwise cheap."""

    def bid(view, rng, **rest):
        if not decides(view):
            return plan(view, rng, **rest)
        if view.lead <= 0:
            return view.hand[len(view.hand) // 3]
        return all_in(view) if view.hand[-1] > their_hand(view)[-1] else view.hand[0]

    return bid


def sparing(plan):
    """Ducks a stake that would win it the match, unless it holds the best card."""

    def bid(view, rng, **rest):
        mine, theirs = view.hand[-1], their_hand(view)[-1]
        if decides(view) and (mine > theirs or (mine == theirs and view.lead <= 0)):
            return all_in(view)
        if decides(view) and view.lead > 0:
            return view.hand[0 if mine == theirs else len(view.hand) // 3]
        return min(plan(view, rng, **rest), all_in(view))

    return bid


ENDINGS = [closing, bluffing, ducking, sparing]


@plan(rounds=range(8), shift=SHIFTS, then=[by_rank, by_value])
def sandbagger(view, rng, rounds, shift, then):
    """Throws its lowest cards at the first prizes."""
    return view.hand[0] if played(view) < rounds else then(view, shift)


@plan(rounds=range(2, 7), rank=range(1, 4), shift=range(3))
def thrifty_sandbagger(view, rng, rounds, rank, shift):
    """Shows one throw, and then tops the cheap cards that this invites."""
    if played(view) < rounds:
        return view.hand[rank * (played(view) % 2)]
    return by_rank(view, shift)


@plan(start=range(1, 7), rounds=range(1, 5), shift=range(3))
def late_sandbagger(view, rng, start, rounds, shift):
    return view.hand[0] if start <= played(view) < start + rounds else by_rank(view, shift)


@plan(behind=range(5, 36, 5), shift=SHIFTS)
def patient_sandbagger(view, rng, behind, shift):
    """Throws until the opponent has so many points."""
    return view.hand[0] if view.scores[1 - view.seat] < behind else by_rank(view, shift)


@plan(rounds=range(1, 8), first=range(-3, 4), then=SHIFTS)
def switcher(view, rng, rounds, first, then):
    """Teaches one shift, and changes to another."""
    return by_rank(view, first if played(view) < rounds else then)


@plan(period=range(1, 4), first=[-13, -2, 0, 1, 2, 3], second=[-13, -2, 0, 1, 2, 3])
def alternator(view, rng, period, first, second):
    return by_rank(view, second if played(view) // period % 2 else first)


@plan(least=range(2, 11), shift=range(5), spend=[by_rank, by_value])
def budgeter(view, rng, least, shift, spend):
    """Gives up the small stakes, to overbid for the others."""
    return view.hand[0] if view.stake < least else spend(view, shift)


@plan(given_up=range(1, 5), least=[1, 3, 5], shift=range(1, 5), spend=[by_rank, by_value])
def middle_budgeter(view, rng, given_up, least, shift, spend):
    """Gives up the best prizes too, where the opponent's best cards go."""
    return spend(view, shift) if least <= view.stake <= 13 - given_up else view.hand[0]


@plan(spare=range(0, 21, 4), bid=["highest", "sure", 0, 1, 2, 3])
def racer(view, rng, spare, bid):
    """Fights only for the largest prizes that it needs to reach 46, with some points to spare."""
    needed = 46 + spare - view.scores[view.seat]
    if sum(prize for prize in view.later if prize > view.stake) >= needed:
        return view.hand[0]
    if bid == "sure":
        return all_in(view)
    return view.hand[-1] if bid == "highest" else by_rank(view, bid)


@plan(shift=range(-1, 4), least=[1, 3, 5, 7], rounds=range(4))
def card_counter(view, rng, shift, least, rounds):
    """Tops what the opponent would bid by rank, after some rounds of throwing."""
    if view.stake < least or played(view) < rounds:
        return view.hand[0]
    return topping(view, ranked(their_hand(view), stake_rank(view) + shift))


@plan(ahead=[-13, -2, 0, 1, 2], behind=range(4), margin=[-10, -5, 0, 5, 10])
def score_watcher(view, rng, ahead, behind, margin):
    return by_rank(view, ahead if view.lead > margin else behind)


@plan(won=[-13, -2, 0, 1, 2, 3], lost=[-13, -2, 0, 1, 2, 3])
def reactor(view, rng, won, lost):
    """Goes by the last round's result."""
    return by_rank(view, won if view.rounds and view.rounds[-1].winner == view.seat else lost)


@plan(over=range(-1, 4), opening=[-13, 0, 2])
def copycat(view, rng, over, opening):
    """Bids as far over the prize as the opponent last did, and a little more."""
    if not view.rounds:
        return by_rank(view, opening)
    last = view.rounds[-1]
    return by_value(view, last.bids[1 - view.seat] - last.prize + over)


@plan(low=range(-6, 3), spread=range(5), throws=[0, 0.15, 0.3])
def gambler(view, rng, low, spread, throws):
    """Varies its bids, which may be far under the stake's rank, and throws now and then."""
    if rng.random() < throws:
        return view.hand[0]
    return by_rank(view, low + rng.randrange(spread + 1))


@plan(share=[0.15, 0.3, 0.45, 0.6], spread=[0, 2, 4], rounds=[4, 6, 8, 13], then=[-1, 0, 1])
def haggler(view, rng, share, spread, rounds, then):
    """Offers a share of the stake for some rounds, and then spends the cards that it saved."""
    if played(view) >= rounds:
        return min(by_rank(view, then), all_in(view))
    price = share * view.stake + spread * (rng.random() - 0.5)
    return ranked(view.hand, bisect_left(view.hand, price))


@plan(cheap=range(2, 7), behind=range(20, 46, 5), then=[-1, 0, 1])
def cheapskate(view, rng, cheap, behind, then):
    """Lays any of its lowest cards until the opponent has so many points."""
    if view.scores[1 - view.seat] < behind:
        return rng.choice(view.hand[:cheap])
    return min(by_rank(view, then), all_in(view))


@plan(over=range(4), keep=range(2, 8))
def hoarder(view, rng, over, keep):
    """Overbids by rank, but keeps its best cards back."""
    return min(by_rank(view, over), ranked(view.hand, len(view.hand) - 1 - keep), all_in(view))


@plan(most=[4, 6, 8, 10], over=[1, 2, 3], flat=[3, 5, 7, 9], fall=[0, 0.25, 0.5])
def small_fry(view, rng, most, over, flat, fall):
    """Overpays for the small stakes, and offers one falling price for all the others."""
    price = (view.stake + over if view.stake <= most else flat) - fall * played(view)
    return min(view.hand, key=lambda card: abs(card - price))


@plan(under=[1, 3, 5, 13], danger=range(31, 47, 5), then=[0, 1, 13], spread=[0, 2])
def miser(view, rng, under, danger, then, spread):
    """Bids low until losing the stake would take the opponent to so many points."""
    if view.scores[1 - view.seat] + view.stake >= danger:
        return min(by_rank(view, then), all_in(view))
    return by_rank(view, rng.randrange(spread + 1) - under)


@plan(big=[7, 9, 11], high=range(4), small_low=[-13, -3, -1], big_low=[-13, -3, -1])
def contrarian(view, rng, big, high, small_low, big_low):
    """Bids high if it bid under the last prize of this size, and otherwise low."""
    alike = rounds_alike(view, big)
    if not alike or alike[-1].bids[view.seat] < alike[-1].prize:
        return by_rank(view, high)
    return by_rank(view, big_low if view.stake >= big else small_low)


@plan(given_up=range(1, 4), big=[8, 10, 12], over=range(4), then=[0, 1])
def decoy(view, rng, given_up, big, over, then):
    """Gives up the first big prizes and overbids for the others, and after that bids by rank."""
    if sum(past.prize >= big for past in view.rounds) >= given_up:
        return by_rank(view, then)
    return ranked(view.hand, 1) if view.stake >= big else by_rank(view, over)


@plan(big=[9, 11], better=[-2, -1, 0], level=range(3), worse=range(3))
def king_watcher(view, rng, big, better, level, worse):
    """Goes by who holds the best card, and gives up big stakes while the opponent does."""
    mine, theirs = view.hand[-1], their_hand(view)[-1]
    if mine >= theirs:
        return by_rank(view, better if mine > theirs else level)
    return view.hand[0] if view.stake >= big else by_rank(view, worse)


@plan(
    big=[7, 9, 10, 11],
    first=[-13, -4, -3, -1],
    won=[-13, -4, -3, -2],
    lost=[0, 1, 2],
    small=[(2, -1, 1), (1, 1, 1), (-13, -3, 1), (-4, 0, 1), (-3, 1, 0), (-2, -2, 1)],
)
def turn_taker(view, rng, big, first, won, lost, small):
    """Has a shift for the first stake of each size, after taking the last such, and after not."""
    alike = rounds_alike(view, big)
    turn = 0 if not alike else 1 if alike[-1].winner == view.seat else 2
    return by_rank(view, ((first, won, lost) if view.stake >= big else small)[turn])


@plan(big=[7, 9], first=[-3, -2, 0], over=[1, 2], most=[2, 3, 4])
def climber(view, rng, big, first, over, most):
    """Raises its own last bid for a stake of this size, and throws when that gets dear."""
    if not (alike := rounds_alike(view, big)):
        return by_rank(view, first)
    shift = alike[-1].bids[view.seat] - alike[-1].stake + over
    return ranked(view.hand, 1) if shift > most else by_value(view, shift)


@plan(big=[7, 9], period=[2, 3, 4], under=[2, 3, 13], over=[1, 2], small=[(2, 1), (1, 1), (0, 0)])
def waltzer(view, rng, big, period, under, over, small):
    """Underbids for one big stake in every few, and overbids for the others."""
    off_beat = len(rounds_alike(view, big)) % period > 0
    return by_rank(view, ((-under, over) if view.stake >= big else small)[off_beat])
