/* global wasm_bindgen, step */
/* exported offerHelpers */
// Takes a user's `step` through a scenario. The user's code comes before this, so no name here is global but one.

/** @typedef {Record<string, any>} Stepped */

/** The first line calls this. A name that the user's code declares stays the user's. */
function offerHelpers() {
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => a.reduce((sum, it, i) => sum + it * b[i], 0);
  /** @type {(a: number[], k: number) => number[]} */
  const scale = (a, k) => a.map((it) => it * k);
  /** @type {(...terms: number[][]) => number[]} */
  const add = (...terms) => terms.reduce((a, b) => a.map((it, i) => it + b[i]));
  /** @type {(a: number[], b: number[]) => number[]} */
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  /** @type {(p: number[], q: number[]) => number[]} */
  const mul = ([s, ...u], [t, ...v]) => [s * t - dot(u, v), ...add(scale(v, s), scale(u, t), cross(u, v))];
  /** @type {(q: number[]) => number[]} */
  const conj = ([s, ...u]) => [s, ...scale(u, -1)];
  const norm = (/** @type {number[]} */ a) => Math.sqrt(dot(a, a));
  const helpers = {
    ...{ dot, scale, add, cross, mul, conj, norm },
    normalise: (/** @type {number[]} */ a) => scale(a, 1 / norm(a)),
    /** @type {(q: number[], v: number[]) => number[]} */
    rotate: (q, v) => mul(mul(q, [0, ...v]), conj(q)).slice(1),
    /** @type {(matrix: number[][], v: number[]) => number[]} */
    times: (matrix, v) => matrix.map((row) => dot(row, v)),
    /** @type {(rotation: number[]) => number[]} */
    exp: (rotation) => [Math.cos(norm(rotation) / 2), ...scale(rotation, Math.sin(norm(rotation) / 2) / norm(rotation) || 0.5)],
  };
  Object.entries(helpers).forEach(([name, helper]) => (/** @type {Stepped} */ (self)[name] ??= helper));
  return helpers;
}

onmessage = ({ data }) => {
  const { add, scale, conj, rotate, times, normalise } = offerHelpers();
  wasm_bindgen.initSync({ module: data.module });
  /** @type {(request: object, row?: number[]) => any} */
  const ask = (request, row = []) => {
    const packet = wasm_bindgen.answer(JSON.stringify(request), new Uint8Array(Float64Array.from(row).buffer));
    return JSON.parse(new TextDecoder().decode(packet.subarray(4)));
  };
  const setup = ask({ do: "setup", scenario: data.scenario });
  if (setup.error) return postMessage(setup);
  if (typeof step !== "function") throw new Error("there is no `function step(s, h)`");
  const { kind, body, gyro, edges, hasLoads } = setup;
  const isPlanar = kind === "planar";

  /** @type {(state: Stepped, name: string, count: number) => number[]} */
  const numbers = (state, name, count) => {
    const value = count === 1 ? [state[name]] : state[name];
    if (value?.length === count && [...value].every((it) => typeof it === "number")) return [...value];
    throw new Error(`\`${name}\` must be ${count === 1 ? "a number" : `an array of ${count} numbers`}, and at ${state.t} s it is not`);
  };
  /** @type {(state: Stepped, usesOmega: boolean) => number[]} */
  const rowOf = (state, usesOmega) => {
    const [half] = isPlanar ? scale(numbers(state, "angle", 1), 0.5) : [];
    const q = isPlanar ? [Math.cos(half), 0, 0, Math.sin(half)] : numbers(state, "q", 4);
    if (gyro) return [state.t, ...q, ...Array(10).fill(0)];
    const angular = isPlanar ? [0, 0, ...numbers(state, "spin", 1)] : numbers(state, usesOmega ? "omega" : "L", 3);
    const linear = ["p", "v"].flatMap((name) => (isPlanar ? [...numbers(state, name, 2), 0] : numbers(state, name, 3)));
    return [state.t, ...q, ...angular, Number(isPlanar || usesOmega), ...linear];
  };
  /** Whether a state's angular velocity is in `omega`, and not in `L`. @type {(state: Stepped, before: Stepped) => boolean} */
  const hasOmega = (state, before) => !state.L || (String(state.L) === String(before.L) && Boolean(state.omega) && String(state.omega) !== String(before.omega));
  /** Gives a solid's state both `L` and `omega`. @type {(state: Stepped, usesOmega: boolean) => Stepped} */
  const whole = (state, usesOmega) => {
    if (kind !== "solid") return state;
    const q = normalise(state.q);
    return { ...state, ...(usesOmega ? { L: rotate(q, times(body.inertia, state.omega)) } : { omega: times(body.inverseInertia, rotate(conj(q), state.L)) }) };
  };

  const { q, L, p, v } = setup.start;
  const flat = { angle: 2 * Math.atan2(q[3], q[0]), spin: L[2] * body.inverseInertia[2][2], p: p.slice(0, 2), v: v.slice(0, 2) };
  let state = whole({ t: 0, ...(gyro ? { q } : isPlanar ? flat : { q, L, p, v }) }, false);
  /** @type {(given: Stepped, since: number | null) => {force: any, torque: any}} */
  const loads = (given, since) => {
    const row = () => rowOf({ ...state, ...given }, "omega" in given && hasOmega(given, state));
    const { force, torque } = hasLoads ? ask({ do: "loads", since }, row()) : { force: [0, 0, 0], torque: [0, 0, 0] };
    return isPlanar ? { force: force.slice(0, 2), torque: torque[2] } : { force, torque };
  };
  const offered = /** @type {Stepped} */ (self);
  offered.loads ??= (/** @type {Stepped} */ given) => loads(given, state.t);
  offered.body ??= isPlanar ? { ...body, inertia: body.inertia[2][2], inverseInertia: body.inverseInertia[2][2] } : body;

  const takeImpulses = () => {
    if (!edges.includes(state.t)) return;
    const { force, torque } = loads(state, null);
    const kicked = isPlanar ? { spin: state.spin + torque * body.inverseInertia[2][2] } : { L: add(state.L, torque) };
    state = whole({ ...state, ...kicked, v: add(state.v, scale(force, body.inverseMass)) }, false);
  };
  const stepTo = (/** @type {number} */ t) => {
    const given = structuredClone(state);
    const next = step(given, t - state.t) ?? given;
    const usesOmega = "omega" in next && hasOmega(next, state);
    rowOf({ ...state, ...next }, usesOmega);
    state = whole({ ...state, ...next, t }, usesOmega);
  };
  const rows = [rowOf(state, false)];
  for (let k = 1; k < setup.times.length && rows[k - 1].every(Number.isFinite); k++) {
    if (gyro) Object.assign(state, { gyro: gyro[k], gyroBefore: gyro[k - 1] });
    // A step is split where a load switches, as every method's is.
    for (const t of [...edges.filter((/** @type {number} */ edge) => edge > state.t && edge < setup.times[k]), setup.times[k]]) {
      takeImpulses();
      stepTo(t);
    }
    rows.push(rowOf(state, false));
  }
  postMessage({ rows: new Uint8Array(Float64Array.from(rows.flat()).buffer) });
};
