"""What the Rust driver sends and gets back. Its types of the same names describe the fields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Motion:
    moments: list[float]
    centre: list[float]
    weight: float
    start: list[float]
    duration: float


@dataclass(frozen=True)
class Crowd:
    moments: list[float]
    spins: list[list[float]]
    dt: float
    steps: int
    watched: int


@dataclass(frozen=True)
class Run:
    seconds: float
    orientation: list[float]
