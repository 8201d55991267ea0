"""Runs `main()` of each `bench_NAME.py`, or of those named."""

import importlib
import sys
from pathlib import Path


def main() -> None:
    files = Path(__file__).parent.glob("bench_*.py")
    names = sorted(path.stem.removeprefix("bench_") for path in files)
    for name in sys.argv[1:] or names:
        if name not in names:
            sys.exit(f"no benchmark {name!r}; there are: {', '.join(names)}")
        print(f"\n== {name}", flush=True)
        importlib.import_module(f"benchmarks.bench_{name}").main()


main()
