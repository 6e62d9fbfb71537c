"""Every call to ovphysx and ovstage. An engine lasts as long as its process."""

from collections.abc import Sequence
from importlib import metadata
from typing import Any

import numpy as np
import ovphysx
import ovstage
from ovphysx.types import GlobalConfigKey, SimObjectType

from .._arrays import Array

_EVENTS = {
    "SensorSide": 1,
    "Collider": 1,
    "OtherCollider": 1,
    "PointCount": 1,
    "AnchorCount": 1,
    "PointPosition": 3,
    "PointImpulse": 3,
    "AnchorPosition": 3,
    "AnchorImpulse": 3,
}


class Engine:
    def __init__(self, scene: str) -> None:
        ovphysx.set_global_config(GlobalConfigKey.CPU_ONLY, True)
        self._physx = ovphysx.PhysX()
        # Found without importing its package, which would register it with usd-core's USD and not with ovstage's.
        schemas = metadata.distribution("physx-usd-schemas").locate_file("physx_usd_schemas")
        modules = ("PhysxSchema", "OmniUsdPhysicsDeformableSchema")
        ovstage.population.register_usd_schemas([f"{schemas}/{module}/resources" for module in modules])
        self._stage, self._version = ovstage.Stage("scrim"), 1
        ovstage.population.open_usd_from_string(self._stage, scene, 1, domains=ovstage.PopulationDomain.PHYSICS)
        self._stage.advance_write_floor(ordinal=1).wait()
        self._physx.wait_task(self._physx.attach_ovstage(self._stage, read_ordinal=1))
        self._paths = ovstage.PathDictionary(self._stage)
        self._prims: dict[str, Any] = {}
        self._queries: dict[tuple[int, ...], Any] = {}
        self._values: dict[tuple[str, str], float | bool] = {}
        self._edited = False

    def handles(self, paths: Sequence[str]) -> list[int]:
        return [self._paths.intern_path(path) for path in paths]

    def _query(self, bodies: Sequence[int]) -> Any:
        if (key := tuple(bodies)) not in self._queries:
            self._queries[key] = self._physx.query(SimObjectType.RIGID_BODY, prim_paths=list(key)).wait()
        return self._queries[key]

    def _rows(self, group: Any, bodies: Sequence[int]) -> list[int]:
        """Where in `bodies` each of the group's rows belongs."""
        places = {handle: place for place, handle in enumerate(bodies)}
        listed = self._paths.get_paths(group.prim_list)[group.prim_offset : group.prim_offset + group.prim_count]
        return [places[handle] for handle in listed]

    def read(self, bodies: Sequence[int], *names: str) -> list[Array]:
        """For each attribute, a row for each body."""
        found = {}
        with self._physx.read(self._query(bodies), list(names)).wait() as result:
            while group := result.fetch_next().wait():
                rows = group.tensors[0].numpy().reshape(group.prim_count, -1)
                column = found[self._paths.token_to_string(group.attribute)] = np.zeros((len(bodies), rows.shape[1]))
                column[self._rows(group, bodies)] = rows
        return [found[name] for name in names]

    def write(self, bodies: Sequence[int], **columns: Array) -> None:
        self._flush()
        values = list(columns.values())
        with self._physx.write_sync(SimObjectType.RIGID_BODY, list(columns), prim_paths=list(bodies)) as session:
            for group in sorted(session.groups, key=lambda each: each.attribute_index):
                group.tensors[0].assign(values[group.attribute_index][self._rows(group, bodies)].astype(np.float32))
                session.commit_sync(group)

    def set(self, path: str, attribute: str, value: float | bool) -> None:
        """Changes the USD stage, which is the only way to a joint, and to whether a body is kinematic."""
        if self._values.get((path, attribute)) == value:
            return
        self._values[path, attribute], self._edited = value, True
        if path not in self._prims:
            self._prims[path] = self._stage.query_from_path_list(self._paths.create_path_list_from_strings([path]))
        column = np.array([value], bool if isinstance(value, bool) else np.float32)
        self._stage.write_attribute(self._prims[path], attribute, self._version + 1, column, is_array=False).wait()

    def _flush(self) -> None:
        if self._edited:
            self._version, self._edited = self._version + 1, False
            self._stage.advance_write_floor(ordinal=self._version).wait()
            self._physx.wait_task(self._physx.update_from_ovstage(self._version, self._version))

    def step(self, seconds: float) -> None:
        self._flush()
        self._physx.step_sync(seconds)

    def contact_events(self) -> dict[str, Array]:
        """Those of the last step, as each dynamic body saw them, by the end of PhysX's name for the attribute."""
        found = {name: np.zeros((0, 3) if width == 3 else 0, int) for name, width in _EVENTS.items()}
        with self._physx.read_sync(SimObjectType.CONTACT_SENSOR, [f"contactEvent{name}" for name in _EVENTS]) as result:
            for group in result.groups:
                name = self._paths.token_to_string(group.attribute).removeprefix("contactEvent")
                found[name] = np.concatenate([each.numpy() for each in group.tensors])
        return found
