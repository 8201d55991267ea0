import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import tazlab.solitaire.gym  # noqa: F401
from tazlab.framework import TazlabError
from tazlab.solitaire import Layout, load_layout, random_deals

ID = "tazlab/Solitaire-v0"
ROW = Layout([(2 * x, 0, 0) for x in range(4)])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [{}, {"dealer": "forward", "reshuffles": 2, "sees": "free"}])
def test_gymnasiums_checker_has_no_complaint(rules):
    check_env(gymnasium.make(ID, layout="pebble", **rules).unwrapped)


def test_the_vector_environment_matches_gymnasiums_own_autoreset():
    """With one game, Gymnasium's wrapper of the single environment gets the same deals."""
    native, wrapped = (
        gymnasium.make_vec(ID, 1, mode, layout="pebble", copies=2) for mode in (None, "sync")
    )
    assert type(native).__name__ == "SolitaireVectorEnv"
    assert native.metadata["autoreset_mode"] == wrapped.metadata["autoreset_mode"]
    got, expected = native.reset(seed=1), wrapped.reset(seed=1)
    wins = ends = 0
    for _ in range(600):
        assert data_equivalence(got, expected, exact=True) and got[0] in native.observation_space
        actions = got[-1]["action_mask"].argmax(axis=1)
        got, expected = native.step(actions), wrapped.step(actions)
        wins, ends = wins + got[1].sum(), ends + got[2].sum()
    assert 0 < wins < ends


def test_each_of_many_games_goes_through_its_own_deals():
    games = RecordEpisodeStatistics(gymnasium.make_vec(ID, 5, layout="pebble", sees="all"))
    deals, episodes = random_deals(load_layout("pebble"), 200, 3), np.zeros(5, int)
    observation, info = games.reset(seed=3)
    ended = np.zeros(5, bool)
    for _ in range(60):
        actions = games.action_space.sample(tuple(info["action_mask"]))
        observation, rewards, now_ended, cut, info = games.step(actions)
        episodes += ended
        assert (observation["faces"] == deals[np.arange(5) + 5 * episodes])[ended].all()
        assert (rewards == (observation["faces"] == -1).all(axis=1)).all() and not cut.any()
        ended = now_ended
    assert episodes.min() >= 3
    assert len(DictInfoToList(games).reset()[1]) == 5


def test_a_deal_with_no_move_and_an_illegal_action_each_end_as_a_loss():
    game = gymnasium.make(ID, layout=ROW, copies=2)
    assert not game.reset(options={"faces": [0, 1, 0, 1]})[1]["action_mask"].any()
    _, reward, ended, _, info = game.step(0)
    assert (reward, ended, info["illegal"]) == (0, True, False)
    game.reset(options={"faces": [0, 1, 1, 0]})
    _, reward, ended, _, info = game.step(1)
    assert (reward, ended, info["illegal"]) == (0, True, True)
    game.reset(options={"faces": [0, 1, 1, 0]})
    assert [game.step(action)[1:3] for action in (0, 1)] == [(0, False), (1, True)]


def test_options_pick_the_deals():
    games, deals = gymnasium.make_vec(ID, 2, sees="all"), random_deals(load_layout("turtle"), 11, 1)
    assert (games.reset(seed=1, options={"first": 7})[0]["faces"] == deals[7:9]).all()
    only_second = {"reset_mask": np.array([False, True])}
    assert (games.reset(options=only_second)[0]["faces"] == deals[[7, 10]]).all()
    with pytest.raises(TazlabError, match="the options are first, faces and reset_mask"):
        games.reset(options={"index": 1})


def test_frames_show_only_what_is_seen():
    def frames(mode, faces):
        game = gymnasium.make(ID, layout=row, render_mode=mode, sees="free", copies=2)
        game.reset(options={"faces": faces})
        first = game.render()
        game.step(0)
        return first, game.render()

    row = Layout([(2 * x, 0, 0) for x in range(6)])
    assert frames("ansi", [0, 1, 2, 2, 1, 0]) == (
        "6 tiles left\nlevel 0\n[1m] ?   ?   ?   ?  [1m]\n",
        "4 tiles left\nlevel 0\n    [2m] ?   ?  [2m]\n",
    )
    one, other = frames("rgb_array", [0, 1, 2, 2, 1, 0]), frames("rgb_array", [0, 2, 1, 1, 2, 0])
    assert one[0].shape == one[1].shape
    assert np.array_equal(one[0], other[0]) and not np.array_equal(one[1], other[1])


@pytest.mark.parametrize(
    "keywords", [{}, {"max_episode_steps": 4, "observation_keys": ("obs", "mask")}]
)
def test_a_list_of_seeds_and_a_step_limit_work_as_in_gymnasiums_own_vector(keywords):
    native, wrapped = (
        gymnasium.make_vec(ID, 3, mode, layout="pebble", reshuffles=1, **keywords)
        for mode in (None, "sync")
    )
    assert native.observation_space == wrapped.observation_space
    got, expected = (games.reset(seed=[7, 2**63 - 1, 3]) for games in (native, wrapped))
    truncations = 0
    for _ in range(60):
        assert data_equivalence(got, expected, exact=True) and got[0] in native.observation_space
        assert (native.action_masks() == wrapped.call("action_masks")).all()
        actions = native.action_masks().argmax(axis=1)
        got, expected = native.step(actions), wrapped.step(actions)
        truncations += got[3].sum()
    assert bool(truncations) == bool(keywords)
    with pytest.raises(TazlabError, match="2 seeds were given for 3 games"):
        native.reset(seed=[1, None])


def test_the_mask_goes_into_the_observation_under_the_keys_given():
    game = gymnasium.make(ID, layout=ROW, copies=2, observation_keys=("board", "legal")).unwrapped
    observation, _ = game.reset(options={"faces": [1, 0, 0, 1]})
    assert observation["legal"].tolist() == game.action_masks().tolist() == [False, True]
    assert observation["board"]["faces"].tolist() == [1, 0, 0, 1]
    with pytest.raises(TazlabError, match="names the board and then the mask"):
        gymnasium.make(ID, observation_keys="ab")
