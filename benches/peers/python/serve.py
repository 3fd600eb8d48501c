"""Runs the Python peers for the Rust driver: one line of JSON in, one line of JSON out."""

import json
import platform
import sys
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import heyoka_peer
import mujoco_peer
import scipy_peer
from messages import Crowd, Motion


def versions() -> str:
    peers = [f"{name} {version(name)}" for name in ("heyoka", "MuJoCo", "SciPy", "NumPy")]
    return ", ".join([f"Python {platform.python_version()}", *peers])


def answer(request: dict[str, Any]) -> object:
    match request["ask"]:
        case "heyoka":
            return asdict(heyoka_peer.solve(Motion(**request["motion"]), request["tolerance"]))
        case "scipy":
            return asdict(scipy_peer.solve(Motion(**request["motion"]), request["tolerance"]))
        case "mujoco":
            return asdict(
                mujoco_peer.step(Crowd(**request["crowd"]), mujoco_peer.Layout(**request["layout"]))
            )
        case "versions":
            return versions()
        case unknown:
            raise ValueError(f"unknown request: {unknown}")


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line)), allow_nan=False), flush=True)
