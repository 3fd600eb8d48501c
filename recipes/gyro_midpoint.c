/* `quaternion+gyro-midpoint`: order 2, and it conserves a free body's energy and L.
 *
 * q is the unit quaternion (w, x, y, z) from the body to the world, and I the three principal moments, none zero.
 * omega is the angular velocity in the body frame. torque is in the world frame, and held constant over the step h.
 * Holding a spring's torque constant adds energy: recompute it at the middle of the step, in every iteration.
 * It returns 0, and changes nothing, if the solve does not settle: then take two steps of h/2. */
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

int gyro_midpoint_step(double q[4], double omega[3], const double I[3], const double torque[3], double h) {
    double W[3] = {omega[0], omega[1], omega[2]}; /* the angular velocity at the middle of the step */
    for (int pass = 0; pass < 100; pass++) {
        double middle[4] = {q[0], q[1], q[2], q[3]}, T[3], old[3] = {W[0], W[1], W[2]}, change = 0, size = 0;
        apply_rotation(middle, 1, (double[]){W[0] * h / 4, W[1] * h / 4, W[2] * h / 4});
        rotate(middle, -1, torque, T);
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            W[i] = omega[i] + h / 2 * (T[i] + (I[j] - I[k]) * old[j] * old[k]) / I[i]; /* Euler's equations */
            change += fabs(W[i] - old[i]);
            size += fabs(W[i]) + fabs(omega[i]);
        }
        if (change > 1e-15 * size || !isfinite(size)) continue; /* for float, make that 1e-6 */
        apply_rotation(q, 1, (double[]){W[0] * h / 2, W[1] * h / 2, W[2] * h / 2});
        for (int i = 0; i < 3; i++) omega[i] = 2 * W[i] - omega[i];
        return 1;
    }
    return 0;
}
