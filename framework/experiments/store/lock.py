"""One writer a file. The lock is the operating system's, so a killed run leaves none held."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from ...errors import TazlabError
from ...io.files import PathLike

_held: set[int] = set()


@contextlib.contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Hold `path` against other runs. The lock is on a neighbour, as the file gets replaced."""
    target = Path(os.path.realpath(path))
    neighbour = target.with_name(f".{target.name[:200]}.lock")
    try:
        descriptor = _acquire(neighbour)
    except BlockingIOError:
        raise TazlabError(f"another run is writing {path}; wait for it, or stop it") from None
    except OSError as error:
        raise TazlabError(f"cannot write {path}: {error.strerror}") from None
    _held.add(descriptor)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows keeps a file that is open.
            neighbour.unlink()
        _held.discard(descriptor)
        os.close(descriptor)


def _acquire(file: Path) -> int:
    while True:
        descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(descriptor)
        except BlockingIOError:
            os.close(descriptor)
            raise
        except OSError as error:
            warnings.warn(
                f"files in {file.parent} cannot be locked: {error.strerror}", stacklevel=1
            )
        # The last holder may have removed the file between our opening and our locking it.
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), file.stat()):
                return descriptor
        os.close(descriptor)


if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _close_inherited() -> None:
        while _held:
            os.close(_held.pop())

    # A forked worker that outlived a killed run would otherwise keep its lock.
    os.register_at_fork(after_in_child=_close_inherited)
