/* The plain step, `quaternion`: order 1.
 *
 * q is the unit quaternion (w, x, y, z) from the body to the world, and I the three principal moments, none zero.
 * L is the angular momentum in the world frame. torque is in the world frame, and held constant over the step h. */
#include <math.h>

/* out = R v for a sign of 1, and its inverse for -1. */
static void rotate(const double q[4], double sign, const double v[3], double out[3]) {
    double w = sign * q[0], x = q[1], y = q[2], z = q[3];
    double t[3] = {2 * (y * v[2] - z * v[1]), 2 * (z * v[0] - x * v[2]), 2 * (x * v[1] - y * v[0])};
    out[0] = v[0] + w * t[0] + y * t[2] - z * t[1];
    out[1] = v[1] + w * t[1] + z * t[0] - x * t[2];
    out[2] = v[2] + w * t[2] + x * t[1] - y * t[0];
}

/* q = unit(q * (w, v)): a rotation in the body frame. */
static void apply_rotation(double q[4], double w, const double v[3]) {
    double p[4] = {q[0] * w - q[1] * v[0] - q[2] * v[1] - q[3] * v[2], q[1] * w + q[0] * v[0] + q[2] * v[2] - q[3] * v[1],
                   q[2] * w + q[0] * v[1] + q[3] * v[0] - q[1] * v[2], q[3] * w + q[0] * v[2] + q[1] * v[1] - q[2] * v[0]};
    double length = sqrt(p[0] * p[0] + p[1] * p[1] + p[2] * p[2] + p[3] * p[3]);
    for (int i = 0; i < 4; i++) q[i] = p[i] / length;
}

void plain_step(double q[4], double L[3], const double I[3], const double torque[3], double h) {
    double M[3], half_angle[3];
    for (int i = 0; i < 3; i++) L[i] += torque[i] * h;
    rotate(q, -1, L, M);
    for (int i = 0; i < 3; i++) half_angle[i] = M[i] / I[i] * h / 2;
    apply_rotation(q, 1, half_angle);
}
