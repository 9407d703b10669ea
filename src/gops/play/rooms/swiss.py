"""Swiss pairing, as a matching of least cost."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Final

# A matching among all the pairs of 200 takes seconds. So it is first offered about this many, of
# neighbours in the ranking, and more if that leaves anyone out.
_FIRST_PAIRS: Final = 1000


def pair(
    points: Mapping[int, float], met: Collection[tuple[int, int]], seed: int
) -> list[tuple[int, int]]:
    """An even number of players in pairs, the leaders first, with as few repeats as can be.

    Args:
        met: The pairs of earlier rounds, each as often as it has played.
        seed: It orders those who have equal points.
    """
    import networkx as nx  # It takes as long to load as the rest of the server.

    ranked = list(points)
    Random(seed).shuffle(ranked)
    ranked.sort(key=points.__getitem__, reverse=True)
    halves = [round(2 * points[player]) for player in ranked]  # Whole costs keep it exact.
    meetings = nx.MultiGraph(list(met))
    cost_of_repeat = len(ranked) * (halves[0] - halves[-1]) ** 2 + 1  # More than all gaps together.
    reach = max(_FIRST_PAIRS // len(ranked), 1)
    while True:
        graph, offers_all = nx.Graph(), reach >= len(ranked)
        for high in range(len(ranked)):
            for low in range(high + 1, min(high + 1 + reach, len(ranked))):
                repeats = meetings.number_of_edges(ranked[high], ranked[low])
                if offers_all or not repeats:
                    cost = (halves[high] - halves[low]) ** 2 + repeats * cost_of_repeat
                    graph.add_edge(high, low, weight=-cost)
        pairs = nx.max_weight_matching(graph, maxcardinality=True)
        if 2 * len(pairs) == len(ranked):
            return [(ranked[high], ranked[low]) for high, low in sorted(map(sorted, pairs))]
        reach *= 2
