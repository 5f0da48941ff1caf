"""The options of an environment. Their types are checked here, and their values by the engine."""

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

FilePath = str | os.PathLike[str]
IllegalMoves = Literal["fail", "waste"]

_LARGEST_MEMORY = 255
_MOST_MAPS = 2**31
_FOR_GENERATOR = ("family", "size", "format", "hard", "settings", "num_maps")


class MapOptions(TypedDict, total=False):
    """What is played. None of these changes the spaces, so ``reset`` takes them too."""

    family: str | None
    size: int | None
    format: str | None
    hard: bool | None
    settings: Mapping[str, int | bool] | None
    num_maps: int | None
    maps: FilePath | Iterable[FilePath] | None
    split: Literal["train", "test"] | None
    rules: Mapping[str, str | float] | None


class Options(MapOptions, total=False):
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


def merged(own: Mapping[str, Any], given: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """The given options over an environment's own. Files take the place of a generator, and the other way round."""
    if not isinstance(given, Mapping):
        raise TypeError(f"options must be a dict, not {given!r}.")
    # A TypedDict's annotations include those that it inherits.
    if unknown := given.keys() - kind.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r} here. The options are {', '.join(kind.__annotations__)}.")
    options = dict(own)
    if (maps := given.get("maps")) is not None:
        options |= dict.fromkeys(_FOR_GENERATOR)
        paths = [maps] if isinstance(maps, str | os.PathLike) else maps
        # The engine does not follow Python from one working folder to another.
        given = {**given, "maps": list(map(os.path.abspath, paths))}
    elif any(given.get(key) is not None for key in _FOR_GENERATOR):
        options["maps"] = None
    return {key: value for key, value in {**options, **given}.items() if value is not None}


def map_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """The engine's ``MapOptions``."""
    generator: dict[str, Any] = {key: str(given[key]) for key in ("family", "format") if key in given}
    if "size" in given:
        generator["size"] = whole("size", given["size"], 1, 2**31)
    if one_of("hard", given.get("hard", False), True, False):
        generator["hard"] = True
    if "settings" in given:
        generator["settings"] = _texts("settings", given["settings"])
    request = {
        "generator": generator,
        "mapCount": whole("num_maps", given.get("num_maps", 1000), 1, _MOST_MAPS),
        "rules": _texts("rules", given.get("rules", {})),
    }
    if "split" in given:
        request["split"] = one_of("split", given["split"], "train", "test")
    if "maps" in given:
        if generator or "num_maps" in given:
            raise ValueError(f"{min(generator, default='num_maps')} is for generated maps, and cannot go with maps.")
        request["paths"] = given["maps"]
    return request
