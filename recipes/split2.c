/* `split2`: order 2, with no solve, and an energy error that stays bounded.
 *
 * q is the unit quaternion (w, x, y, z) from the body to the world, and I the three principal moments, none zero.
 * L is the angular momentum in the world frame. torque is in the world frame, and held constant over the step h.
 * A torque that depends on q must be recomputed for the last line, or the order falls to 1 and a spring gains energy. */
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

/* Rotates by gain times the body-frame momentum: its part along one axis, or all of it for an axis of -1. */
static void rotate_about(double q[4], const double L[3], int axis, double gain) {
    double u[3];
    rotate(q, -1, L, u);
    for (int i = 0; i < 3; i++) u[i] *= axis < 0 || axis == i ? gain : 0;
    double angle = sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
    for (int i = 0; i < 3; i++) u[i] *= angle > 0 ? sin(angle / 2) / angle : 0;
    apply_rotation(q, cos(angle / 2), u);
}

void split2_step(double q[4], double L[3], const double I[3], const double torque[3], double h) {
    int least = I[0] <= I[1] && I[0] <= I[2] ? 0 : I[1] <= I[2] ? 1 : 2;
    int most = I[(least + 1) % 3] > I[(least + 2) % 3] ? (least + 1) % 3 : (least + 2) % 3;
    double middle = 1 / I[3 - least - most];
    for (int i = 0; i < 3; i++) L[i] += torque[i] * h / 2;
    rotate_about(q, L, least, (1 / I[least] - middle) * h / 2);
    rotate_about(q, L, most, (1 / I[most] - middle) * h);
    rotate_about(q, L, least, (1 / I[least] - middle) * h / 2);
    rotate_about(q, L, -1, middle * h);
    for (int i = 0; i < 3; i++) L[i] += torque[i] * h / 2;
}
