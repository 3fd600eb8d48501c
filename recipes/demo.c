/* Steps the body of demo.ron with the recipe that its argument names, and prints CSV for `polhode grade`. */
#include <stdio.h>
#include <string.h>

void plain_step(double q[4], double L[3], const double I[3], const double torque[3], double h);
void split2_step(double q[4], double L[3], const double I[3], const double torque[3], double h);
int gyro_midpoint_step(double q[4], double omega[3], const double I[3], const double torque[3], double h);

int main(int count, char **arguments) {
    const char *recipe = count == 2 ? arguments[1] : "";
    const double I[3] = {1.0, 0.6, 0.8}, torque[3] = {0.3, -0.2, 0.1}, h = 1.0 / 60;
    double q[4] = {1, 0, 0, 0}, omega[3] = {-0.9, 1.8, 0.4}, L[3] = {I[0] * omega[0], I[1] * omega[1], I[2] * omega[2]};
    puts("t,qw,qx,qy,qz");
    for (int step = 0; step <= 300; step++) {
        printf("%.17g,%.17g,%.17g,%.17g,%.17g\n", step * h, q[0], q[1], q[2], q[3]);
        if (strcmp(recipe, "plain") == 0) {
            plain_step(q, L, I, torque, h);
        } else if (strcmp(recipe, "split2") == 0) {
            split2_step(q, L, I, torque, h);
        } else if (strcmp(recipe, "gyro-midpoint") != 0) {
            fputs("name a recipe: plain, split2 or gyro-midpoint\n", stderr);
            return 2;
        } else if (!gyro_midpoint_step(q, omega, I, torque, h)) {
            fputs("the solve did not settle\n", stderr);
            return 1;
        }
    }
    return 0;
}
