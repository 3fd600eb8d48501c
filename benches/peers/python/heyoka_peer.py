"""heyoka's Taylor integrator, with its compilation left out of the time."""

import heyoka

from equations import rates
from messages import Motion, Run
from timing import quickest


def solve(motion: Motion, tolerance: float) -> Run:
    variables = heyoka.make_vars(*"wxyzpqr")
    system = list(zip(variables, rates(motion)(variables), strict=True))
    integrator = heyoka.taylor_adaptive(system, motion.start, tol=tolerance, fast_math=True)

    def rewind() -> None:
        integrator.time = 0.0
        integrator.state[:] = motion.start

    seconds = quickest(lambda: integrator.propagate_until(motion.duration), rewind)
    if integrator.time != motion.duration:
        raise RuntimeError(f"heyoka stopped at t = {integrator.time} s")
    return Run(seconds, integrator.state[:4].tolist())
