/* exported STARTERS */
// A working step for each kind of scenario, to start from.

/** @type {Record<string, string>} */
const STARTERS = {
  solid: `// s has q = [w, x, y, z], and L, p and v in the world.
// Return \`omega\` in place of L to step the body's Ω.
function step(s, h) {
  const { force, torque } = loads(s);
  const L = add(s.L, scale(torque, h));
  const v = add(s.v, scale(force, h * body.inverseMass));
  const inBody = rotate(conj(s.q), L);
  const omega = times(body.inverseInertia, inBody);
  const rate = scale(mul(s.q, [0, ...omega]), 0.5);
  const q = normalise(add(s.q, scale(rate, h)));
  return { q, L, v, p: add(s.p, scale(v, h)) };
}
`,
  planar: `// s has the angle, the spin, and p and v as [x, y].
function step(s, h) {
  const { force, torque } = loads(s);
  const spin = s.spin + h * torque * body.inverseInertia;
  const v = add(s.v, scale(force, h * body.inverseMass));
  const angle = s.angle + h * spin;
  return { angle, spin, v, p: add(s.p, scale(v, h)) };
}
`,
  rates: `// s.gyro is the rate at the end of the step, in rad/s,
// and s.gyroBefore the one at its start.
function step(s, h) {
  const rate = scale(mul(s.q, [0, ...s.gyro]), 0.5);
  return { q: normalise(add(s.q, scale(rate, h))) };
}
`,
  increments: `// s.gyro is the angle turned in this step, in radians,
// and s.gyroBefore the one of the step before.
function step(s, h) {
  return { q: mul(s.q, exp(s.gyro)) };
}
`,
};
