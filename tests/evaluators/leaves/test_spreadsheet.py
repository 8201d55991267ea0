import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError

EXAMPLE = {"?": 25, "A": 1, "AB": -0.5, "B": -2}


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return dict(leaves.read_table(tmp_path / name, **options).items())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy leaves\r\n\r\nLeave;Value\r\n?;25\r\na;1,0\r\nba;-0,5\r\nb;−2\r\n;\r\n",
        'sep=,\nExported,2024\nvalue,leave\n25,?\n1,A\n"-0,5",AB\n-2,B',
        "?\t25\tnote\nA\t1\nAB\t-.5\nB\t-2e0\n",
    ],
)
def test_a_spreadsheets_csv_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, "t.csv", text) == EXAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AB,1\nBA,2", "line 2: AB is given twice"),
        ("A,1\nA$,2", r"line 2: '\$' is not a tile"),
        ("A,oops\nB,2", "line 1"),
        ("A,1,5\nB,2,5", "one number or two"),
        ("A;1,5\nB;1.234", "ambiguous"),
        ("leave,mean,std\nA,1,2", "which column"),
        ("A,1\nB,2\nTotal,3", "summary"),
        ('A,1\n"AB\nnote",2', "stand together"),
    ],
)
def test_a_doubtful_csv_names_its_fault(tmp_path, text, cause):
    with pytest.raises(TazlabError, match=cause):
        read(tmp_path, "t.csv", text)
