"""Each engine beside its peer, in one run. `python -m benchmarks [NAME ...]` runs them."""
