"""Every public name, at the path that it was offered under. A name added here is a promise."""

import importlib
import pkgutil

import pytest

PUBLIC = {
    "tazlab.framework": """
        Context Evaluator LeaveMap Taz TazlabError TileSet all_tazs better census check compare
        count_tazs evaluator expected keep leave_kernels load_tile_set rank sample_tazs
        suit_range taz_batches terminal_is_worst wait_count
    """,
    "tazlab.framework.experiments": """
        Estimate Experiment Interrupted RunFailed Tally random_numbers read_result run
    """,
    "tazlab.framework.play": "learn play solve",
    "tazlab.evaluators": "find_evaluator find_game leaves mahjong melds",
    "tazlab.evaluators.melds": "Melding best count deadwood distance draws evaluator load_melding",
    "tazlab.evaluators.leaves": """
        LeaveTable demo_table fill_map load_alphabet read_table tabulate write_table
    """,
    "tazlab.evaluators.mahjong": """
        IMPOSSIBLE Hand acceptance census discards explain improvements odds parse practice
        shanten theory wait_census full_game review_log score
    """,
    "tazlab.evaluators.mahjong.full_game": "View simulate",
    "tazlab.evaluators.mahjong.practice": """
        Bot Game Match Trainer grade_discards read_games simulate simulated_game write_games
    """,
    "tazlab.evaluators.mahjong.theory": """
        RULES_OF_THUMB Composition composition_graph draw_graph score_on_graph score_on_hands
    """,
    "tazlab.solitaire": """
        Deal GameBatch Layout Ranking Rules Solution WinRate analysis formats load_layout pictures
        players proofs random_deal random_deals rank_layouts read_deal read_layouts solve
        win_rate winnable exact_win_rate graded_deals reproduce
    """,
    "tazlab.solitaire.analysis": """
        Review TreeSize TreeSizes locking_faces review tree_size tree_sizes winnable_deal
        why_unwinnable winning_moves
    """,
    "tazlab.solitaire.formats": """
        Game load_layout read_deal read_game read_layouts write_deal write_layouts
    """,
    "tazlab.solitaire.pictures": "Picture draw solution_page",
    "tazlab.solitaire.proofs": "check dimacs prove write_proof",
    "tazlab.solitaire.players": """
        GONE HIDDEN Comparison Difference Tuning View compare play rank_moves tune
    """,
}


def packages():
    for top in ("framework", "evaluators", "solitaire"):
        package = importlib.import_module(f"tazlab.{top}")
        yield package.__name__
        inner = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        yield from (found.name for found in inner if found.ispkg)


def test_the_packages_offer_these_names_and_no_others():
    offered = {name: getattr(importlib.import_module(name), "__all__", []) for name in packages()}
    assert {name: set(names) for name, names in offered.items() if names} == {
        name: set(names.split()) for name, names in PUBLIC.items()
    }


@pytest.mark.parametrize("package", PUBLIC)
def test_no_module_hides_a_public_name(package):
    home = importlib.import_module(package)
    before = {name: getattr(home, name) for name in home.__all__}
    for found in pkgutil.iter_modules(home.__path__, f"{package}."):
        importlib.import_module(found.name)
    assert all(getattr(home, name) is value for name, value in before.items())


def test_the_leave_kernels_are_a_module_with_a_fixed_path():
    kernels = importlib.import_module("tazlab.framework.leave_kernels")
    assert {"reset", "take", "add", "index", "value", "set_value", "set_index"} <= set(dir(kernels))
