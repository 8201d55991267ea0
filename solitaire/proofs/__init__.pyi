from .cnf import dimacs
from .proof_file import check, write_proof
from .prover import prove

__all__ = ["check", "dimacs", "prove", "write_proof"]
