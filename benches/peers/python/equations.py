"""Euler's equations with a quaternion, on floats for SciPy and on expressions for heyoka."""

from collections.abc import Callable, Sequence
from typing import Any

from messages import Motion


def rates(motion: Motion) -> Callable[[Sequence[Any]], list[Any]]:
    """The derivative of (w, x, y, z, p, q, r): the orientation, then the body-frame spin."""
    ix, iy, iz = motion.moments
    kx, ky, kz = (iy - iz) / ix, (iz - ix) / iy, (ix - iy) / iz
    cx, cy, cz = (motion.weight * offset for offset in motion.centre)

    def free(state: Sequence[Any]) -> list[Any]:
        w, x, y, z, p, q, r = state
        return [
            -0.5 * (x * p + y * q + z * r),
            0.5 * (w * p + y * r - z * q),
            0.5 * (w * q + z * p - x * r),
            0.5 * (w * r + x * q - y * p),
            kx * (q * r),
            ky * (r * p),
            kz * (p * q),
        ]

    def heavy(state: Sequence[Any]) -> list[Any]:
        w, x, y, z = state[:4]
        # The world's up in the body frame. The torque is its cross product with weight * centre.
        ux, uy, uz = 2.0 * (x * z - w * y), 2.0 * (y * z + w * x), 1.0 - 2.0 * (x * x + y * y)
        terms = [
            (4, uy, cz / ix),
            (4, uz, -cy / ix),
            (5, uz, cx / iy),
            (5, ux, -cz / iy),
            (6, ux, cy / iz),
            (6, uy, -cx / iz),
        ]
        derivative = free(state)
        for index, up, factor in terms:
            # A term that is always zero would still cost heyoka its Taylor coefficients.
            if factor:
                derivative[index] = derivative[index] + factor * up
        return derivative

    return heavy if motion.weight else free
