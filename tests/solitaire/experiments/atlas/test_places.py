from tazlab.framework.experiments.stats.estimates import proportion
from tazlab.solitaire.experiments.atlas.places import places


def places_of(*counts):
    return places([proportion(won, 1000, 0.95, undecided) for won, undecided in counts])


def test_overlapping_intervals_are_not_separated():
    assert list(places_of((500, 0), (900, 0), (510, 0), (100, 0), (500, 0)).items()) == [
        (1, (1, 1, 1, True)),
        (2, (2, 2, 4, False)),
        (0, (3, 2, 4, False)),
        (4, (3, 2, 4, True)),
        (3, (5, 5, 5, True)),
    ]


def test_undecided_deals_widen_the_places_that_a_layout_could_have():
    easy, unknown = places_of((900, 0), (100, 850)).values()
    assert (easy.worst_place, unknown.best_place, easy.separated_from_next) == (2, 1, False)
