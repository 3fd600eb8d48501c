"""MuJoCo's Euler integrator on free bodies, with every step taken inside C."""

from dataclasses import dataclass
from functools import cache
from time import perf_counter
from typing import Any

import mujoco

from messages import Crowd, Run

# A free body needs none of these stages.
UNUSED = (
    "actuation",
    "autoreset",
    "constraint",
    "contact",
    "damper",
    "eulerdamp",
    "gravity",
    "island",
    "sensor",
    "spring",
    "warmstart",
)


@dataclass(frozen=True)
class Layout:
    joint: str
    bodies_per_model: int


@cache
def compile_model(layout: Layout, moments: tuple[float, ...], dt: float) -> Any:
    inertial = f'<inertial pos="0 0 0" mass="1" diaginertia="{" ".join(map(repr, moments))}"/>'
    bodies = f'<body><joint type="{layout.joint}"/>{inertial}</body>' * layout.bodies_per_model
    flags = " ".join(f'{stage}="disable"' for stage in UNUSED)
    option = f'<option timestep="{dt!r}" integrator="Euler"><flag {flags}/></option>'
    return mujoco.MjModel.from_xml_string(f"<mujoco>{option}<worldbody>{bodies}</worldbody></mujoco>")


def step(crowd: Crowd, layout: Layout) -> Run:
    """Steps the whole crowd, one model's worth at a time. Only `mj_step` is timed."""
    model, size = compile_model(layout, tuple(crowd.moments), crowd.dt), layout.bodies_per_model
    data, seconds = mujoco.MjData(model), 0.0
    orientations: list[list[float]] = []
    for first in range(0, len(crowd.spins), size):
        mujoco.mj_resetData(model, data)
        # In both kinds of joint the body-frame spin and the quaternion come last.
        data.qvel.reshape(size, -1)[:, -3:] = crowd.spins[first : first + size]
        start = perf_counter()
        mujoco.mj_step(model, data, nstep=crowd.steps)
        seconds += perf_counter() - start
        orientations += data.qpos.reshape(size, -1)[:, -4:].tolist()
    return Run(seconds, orientations[crowd.watched])
