"""Stands in for your engine: it steps the built-in `tumble`, with a bug, and prints CSV for `polhode grade`."""

import math

INERTIA, DT = (0.6, 0.8, 1.0), 1 / 60
momentum = [i * w for i, w in zip(INERTIA, (1.8, 0.4, -0.9), strict=True)]
qw, qx, qy, qz = 1.0, 0.0, 0.0, 0.0

print("t,qw,qx,qy,qz")
for step in range(601):
    print(step * DT, qw, qx, qy, qz, sep=",")
    x, y, z = (DT / 2 * m / i for m, i in zip(momentum, INERTIA, strict=True))
    q = (
        qw - x * qx - y * qy - z * qz,
        qx + x * qw + y * qz - z * qy,
        qy + y * qw + z * qx - x * qz,
        qz + z * qw + x * qy - y * qx,
    )
    qw, qx, qy, qz = (part / math.hypot(*q) for part in q)
