from tests.support import invoke, invoke_json


def test_the_taz_commands():
    assert invoke_json("taz", "value", "b1", "23s") == {"b1": 3, "23s": 5}
    assert invoke_json("taz", "rank", "--size", 1, "--worst")[0]["chance"] == 28 / 136
    assert "fails: 1m is worth 34" in invoke("taz", "theorem", "-e", "waits-literal")
    assert "standard error" in invoke("taz", "keep", "1259m", "--draws", 1, "--samples", 50)
    assert "1.000000, exact" in invoke("taz", "compare", "waits", "waits", "--size", 2)


def test_a_sampled_comparison_ignores_the_number_of_workers():
    words = "taz", "compare", "waits", "waits-literal", "--size", 5, "--samples", 990, "--seed", 1
    one, two = (invoke_json(*words, "--workers", workers) for workers in (1, 2))
    assert one == two and one["tazs"] == 1000 and one["low"] < one["correlation"] < one["high"]
