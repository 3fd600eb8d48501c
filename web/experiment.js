/* global Engine, Film, written */
/* exported Experiment */
// A scenario's text, kept running in a player while it is edited. The text is the only state.

/** @typedef {{name: string, text: string}} Source */
/**
 * @typedef {{text?: string, knobs?: Knob[] | null, error?: string,
 *   methods: string[], loads: number, kind: string}} Reading
 */

/** Edits are quick, so they never wait behind a run. */
const editor = new Engine();
/** A run that is out of date is given this many milliseconds, so that a slider shows results on its way. */
const PATIENCE = 1000;
const MOST_UNDONE = 50;

class Experiment {
  /**
   * @param {Player} player
   * @param {Source} source
   */
  constructor(player, source) {
    this.player = player;
    this.source = source;
    this.runner = new Engine();
    /** @type {Source[]} */
    this.earlier = [];
    /** Changes of one gesture, such as a slider's drag, are undone together. */
    this.gesture = "";
    /** The edits that the text does not have yet, by their paths. @type {Map<string, string>} */
    this.edits = new Map();
    /** The last text that could be read. @type {Source | null} */
    this.good = null;
    /** The run that the player shows, as `run` reports it. @type {{source: Source, title: string, notes: string | null, result: any, summary: string} | null} */
    this.run = null;
    this.loads = 0;
    this.isReading = false;
    /** When the run that is under way began. @type {number | null} */
    this.began = null;
    this.impatience = 0;
    /** Is called when the text has changed, with what it says once that is known. @type {(reading: Reading | null) => void} */
    this.onText = () => {};
    /** Is called when a run begins or ends, with its error if it had one. @type {(error?: string) => void} */
    this.onRun = () => {};
    player.onImpulse = (load, t) => this.knock(load, t);
  }

  get isBusy() {
    return this.isReading || this.began !== null;
  }

  /** @param {string} gesture empty for one that stands alone */
  remember(gesture) {
    const isNew = this.earlier.at(-1)?.text !== this.source.text;
    if (isNew && (!gesture || gesture !== this.gesture)) this.earlier = [...this.earlier.slice(1 - MOST_UNDONE), this.source];
    this.gesture = gesture;
  }

  /**
   * @param {Source} source
   * @param {string} gesture
   */
  replace(source, gesture = "") {
    if (source.text !== this.source.text) this.remember(gesture);
    this.open(source);
  }

  undo() {
    const source = this.earlier.pop();
    this.gesture = "";
    if (source) this.open(source);
  }

  /** @param {Source} source */
  open(source) {
    this.source = source;
    this.edits.clear();
    this.onText(null);
    this.read();
  }

  /**
   * @param {string[][]} edits each a path and a value, as `--set` takes them
   * @param {string} gesture
   */
  edit(edits, gesture = "") {
    this.remember(gesture);
    edits.forEach(([path, value]) => this.edits.set(path, value));
    this.read();
  }

  /**
   * @param {string} load
   * @param {number} t
   */
  knock(load, t) {
    // A late knock needs time to show.
    const longer = t > 0.8 * this.player.duration ? [["duration", written(1.5 * this.player.duration)]] : [];
    this.edit([[`loads.${this.loads++}`, load], ...longer]);
  }

  async read() {
    if (this.isReading) return;
    this.isReading = true;
    for (let source = null; source !== this.source || this.edits.size > 0; ) {
      const edits = [...this.edits];
      this.edits.clear();
      source = this.source;
      /** @type {Reading} */
      const reading = (await editor.ask({ do: "edit", scenario: source, edits })).header;
      if (source !== this.source) continue;
      this.source = source = { name: source.name, text: reading.text ?? source.text };
      if (!reading.error) {
        this.good = source;
        if (this.edits.size === 0) this.loads = reading.loads;
        this.keepUp();
      }
      this.onText(reading);
    }
    this.isReading = false;
    this.onRun();
  }

  /** Runs the last good text, as soon as the run before it has ended. */
  async keepUp() {
    if (this.began !== null) {
      clearTimeout(this.impatience);
      this.impatience = setTimeout(() => this.runner.stop(), this.began + PATIENCE - performance.now());
      return;
    }
    for (let source = null; this.good && source !== this.good; ) {
      source = this.good;
      this.began = performance.now();
      this.onRun();
      const { header, bytes } = await this.runner.ask({ do: "run", scenario: source });
      clearTimeout(this.impatience);
      this.began = null;
      if (!header.error) {
        // Another scenario starts from its beginning, on axes of its own.
        if (this.run && this.run.source.name !== source.name) Object.assign(this.player, { t: 0, floor: 0 });
        this.run = { source, ...header };
        this.player.show(new Film(bytes));
      }
      this.onRun(source === this.good ? header.error : undefined);
    }
  }
}
