"""The order of this package's parts, from the lowest up, which `test_imports.py` checks."""

LAYERS = {
    "framework": """
        errors | io | jit | rng leave_kernels user_code | tiles experiments | symmetry
        | evaluation | play | analysis
    """,
    "framework/experiments": """
        failures versions stats uniforms | experiment interval_plot options | workers store
        | function plots repeats | active_run | planner reproduction | runner
    """,
}
