/* global POSE, drawPanel, drawCurves, written */
// The controls, and the clock that keeps the panels in step.

/** @typedef {{props: Prop[], frames: string, last: (number | null)[], stop: string | null}} Track */
/** @typedef {{step: string, cautions: string[], shares: string, truth: string, tracks: Track[]}} Run */
/**
 * @typedef {Stage & {eye: Vector, duration: number, energyUnit: string, firstRun: number, runs: Run[],
 *   methods: {name: string, colour: string, dashes: number[]}[]}} Film
 */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const HELP =
  "The dashed ghost is the true motion. Drag, or press W A S D, to orbit. Space plays, ← → scrub, + − set the speed.";

/**
 * Adds an element. Text goes in as text, never as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {Element} parent
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @returns {HTMLElementTagNameMap[K]}
 */
function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * Cuts base64 of little-endian floats into frames of `size` numbers.
 * @param {string} text
 * @param {number} size
 */
function unpack(text, size) {
  const numbers = new Float32Array(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  return Array.from({ length: numbers.length / size }, (_, i) => numbers.subarray(i * size, (i + 1) * size));
}

class Player {
  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {Film} */
    this.film = JSON.parse(root.textContent ?? "");
    const { eye, methods, runs, firstRun, duration } = this.film;
    this.root = root;
    this.orbit = { azimuth: Math.atan2(eye[1], eye[0]), elevation: Math.asin(eye[2]) };
    /** How much of the run has been played, from 0 to 1. */
    this.share = 0;
    this.request = 0;
    /** Seconds of motion to a second of watching at speed 1, so that any run can be watched. */
    this.pace = duration > 200 ? duration / 60 : duration < 0.2 ? duration / 4 : 1;
    this.run = this.load(firstRun);

    root.tabIndex = 0;
    this.grid = add(root, "div", { className: "panels" });
    this.panels = methods.map(({ name, colour }) => {
      const panel = add(this.grid, "div", { className: "panel" });
      panel.style.borderTopColor = colour;
      const heading = add(panel, "div", { className: "name" });
      name.split(/(?<=[+=])/).forEach((part) => add(heading, "span", { textContent: part }));
      const canvas = add(panel, "canvas", { role: "img", ariaLabel: `The body under ${name}` });
      return { panel, canvas, readout: add(panel, "div", { className: "readout" }) };
    });
    const plots = add(root, "div", { className: "curves" });
    this.plots = [add(plots, "canvas"), add(plots, "canvas")];

    const controls = add(root, "div", { className: "controls" });
    this.button = add(controls, "button", { className: "play", textContent: "Play", onclick: () => this.toggle() });
    this.scrub = add(controls, "input", { type: "range", className: "scrub", max: "1000", ariaLabel: "Time" });
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber / 1000);
    this.clock = add(controls, "span", { className: "clock" });
    /** @type {(name: string, options: string[], chosen: number) => HTMLSelectElement} */
    const menu = (name, options, chosen) => {
      const select = add(add(controls, "label", { textContent: `${name} ` }), "select", { className: name });
      options.forEach((text, index) => add(select, "option", { textContent: text, selected: index === chosen }));
      return select;
    };
    this.speed = menu("speed", SPEEDS.map((speed) => `${Number((speed * this.pace).toPrecision(3))}×`), SPEEDS.indexOf(1));
    const step = menu("step", runs.map((run) => run.step), firstRun);
    step.onchange = () => {
      this.run = this.load(step.selectedIndex);
      this.draw();
    };
    const toggles = add(root, "div", { className: "toggles" });
    methods.forEach(({ name, colour }, index) => {
      const label = add(toggles, "label");
      const box = add(label, "input", { type: "checkbox", checked: true });
      box.style.accentColor = colour;
      box.onchange = () => {
        this.panels[index].panel.hidden = !box.checked;
        this.draw();
      };
      label.append(name);
    });
    this.caution = add(root, "div", { className: "warning" });
    add(root, "div", { className: "help", textContent: this.film.planar ? HELP.replace(/Drag.*orbit\. /, "") : HELP });
    this.listen();
  }

  /** @param {number} index */
  load(index) {
    const run = this.film.runs[index];
    const tracks = run.tracks.map((track) => ({ ...track, frames: unpack(track.frames, POSE + 6 * track.props.length) }));
    const shares = Float32Array.from(unpack(run.shares, 1), (frame) => frame[0]);
    return { cautions: run.cautions, shares, truth: unpack(run.truth, POSE), tracks };
  }

  listen() {
    this.grid.onpointerdown = (event) => this.grid.setPointerCapture(event.pointerId);
    this.grid.onpointermove = (event) => {
      if (this.grid.hasPointerCapture(event.pointerId)) this.turn(-event.movementX / 120, event.movementY / 120);
    };
    const faster = (/** @type {number} */ by) => {
      this.speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.speed.selectedIndex + by));
    };
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.seek(this.share - 0.01),
      ArrowRight: () => this.seek(this.share + 0.01),
      Home: () => this.seek(0),
      End: () => this.seek(1),
      "+": () => faster(1),
      "=": () => faster(1),
      "-": () => faster(-1),
      a: () => this.turn(0.1, 0),
      d: () => this.turn(-0.1, 0),
      w: () => this.turn(0, -0.1),
      s: () => this.turn(0, 0.1),
    };
    // On a page of its own the player has the whole keyboard.
    const listener = document.querySelector("main.view") ? document.body : this.root;
    listener.addEventListener("keydown", (event) => {
      const isControl = event.target instanceof Element && event.target.matches("input, select, button");
      const isNative = isControl && (event.key === " " || (event.key.length > 1 && event.target !== this.button));
      // While presenting, the arrows belong to the slides.
      const isSlides = document.body.classList.contains("slides") && event.key.length > 1;
      if (!keys[event.key] || isNative || isSlides || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    new ResizeObserver(() => this.draw()).observe(this.root);
    // At the start every panel is alike, which is no use on paper.
    addEventListener("beforeprint", () => this.seek(this.share || 0.6));
  }

  /**
   * @param {number} across
   * @param {number} up
   */
  turn(across, up) {
    this.orbit.azimuth += across;
    this.orbit.elevation = Math.max(-1.55, Math.min(1.55, this.orbit.elevation + up));
    this.draw();
  }

  /** @param {number} share */
  seek(share) {
    this.share = Math.max(0, Math.min(1, share));
    this.draw();
  }

  toggle() {
    const wasPlaying = this.request !== 0;
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.button.textContent = wasPlaying ? "Play" : "Pause";
    if (wasPlaying) return;
    if (this.share === 1) this.share = 0;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const seconds = (Math.min(now - before, 100) / 1000) * SPEEDS[this.speed.selectedIndex] * this.pace;
      before = now;
      this.seek(this.share + seconds / this.film.duration);
      this.request = requestAnimationFrame(tick);
      if (this.share === 1 || this.root.clientWidth === 0) this.toggle();
    };
    this.request = requestAnimationFrame(tick);
  }

  draw() {
    const { film, run } = this;
    const at = Math.max(0, run.shares.findLastIndex((share) => share <= this.share));
    const isEnd = at === run.shares.length - 1;
    this.scrub.valueAsNumber = 1000 * this.share;
    this.clock.textContent = `t = ${(run.shares[at] * film.duration).toPrecision(4)} s`;
    this.caution.textContent = run.cautions.join(" ");
    const shown = this.panels.flatMap(({ panel }, index) => (panel.hidden ? [] : [index]));
    const fits = Math.max(1, Math.min(6, Math.floor((this.root.clientWidth || innerWidth) / 165)));
    this.grid.style.setProperty("--columns", String(Math.ceil(shown.length / Math.ceil(shown.length / fits)) || 1));
    if (this.root.clientWidth === 0) return;

    for (const index of shown) {
      const [{ readout }, track] = [this.panels[index], run.tracks[index]];
      const frame = track.frames[at];
      const [drift, energy] = isEnd ? track.last : [frame?.[12], frame?.[13]];
      const isKnown = typeof drift === "number" && typeof energy === "number";
      readout.textContent = isKnown ? `drift ${written(drift)} rad\nenergy ${written(energy)}` : `${track.stop}\n `;
    }
    const trail = film.follows ? run.truth.slice(0, at + 1).map((frame) => [...frame.subarray(9, 12)]) : [];
    for (const index of shown) {
      const { props, frames } = run.tracks[index];
      drawPanel(this.panels[index].canvas, film, this.orbit, { frame: frames[at] ?? null, ghost: run.truth[at], props, trail });
    }
    ["drift (rad)", `energy error (${film.energyUnit})`].forEach((title, which) => {
      const curves = shown.map((index) => {
        const { frames, stop } = run.tracks[index];
        return { ...film.methods[index], values: frames.map((frame) => frame[12 + which]), stopped: stop !== null };
      });
      drawCurves(this.plots[which], { title, isLog: which === 0, shares: run.shares, curves, cursor: run.shares[at] });
    });
  }
}

document.querySelectorAll(".player").forEach((root) => new Player(/** @type {HTMLElement} */ (root)));
