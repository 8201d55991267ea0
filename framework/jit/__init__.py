"""Compiling with numba: the kernel decorator, its cache, and the machine operations it lacks."""
