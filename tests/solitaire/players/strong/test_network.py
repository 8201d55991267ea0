import numpy as np

from benchmarks.strong.gradients import gradients
from tazlab.solitaire import load_layout, random_deals
from tazlab.solitaire.env.referee import new_position, start_game
from tazlab.solitaire.players.strong.features import FeatureMaker
from tazlab.solitaire.players.strong.network import as_matrix, forward_pass, trained_network


def opening():
    turtle = load_layout("turtle")
    position, links = new_position(turtle, "showing")
    count = start_game(position, links, random_deals(turtle, 1, 1)[0])
    return FeatureMaker(turtle, links).features(position, count)


def plain_chances(net, seen):
    tiles, faces = (iter(as_matrix(rows).astype(float)) for rows in (seen.tiles, seen.faces))
    sizes, chances = iter(seen.tiles_by_face), []

    def next_face():
        own = np.reshape([next(tiles) for _ in range(next(sizes))], (-1, len(net.tile)))
        summed = (own @ net.tile).clip(0).sum(axis=0)
        return ((summed @ net.summed_tiles + next(faces) @ net.face).clip(0) @ net.inner_face).clip(
            0
        )

    for parts in seen.faces_by_part:
        summed = np.concatenate([sum(next_face() for _ in range(size)) for size in parts])
        board = (summed @ net.board + net.board_bias[0]).clip(0)
        chances.append(1 / (1 + np.exp(-board @ net.answers - net.answers_bias[0])))
    return np.array(chances)


def test_the_network_equals_a_plain_twin():
    seen, network = opening(), trained_network()
    assert np.allclose(forward_pass(network, seen).chances, plain_chances(network, seen), atol=1e-4)


def test_the_gradients_are_the_slopes_of_the_loss():
    seen, network, chance = opening(), trained_network(), np.random.default_rng(1)
    kept, won = chance.random((2, len(seen.locked)))

    def loss(nudged):
        found, wanted = plain_chances(nudged, seen).T, np.array([kept, won])
        first, second = -wanted * np.log(found) - (1 - wanted) * np.log(1 - found)
        return np.mean(first + 2 * kept * second)

    for name, slope in gradients(network, seen, kept, won)._asdict().items():
        nudge = 1e-8 * np.sign(slope).astype(float)
        change = loss(network._replace(**{name: getattr(network, name) + nudge})) - loss(network)
        assert np.isclose(change, (slope * nudge).sum(), rtol=0.01, atol=0), name
