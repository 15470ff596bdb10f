"""Whether any route exists, by brute force: Spot's Büchi automaton times the map's zones."""

import numpy as np
import spot
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

from wayword_core.formula import with_clearance


def route_exists(grid, formula, start):
    formula = with_clearance(formula)
    letters, letter_of = grid.letters(formula)
    cells, steps = np.nonzero(grid.neighbours >= 0)
    others = grid.neighbours[cells, steps]
    alike = letter_of[cells] == letter_of[others]
    _, zone_of = connected_components(_graph(cells[alike], others[alike], len(letter_of)))
    moves = {*zip(zone_of[cells].tolist(), zone_of[others].tolist(), strict=True)}
    labels = dict(zip(zone_of.tolist(), (letters[letter] for letter in letter_of), strict=True))
    origin = zone_of.max() + 1  # the start itself, which is left for the nearest cell
    labels[origin] = grid.world.labels_at(start.x, start.y, formula.places)
    moves |= {(origin, zone_of[grid.nearest(start)])} | {(zone, zone) for zone in labels}
    return _has_accepting_lasso(formula, moves, labels, origin)


def _has_accepting_lasso(formula, moves, labels, origin):
    automaton = spot.translate(str(formula), "Buchi", "state-based", "low")
    count, book = automaton.num_states(), automaton.get_dict()

    def reads(edge, held):
        parts = [f'{"" if name in held else "!"}"{name}"' for name in formula.places]
        guard = spot.bdd_format_formula(book, edge.cond)
        return not spot.translate(" & ".join([f"({guard})", *parts]), "low").is_empty()

    steps = {
        held: [(edge.src, edge.dst) for edge in automaton.edges() if reads(edge, held)]
        for held in set(labels.values())
    }
    edges = [(a * count + p, b * count + q) for a, b in moves for p, q in steps[labels[a]]]
    if not edges:
        return False
    graph = _graph(*zip(*edges, strict=True), len(labels) * count)
    reached = breadth_first_order(graph, origin * count + automaton.get_init_state_number())[0]
    _, component = connected_components(graph, connection="strong")
    cyclic = {a for a, b in edges if component[a] == component[b]}
    return any(n in cyclic and automaton.state_is_accepting(int(n % count)) for n in reached)


def _graph(sources, targets, size):
    return sparse.csr_matrix((np.ones(len(sources)), (sources, targets)), shape=(size, size))
