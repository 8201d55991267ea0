"""Sending an experiment to other processes, and running it there."""

import pickle
import secrets
import sys
import threading
from collections import OrderedDict
from dataclasses import dataclass
from types import ModuleType

from ...errors import TazlabError
from ...jit.stop import StopFlag, new_stop_flag
from ...user_code.modules import is_users_script
from ..failures import RunFailed
from ..versions import release, versions
from .chunks import Chunk, Job, run_chunk

_KEPT_RUNS = 4
_unpacked: OrderedDict[str, tuple[Job, StopFlag]] = OrderedDict()
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    """A pickled experiment. It stays bytes until a worker has checked its own release."""

    token: str
    release: str
    pickled: bytes

    def run(self, seed: int, trials: range) -> Chunk:
        """On a worker: run one chunk. The experiment is unpacked once a process."""
        with _unpacking:
            if self.token not in _unpacked:
                check_release("a worker", release(), self.release)
                _unpacked[self.token] = self._unpack(), new_stop_flag()
                if len(_unpacked) > _KEPT_RUNS:
                    _unpacked.popitem(last=False)
            experiment, stop = _unpacked[self.token]
        return run_chunk(experiment, seed, trials, stop)._replace(versions=versions())

    def _unpack(self) -> Job:
        try:
            return pickle.loads(self.pickled)
        except Exception as error:
            raise RunFailed(f"a worker cannot load the experiment: {error!r}") from None


def abandon(token: str) -> None:
    """On a worker: stop a run's chunks, and forget its experiment."""
    if entry := _unpacked.pop(token, None):
        entry[1][0] = 1


def check_release(who: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise RunFailed(f"{who} has tazlab {found}, not {wanted}; install the same one everywhere")


def pack(experiment: Job) -> Parcel:
    try:
        return Parcel(secrets.token_hex(8), release(), _pickled(experiment))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise TazlabError(f"the experiment cannot be sent to other processes: {error}") from error


def _pickled(experiment: Job) -> bytes:
    try:
        import cloudpickle
    except ImportError:  # It comes with Dask. Local processes can do without.
        return pickle.dumps(experiment)
    already = cloudpickle.list_registry_pickle_by_value()
    scripts = [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and name == module.__name__ and name not in already
        if is_users_script(module)
    ]
    for module in scripts:
        cloudpickle.register_pickle_by_value(module)
    try:
        return cloudpickle.dumps(experiment)
    finally:
        for module in scripts:
            cloudpickle.unregister_pickle_by_value(module)
