/* exported POSE, drawPanel, fitCanvas */
// One panel: a method's body beside the ghost of the true motion.

/** The numbers in a frame before its props: a matrix by columns, a position and two errors. */
const POSE = 14;

/** @typedef {number[]} Vector */
/** @typedef {{kind: string, colour: string, label: string}} Prop */
/**
 * @typedef {object} Stage
 * @property {[number, Vector[]][]} faces
 * @property {number[][]} faceColours
 * @property {boolean} planar
 * @property {number} radius
 * @property {boolean} follows
 * @property {number | null} ground
 * @property {number | null} spoke
 */

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector, k?: number) => Vector} */
const plus = (a, b, k = 1) => a.map((x, i) => x + k * b[i]);
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(frame: Float32Array, at: number) => Vector} */
const vectorAt = (frame, at) => [frame[at], frame[at + 1], frame[at + 2]];

/**
 * Clears a canvas, and matches its pixels to its size on the page.
 * @param {HTMLCanvasElement} canvas
 */
function fitCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  return { pen, width, height };
}

/**
 * The faces that look toward the eye, far ones first.
 * @param {Stage} stage
 * @param {Float32Array} frame
 * @param {Vector} eye
 */
function visibleFaces(stage, frame, eye) {
  /** @type {(corner: Vector) => Vector} */
  const place = (corner) => corner.reduce((sum, x, axis) => plus(sum, vectorAt(frame, 3 * axis), x), vectorAt(frame, 9));
  const faces = stage.faces.map(([mark, local]) => {
    const corners = local.map(place);
    const spokes = corners.map((corner) => plus(corner, corners[0], -1));
    const normal = spokes.slice(1).reduce((sum, spoke, i) => plus(sum, cross(spokes[i], spoke)), [0, 0, 0]);
    const depth = corners.reduce((sum, corner) => sum + dot(corner, eye), 0) / corners.length;
    return { mark, corners, depth, facing: dot(normal, eye) / Math.hypot(...normal) };
  });
  return faces.filter((face) => face.facing > 0).sort((a, b) => a.depth - b.depth);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Stage} stage
 * @param {{azimuth: number, elevation: number}} orbit
 * @param {{frame: Float32Array | null, ghost: Float32Array, props: Prop[], trail: Vector[]}} scene
 */
function drawPanel(canvas, stage, { azimuth, elevation }, { frame, ghost, props, trail }) {
  const { pen, width, height } = fitCanvas(canvas);
  const right = stage.planar ? [1, 0, 0] : [-Math.sin(azimuth), Math.cos(azimuth), 0];
  const level = Math.cos(elevation);
  const eye = stage.planar ? [0, 0, 1] : [level * Math.cos(azimuth), level * Math.sin(azimuth), Math.sin(elevation)];
  const up = cross(eye, right);
  const centre = stage.follows ? vectorAt(frame ?? ghost, 9) : [0, 0, 0];
  const scale = Math.min(width, height) / 2 / stage.radius;
  /** @type {(point: Vector) => [number, number]} */
  const project = (point) => {
    const offset = plus(point, centre, -1);
    return [width / 2 + scale * dot(offset, right), height / 2 - scale * dot(offset, up)];
  };
  /** @type {(points: Vector[], colour: string, thickness: number, fill?: string) => void} */
  const line = (points, colour, thickness, fill) => {
    pen.beginPath();
    points.forEach((point) => pen.lineTo(...project(point)));
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness, fillStyle: fill ?? colour });
    if (fill) {
      pen.closePath();
      pen.fill();
    }
    pen.stroke();
  };

  if (stage.ground !== null) drawGround(stage, stage.ground, centre, line);
  line(trail, "#bbb", 1.5);
  const strokes = frame ? propStrokes(frame, props, eye, right) : [];
  const middle = frame ? dot(vectorAt(frame, 9), eye) : 0;
  // A force often starts inside the body, and must still show.
  const isBehind = (/** @type {Prop & {points: Vector[]}} */ { kind, points }) =>
    kind !== "force" && dot(points[points.length - 1], eye) < middle - 1e-4;
  strokes.filter(isBehind).forEach((it) => line(it.points, it.colour, 2.5));
  for (const face of frame ? visibleFaces(stage, frame, eye) : []) {
    const shade = `rgb(${stage.faceColours[face.mark].map((value) => value * (0.72 + 0.28 * face.facing))})`;
    line(face.corners, stage.faces.length > 12 ? shade : "#333", 1, shade);
  }
  const outline = stage.faces.length > 12 ? "#00000018" : "#000a";
  pen.setLineDash(stage.faces.length > 12 ? [] : [5, 4]);
  visibleFaces(stage, ghost, eye).forEach((face) => line(face.corners, outline, 1.25, "#0000000a"));
  /** @type {(pose: Float32Array, length: number) => Vector[]} */
  const spoke = (pose, length) => [vectorAt(pose, 9), plus(vectorAt(pose, 9), vectorAt(pose, 0), length)];
  pen.setLineDash([5, 4]);
  if (stage.spoke) line(spoke(ghost, stage.spoke), "#000a", 2);
  pen.setLineDash([]);
  if (stage.spoke && frame) line(spoke(frame, stage.spoke), "#123", 3);
  strokes.filter((it) => !isBehind(it)).forEach((it) => line(it.points, it.colour, 2.5));
  Object.assign(pen, { font: "bold 16px sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const { label, colour, labelAt } of strokes) {
    pen.fillStyle = colour;
    if (labelAt) pen.fillText(label, ...project(labelAt));
  }
}

