"""Proofs of verdicts, which anyone can check without trusting the solver."""

from typing import TYPE_CHECKING

from ...framework.lazy import lazy_exports

if TYPE_CHECKING:
    from .cnf import dimacs
    from .proof_file import check, write_proof
    from .prover import prove

__all__ = ["check", "dimacs", "prove", "write_proof"]

__getattr__, __dir__ = lazy_exports(__name__)
