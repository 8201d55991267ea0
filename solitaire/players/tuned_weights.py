"""The weights of the `tuned` player, fitted on the turtle by the method of `tune`."""

TUNED_WEIGHTS = {
    "spares": 0.94,
    "upper": 2.91,
    "unfinished": -9.18,
    "long-rows": -1.07,
    "row-root": 9.86,
    "blockers": -2.60,
    "reveal": 4.47,
    "freed": 1.15,
    "greedy": 0.17,
    "safe-next": 4.02,
    "in-view": -0.98,
    "apart": 11.15,
    "unstacked": 55.32,
    "gap": 2.21,
    "wait-under": 0.76,
    "wait-row": 0.32,
}
