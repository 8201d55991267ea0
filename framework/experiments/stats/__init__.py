"""Exact totals of outcomes, and the estimates that they give."""
