"""SciPy's DOP853, through `solve_ivp`."""

from scipy.integrate import solve_ivp

from equations import rates
from messages import Motion, Run
from timing import quickest


def solve(motion: Motion, tolerance: float) -> Run:
    derivative = rates(motion)
    orientation: list[float] = []

    def integrate() -> None:
        solution = solve_ivp(
            # Arithmetic is quicker on Python's floats than on NumPy's scalars.
            lambda _, state: derivative(state.tolist()),
            (0.0, motion.duration),
            motion.start,
            method="DOP853",
            rtol=tolerance,
            atol=tolerance,
        )
        if not solution.success:
            raise RuntimeError(f"SciPy failed: {solution.message}")
        orientation[:] = solution.y[:4, -1].tolist()

    return Run(quickest(integrate), orientation)
