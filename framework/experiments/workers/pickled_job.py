"""An experiment pickled for other processes, with the user's loose modules, and run there."""

import functools
import io
import pickle
import secrets
import sys
import threading
from collections import OrderedDict
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ...errors import TazlabError
from ...jit.stop import StopFlag, new_stop_flag
from ...user_code.functions import modules_imported_in
from ...user_code.modules import is_users_script
from ..failures import RunFailed
from ..versions import versions
from .chunks import Chunk, Job, run_chunk

_KEPT_RUNS = 4
_CachedFunction = type(functools.cache(len))


class _Loaded(NamedTuple):
    job: Job
    modules: dict[str, ModuleType]
    """The user's modules that are imported inside functions."""
    stop: StopFlag


_loaded: OrderedDict[str, _Loaded] = OrderedDict()
_loading = threading.Lock()
_pickled_here: set[str] = set()


@dataclass(frozen=True)
class PickledJob:
    """It stays bytes until a worker has checked its own versions against the sender's."""

    token: str
    versions: dict[str, str]
    pickled: bytes

    def run(self, seed: int, trials: range) -> Chunk:
        """On a worker: run one chunk. The experiment is loaded once a process."""
        with _loading:
            if self.token not in _loaded:
                check_versions("a worker", versions(), self.versions)
                _loaded[self.token] = self._load()
                if len(_loaded) > _KEPT_RUNS:
                    _loaded.popitem(last=False)
            job, modules, stop = _loaded[self.token]
        if self.token not in _pickled_here:  # The sender's own process has the originals.
            sys.modules.update(modules)
        return run_chunk(job, seed, trials, stop)._replace(versions=versions())

    def _load(self) -> _Loaded:
        load = pickle.Unpickler(io.BytesIO(self.pickled)).load
        try:
            return _Loaded(load(), dict(iter(load, None)), new_stop_flag())
        except Exception as error:
            raise RunFailed(f"a worker cannot load the experiment: {error!r}") from None


def abandon(token: str) -> None:
    """On a worker: stop a run's chunks, and forget its experiment."""
    if loaded := _loaded.pop(token, None):
        loaded.stop[0] = 1


def check_versions(who: str, found: dict[str, str], wanted: dict[str, str]) -> None:
    """Functions travel as bytecode, which suits one minor version of Python."""
    for name, places in (("tazlab", None), ("python", 2)):
        if found[name].split(".")[:places] != wanted[name].split(".")[:places]:
            raise RunFailed(
                f"{who} has {name} {found[name]}, not {wanted[name]}; "
                "install the same one everywhere"
            )


def pickled_job(job: Job) -> PickledJob:
    scripts = {
        name: module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and name == module.__name__ and is_users_script(module)
    }
    added = scripts.keys() - cloudpickle.list_registry_pickle_by_value()
    file = io.BytesIO()
    try:
        for name in added:
            cloudpickle.register_pickle_by_value(scripts[name])
        _Pickler(file, scripts).dump_with_imports(job)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise TazlabError(f"the experiment cannot be sent to other processes: {error}") from error
    finally:
        for name in added:
            cloudpickle.unregister_pickle_by_value(scripts[name])
    _pickled_here.add(token := secrets.token_hex(8))
    return PickledJob(token, versions(), file.getvalue())


class _Pickler(cloudpickle.Pickler):
    """Adds what cloudpickle leaves out of a user's scripts: caches, and imports in functions."""

    def __init__(self, file: io.BytesIO, scripts: dict[str, ModuleType]) -> None:
        super().__init__(file)
        self._scripts, self._imported = scripts, []

    def dump_with_imports(self, job: Job) -> None:
        """The job, then each module with its name, then None. They share one memo."""
        self.dump(job)
        for name in self._imported:  # It grows as the modules' own functions are met.
            self.dump((name, self._scripts[name]))
        self.dump(None)

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, FunctionType):
            found = modules_imported_in(obj) & self._scripts.keys()
            self._imported += sorted(found - {*self._imported, "__main__"})
        elif type(obj) is _CachedFunction and obj.__module__ in (*self._scripts, "__main__"):
            return _cached, (obj.__wrapped__, obj.cache_parameters())
        elif type(obj) is functools.cached_property:
            return functools.cached_property, (obj.func,), {"attrname": obj.attrname}
        return super().reducer_override(obj)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