/**
 * @param {Stage} stage
 * @param {number} level
 * @param {Vector} centre
 * @param {(points: Vector[], colour: string, thickness: number) => void} line
 */
function drawGround(stage, level, centre, line) {
  const [x, y, far] = [Math.round(centre[0]), Math.round(centre[1]), Math.min(20, Math.ceil(stage.radius) + (stage.planar ? 6 : 0))];
  for (let i = -far; i <= far; i += 0.5) {
    if (stage.planar) {
      line([[x + i + 0.5, level, 0], [x + i, level, 0], [x + i - 0.2, level - 0.2, 0]], "#8a7a5c", 2);
    } else {
      line([[x + i, y - far, level], [x + i, y + far, level]], "#d8cfbd", 1);
      line([[x - far, y + i, level], [x + far, y + i, level]], "#d8cfbd", 1);
    }
  }
}

/**
 * A frame's arrows, springs and gimbal rings, as lines in space.
 * @param {Float32Array} frame
 * @param {Prop[]} props
 * @param {Vector} eye
 * @param {Vector} right
 * @returns {(Prop & {points: Vector[], labelAt?: Vector})[]}
 */
function propStrokes(frame, props, eye, right) {
  const position = vectorAt(frame, 9);
  return props.flatMap((prop, index) => {
    const [a, b] = [vectorAt(frame, POSE + 6 * index), vectorAt(frame, POSE + 6 * index + 3)];
    if (prop.kind === "ring") {
      const at = (/** @type {number} */ i) => plus(plus(position, a, Math.cos((i * Math.PI) / 24)), b, Math.sin((i * Math.PI) / 24));
      return Array.from({ length: 48 }, (_, i) => ({ ...prop, points: [at(i), at(i + 1)] }));
    }
    const [from, to, along] = [plus(position, a), plus(position, b), plus(b, a, -1)];
    const length = Math.hypot(...along);
    if (length === 0) return [];
    if (prop.kind === "stem") return [{ ...prop, points: [from, to] }];
    const across = cross(along, eye);
    const side = Math.hypot(...across) > 1e-6 ? across.map((x) => x / Math.hypot(...across)) : right;
    if (prop.kind === "spring") {
      const coil = (/** @type {number} */ i) => plus(plus(from, along, i / 16), side, i < 2 || i > 14 ? 0 : 0.08 * (-1) ** i);
      return [{ ...prop, points: Array.from({ length: 17 }, (_, i) => coil(i)) }];
    }
    const neck = plus(to, along, -0.14 / length);
    const points = [from, to, plus(neck, side, 0.06), plus(neck, side, -0.06), to];
    return [{ ...prop, points, labelAt: plus(to, side, prop.kind === "momentum" ? 0.2 : -0.28) }];
  });
}
