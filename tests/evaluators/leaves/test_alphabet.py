from tazlab.evaluators import leaves


def test_tiles_of_several_letters():
    catalan, spanish = map(leaves.load_alphabet, ("catalan", "spanish"))
    assert catalan.write_kinds(catalan.read_kinds("ll·lQUUc\u0327")) == "L[L·L][QU]UÇ"
    assert [len(spanish.read_kinds(text)) for text in ("CH", "[ch]")] == [2, 1]
