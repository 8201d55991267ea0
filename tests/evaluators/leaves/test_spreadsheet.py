import pytest

from tazlab.evaluators import leaves
from tazlab.framework import TazlabError
from tests.fuzzing import fuzz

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


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('"leave" "value"\n"1" "QU" -0.5\n"2" "ER" 3.75\n', [-0.5, 3.75]),
        ("value,leave\n1,-0.5,QU\n2,3,ER\n", [-0.5, 3]),
        ("leave,value\nQU,-0.5,note\nER,3,note\n", [-0.5, 3]),
        ("My leaves 2024\nQU;1.031,5\nER;3,75\n", [1031.5, 3.75]),
        ("QU;-1.031,5\nER;2.000\n", [-1031.5, 2000]),
        ("QU;1\xa0031,5\nER;2 000\n", [1031.5, 2000]),
        ('QU,"1,031.5"\nER,3.750\n', [1031.5, 3.75]),
        ("QU;1,031\nER;3,750\n", [1.031, 3.75]),
    ],
)
def test_row_numbers_and_thousands_marks(tmp_path, text, values):
    assert read(tmp_path, "t.csv", text) == dict(zip(["QU", "ER"], values, strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ING 6.1\nER,3\nQU,2", "line 1"),
        ("ing;6,1\nER,3\nQU,2\nA,1", "line 1"),
        ("ING\nER,3\nQU,2", "line 1"),
        ("leave,value\nING:6.1\nER,3\nQU,2", "line 2"),
        ("leave,points\nQU,x,3.75\nER,1.5", "line 2: the value 'x'"),
        ("QU;1.031,5\nER;3.75", "line 2: '3.75' is ambiguous"),
        ("QU;1.031,5\nER;1,031.5", "line 2: '1,031.5' is ambiguous"),
        ("word,points\nA,,2\nB,x,y", "line 3"),
        ("A,1\nA1,2", "line 2: '1' is not a tile"),
        # Backtracking over these digits would take minutes.
        pytest.param("A,1\nB," + "1" * 100_000 + "x", "line 2: the value", id="long cell"),
    ],
)
def test_no_bad_row_is_passed_over(tmp_path, text, cause):
    with pytest.raises(TazlabError, match=cause):
        read(tmp_path, "t.csv", text)


def test_wolges_aliases(tmp_path):
    table = read(tmp_path, "t.csv", "1,-2.5\nA,1.0\nA1,3.0\n23,4", alphabet="spanish")
    assert table == {"A": 1, "[CH]": -2.5, "A[CH]": 3, "[LL][RR]": 4}
    assert read(tmp_path, "t.csv", "KWYQ,1", alphabet="catalan") == {"Ç[L·L][NY][QU]": 1}


@pytest.mark.parametrize(
    "text",
    ['leave;value\n?;1.025,5\n"AB";-2\n', "A,1\nQU,2e1\n??,3\n", 'leave ev\n"1" "A" 2\n'],
)
def test_fuzz(tmp_path, text):
    fuzz(leaves.read_table, tmp_path / "t.csv", text)
