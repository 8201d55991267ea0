"""The order of this package's parts, from the lowest up, which `test_imports.py` checks."""

LAYERS = {
    "framework": """
        errors lazy | io | jit | rng leave_kernels user_code | tiles experiments | evaluation
        | analysis
    """,
    "framework/experiments": """
        failures versions stats uniforms | experiment interval_plot | workers store
        | function plots session | runner survey
    """,
}
