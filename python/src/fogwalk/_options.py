"""The options of an environment. Their types are checked here, and their values by the engine."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict, Unpack

FilePath = str | os.PathLike[str]
IllegalMoves = Literal["fail", "waste"]

_LARGEST_MEMORY = 255
_MOST_MAPS = 2**31


class Options(TypedDict, total=False):
    family: str | None
    size: int | None
    format: str | None
    hard: bool | None
    settings: Mapping[str, int | bool] | None
    num_maps: int | None
    maps: FilePath | Iterable[FilePath] | None
    split: Literal["train", "test"] | None
    rules: Mapping[str, str | float] | None
    memory: int | None
    illegal_moves: IllegalMoves


def whole(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return operator.index(value)


def one_of(name: str, value: Any, *choices: object) -> Any:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
    return value


def _texts(name: str, values: object) -> dict[str, str]:
    if not isinstance(values, Mapping):
        raise ValueError(f"{name} must be a dict, not {values!r}.")
    return {str(key): str(value) for key, value in values.items()}


def encoding_options(memory: int | None, illegal_moves: IllegalMoves) -> dict[str, Any]:
    side = 0 if memory is None else whole("memory", memory, 0, _LARGEST_MEMORY)
    if side > 0 and side % 2 == 0:
        raise ValueError(f"memory must be odd, so that the view has a centre, not {side}.")
    return {"memory": side, "waste": one_of("illegal_moves", illegal_moves, "fail", "waste") == "waste"}


def batch_options(count: int, **options: Unpack[Options]) -> dict[str, Any]:
    """The engine's ``BatchOptions``."""
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}. The options are {', '.join(Options.__annotations__)}.")
    generator: dict[str, Any] = {key: str(given[key]) for key in ("family", "format") if key in given}
    if "size" in given:
        generator["size"] = whole("size", given["size"], 1, 2**31)
    if one_of("hard", given.get("hard", False), True, False):
        generator["hard"] = True
    if "settings" in given:
        generator["settings"] = _texts("settings", given["settings"])
    request = {
        **encoding_options(given.get("memory"), given.get("illegal_moves", "fail")),
        "count": count,
        "generator": generator,
        "mapCount": whole("num_maps", given.get("num_maps", 1000), 1, _MOST_MAPS),
        "rules": _texts("rules", given.get("rules", {})),
    }
    if "split" in given:
        request["split"] = one_of("split", given["split"], "train", "test")
    if "maps" in given:
        if generator or "num_maps" in given:
            raise ValueError(f"{min(generator, default='num_maps')} is for generated maps, and cannot go with maps.")
        maps = given["maps"]
        request["paths"] = [os.fspath(path) for path in ([maps] if isinstance(maps, str | os.PathLike) else maps)]
    return request
