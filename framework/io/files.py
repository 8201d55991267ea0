"""Reading users' files however they were saved, and writing files whole or not at all."""

import contextlib
import math
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import TazlabError

PathLike = str | os.PathLike[str]
MEGABYTE = 1 << 20
_RETRY_PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4)


def size_text(size: float) -> str:
    """A number of bytes, in the binary unit that suits it."""
    power = min(max(int(math.log(max(size, 1), 1024) + 1e-9), 1), 4)
    return f"{size / 1024**power:,.4g} {'kMGT'[power - 1]}B"


def read_bytes(path: PathLike, limit: int = 16 * MEGABYTE) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe.
            data = file.read(limit + 1) if size <= limit else b""
    except OSError as error:
        raise TazlabError(f"cannot read {path}: {error.strerror}") from None
    except ValueError:  # A null byte.
        raise TazlabError(f"cannot read {str(path)!r}: no file has such a name") from None
    if max(size, len(data)) > limit:
        raise TazlabError(f"{path} is larger than the limit of {size_text(limit)}")
    return data


def decode(data: bytes, legacy: Sequence[str] = ()) -> str:
    """Text with LF line ends, from UTF-8, UTF-16, a `legacy` encoding, or Windows-1252."""
    import charset_normalizer

    # Tiles are not prose. The library's measure of mess refuses `ÄÖ;1,5` and misreads short hands,
    # so it gets one character to measure, and no threshold.
    encodings = ["utf_8", "utf_16", *legacy, "cp1252", "latin_1"]  # The last fits any bytes.
    text = charset_normalizer.from_bytes(
        data, 1, 1, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathLike, limit: int = 16 * MEGABYTE) -> str:
    return decode(read_bytes(path, limit))


def is_stream(path: PathLike) -> bool:
    """Whether this is a pipe or device, which cannot be read back, cut or locked."""
    return os.path.exists(path) and not os.path.isfile(path)


def check_writable(path: PathLike) -> None:
    """Say before the work, and without touching it, that a file could not be written."""
    target = Path(os.path.realpath(path))
    if os.path.isdir(target):
        raise TazlabError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(target.parent):
        raise TazlabError(f"cannot write {path}: there is no folder {Path(path).parent}")
    if not all(os.access(p, os.W_OK) for p in (target, target.parent) if os.path.exists(p)):
        raise TazlabError(f"cannot write {path}: Permission denied")


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Replace a file atomically: after any failure it is either as it was, or complete."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if is_stream(path):
            Path(path).write_bytes(data)  # A pipe or device must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise TazlabError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        # Windows refuses while another program, such as a virus scanner, has the file open.
        for pause in _RETRY_PAUSES:
            with contextlib.suppress(OSError):
                os.replace(draft, target)
                return
            time.sleep(pause)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Hold a file against other runs. The lock is on a neighbour, as the file gets replaced."""
    from filelock import FileLock, Timeout

    check_writable(path)
    target = Path(os.path.realpath(path))
    neighbour = target.with_name(f".{target.name[:200]}.lock")
    try:
        lock = FileLock(neighbour).acquire(blocking=False)
    except Timeout:
        raise TazlabError(f"another run is writing {path}; wait for it, or stop it") from None
    except OSError as error:
        raise TazlabError(f"cannot write {path}: {error.strerror}") from None
    with lock:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # On Windows, filelock removes it.
                neighbour.unlink()
