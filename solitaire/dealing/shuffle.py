"""The uniform shuffle of whole deals, or of the tiles left. Published deals depend on it."""

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.kernel import kernel
from ...framework.rng.streams import Stream, shuffle
from ..deal import GONE, Faces


@kernel
def shuffle_present(rows: Faces, streams: Stream, owners: NDArray[np.intp], box: Faces) -> None:
    """Shuffle each row's tiles among their places, by the stream of the row's owner."""
    for row in range(len(rows)):
        faces, count = rows[row], 0
        for face in faces:
            box[count] = face
            count += face != GONE
        shuffle(streams[owners[row]], box[:count])
        count = 0
        for place in range(len(faces)):
            if faces[place] != GONE:
                faces[place] = box[count]
                count += 1
