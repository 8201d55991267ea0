import pytest


@pytest.fixture
def trap(tmp_path):
    path = tmp_path / "trap.txt"
    path.write_text("0 0 0 A\n0 0 1 A\n4 0 0 A\n8 0 0 A\n12 0 0 B\n16 0 0 B\n")
    return path
