"""How a notebook shows a layout, a deal and a solution. Nothing heavy loads until it does."""

from typing import Any

from .notebook_hooks import VIEWS


def _picture(layout_or_deal: Any) -> str:
    from .pictures.picture import draw

    return draw(layout_or_deal).svg()


def _solution_page(solution: Any) -> str:
    from .analysis.locks import explained
    from .pictures.page import MOST_TILES_LIFTED, notebook_frame, solution_page

    verdict, moves, locking, _ = explained(solution, None, MOST_TILES_LIFTED)
    return notebook_frame(solution_page(solution.deal, moves, locking=locking, verdict=verdict))


def register() -> None:
    VIEWS.update(picture=_picture, solution=_solution_page)
