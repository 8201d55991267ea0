"""Questions for any evaluator: what to keep, the best shapes, claims, comparisons, censuses."""
