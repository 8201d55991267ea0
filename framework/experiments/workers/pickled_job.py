"""An experiment pickled for other processes, with the user's loose modules, and run there."""

import pickle
import secrets
import sys
import threading
from collections import OrderedDict
from dataclasses import dataclass
from types import ModuleType

import cloudpickle

from ...errors import TazlabError
from ...jit.stop import StopFlag, new_stop_flag
from ...user_code.modules import is_users_script
from ..failures import RunFailed
from ..versions import release, versions
from .chunks import Chunk, Job, run_chunk

_KEPT_RUNS = 4
_loaded: OrderedDict[str, tuple[Job, StopFlag]] = OrderedDict()
_loading = threading.Lock()


@dataclass(frozen=True)
class PickledJob:
    """A pickled experiment. It stays bytes until a worker has checked its own release."""

    token: str
    release: str
    pickled: bytes

    def run(self, seed: int, trials: range) -> Chunk:
        """On a worker: run one chunk. The experiment is loaded once a process."""
        with _loading:
            if self.token not in _loaded:
                check_release("a worker", release(), self.release)
                _loaded[self.token] = self._load(), new_stop_flag()
                if len(_loaded) > _KEPT_RUNS:
                    _loaded.popitem(last=False)
            experiment, stop = _loaded[self.token]
        return run_chunk(experiment, seed, trials, stop)._replace(versions=versions())

    def _load(self) -> Job:
        try:
            return pickle.loads(self.pickled)
        except Exception as error:
            raise RunFailed(f"a worker cannot load the experiment: {error!r}") from None


def abandon(token: str) -> None:
    """On a worker: stop a run's chunks, and forget its experiment."""
    if entry := _loaded.pop(token, None):
        entry[1][0] = 1


def check_release(who: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise RunFailed(f"{who} has tazlab {found}, not {wanted}; install the same one everywhere")


def pickled_job(experiment: Job) -> PickledJob:
    try:
        return PickledJob(secrets.token_hex(8), release(), _pickled(experiment))
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise TazlabError(f"the experiment cannot be sent to other processes: {error}") from error


def _pickled(experiment: Job) -> bytes:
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
