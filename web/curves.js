/* global fitCanvas */
/* exported drawCurves, written */
// An error against time, with a cursor.

/** @typedef {{colour: string, dashes: number[], values: number[], stopped: boolean}} Curve */

/**
 * An error to three digits.
 * @param {number} value
 */
function written(value) {
  return value === 0 ? "0" : value.toExponential(2).replace("e+", "e");
}

/**
 * The ends of an axis, and its ticks. On a log axis they are powers of ten.
 * @param {number[]} values
 * @param {boolean} isLog
 */
function axisFor(values, isLog) {
  const least = values.reduce((a, b) => Math.min(a, b), isLog ? -1 : 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  if (isLog) {
    const step = Math.ceil((1 - Math.max(least, -17)) / 4);
    const ticks = [0, 1, 2, 3].map((i) => -i * step).filter((tick) => tick >= least - 1);
    return { low: Math.min(Math.max(least, -17), ...ticks), high: 0.7, ticks };
  }
  // A blow-up must not flatten the rest, and rounding must not fill the panel.
  const [low, high] = [Math.min(Math.max(least, -10), -1e-12), Math.max(Math.min(most, 10), 1e-12)];
  const power = 10 ** Math.floor(Math.log10((high - low) / 2));
  const step = power * ((high - low) / power > 10 ? 5 : (high - low) / power > 4 ? 2 : 1);
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
  return { low: low - 0.08 * (high - low), high: high + 0.08 * (high - low), ticks };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{title: string, isLog: boolean, shares: Float32Array, curves: Curve[], cursor: number}} plot
 */
function drawCurves(canvas, { title, isLog, shares, curves, cursor }) {
  const { pen, width, height } = fitCanvas(canvas);
  const scaled = curves.map((curve) => (isLog ? curve.values.map(Math.log10) : curve.values));
  const { low, high, ticks } = axisFor(scaled.flatMap((values) => values.slice(1)).filter(Number.isFinite), isLog);
  const [left, top, right, bottom] = [62, 22, width - 8, height - 6];
  const x = (/** @type {number} */ share) => left + share * (right - left);
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  /** @type {(points: number[][], colour: string, thickness: number) => void} */
  const line = (points, colour, thickness) => {
    pen.beginPath();
    points.forEach(([px, py]) => pen.lineTo(px, py));
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness });
    pen.stroke();
  };

  Object.assign(pen, { font: "15px sans-serif", fillStyle: "#333", textBaseline: "middle" });
  const hasZeros = isLog && curves.some((curve) => curve.values.includes(0, 1));
  pen.fillText(hasZeros ? `${title}; exact zeros lie on the floor` : title, left, 10);
  pen.textAlign = "right";
  for (const tick of ticks) {
    line([[left, y(tick)], [right, y(tick)]], "#ddd", 1);
    const plain = Math.abs(tick) >= 1e-3 || tick === 0 ? String(Number(tick.toPrecision(2))) : tick.toExponential(0);
    pen.fillText(isLog && tick !== 0 ? `1e${tick}` : isLog ? "1" : plain, left - 6, Math.min(y(tick), height - 8));
  }
  pen.strokeStyle = "#888";
  pen.strokeRect(left, top, right - left, bottom - top);
  line([[x(cursor), top], [x(cursor), bottom]], "#000", 1.5);
  pen.beginPath();
  pen.rect(left - 8, top, right - left + 16, bottom - top + 1);
  pen.clip();
  curves.forEach((curve, index) => {
    const points = scaled[index].map((value, i) => [x(shares[i]), Math.max(-1e4, Math.min(y(value), isLog ? bottom : 1e4))]);
    pen.setLineDash(curve.dashes.map((length) => length / 2));
    line(points, curve.colour, 2.25);
    pen.setLineDash([]);
    if (curve.stopped) {
      const end = x(shares[Math.min(points.length, shares.length - 1)]);
      [-6, 6].forEach((lean) => line([[end - lean, top + 3], [end + lean, top + 15]], curve.colour, 3));
    }
  });
}
