/* global Engine, Film, add, engineModule, engineSource, one */
/* exported Grader */
// A user's step or file, beside the true motion and with the verdict of `grade`.

const STEP_SECONDS = 5;
const MOST_FILE_BYTES = 100e6;

class Grader {
  /**
   * @param {Experiment} experiment
   * @param {string} harness the script that calls a user's step
   */
  constructor(experiment, harness) {
    this.experiment = experiment;
    this.harness = harness;
    this.engine = new Engine();
    this.report = one("verdict", HTMLElement);
    this.stopper = one("stop-grading", HTMLButtonElement);
    this.stopper.onclick = () => this.stop();
    /** Ends the user's code, if it is running. */
    this.endStep = () => {};
    /** The grade that shows. @type {{source: Source, result: any, csv: string | null} | null} */
    this.grade = null;
    this.attempts = 0;
  }

  stop() {
    this.endStep();
    this.engine.stop();
  }

  /**
   * The rows of a user's step, or its error.
   * @param {string} code
   * @param {Source} scenario
   * @returns {Promise<{rows?: Uint8Array, error?: string}>}
   */
  async rowsOf(code, scenario) {
    const module = await engineModule;
    // The code starts on the first line, so that an error's line is its own.
    const script = [`"use strict";offerHelpers();${code}\n;`, engineSource.bindings, this.harness];
    const address = URL.createObjectURL(new Blob(script, { type: "text/javascript" }));
    const worker = new Worker(address);
    return new Promise((resolve) => {
      const end = (/** @type {{rows?: Uint8Array, error?: string}} */ outcome) => {
        clearTimeout(limit);
        worker.terminate();
        URL.revokeObjectURL(address);
        resolve(outcome);
      };
      const tooLong = `Your step was stopped after ${STEP_SECONDS} s. Look for a loop that never ends, or take fewer steps.`;
      const limit = setTimeout(() => end({ error: tooLong }), 1000 * STEP_SECONDS);
      this.endStep = () => end({ error: "Stopped." });
      worker.onmessage = ({ data }) => (data?.rows instanceof Uint8Array || data?.error) && end(data);
      worker.onerror = (event) => {
        event.preventDefault();
        const place = event.lineno <= code.split("\n").length ? `Line ${event.lineno}` : "Your step";
        end({ error: `${place}: ${event.message.replace(/^Uncaught (Error: )?/, "")}` });
      };
      worker.postMessage({ module, scenario });
    });
  }

  /** @param {string} code */
  gradeStep(code) {
    return this.attempt(null, "", (scenario) => this.rowsOf(code, scenario));
  }

  /**
   * @param {File} file
   * @param {string} flags
   */
  gradeFile(file, flags) {
    return this.attempt(file.name, flags, async () => {
      if (file.size > MOST_FILE_BYTES) return { error: `${file.name} is larger than the lab's limit of ${MOST_FILE_BYTES / 1e6} MB. Use \`polhode grade\`.` };
      const unreadable = { error: `${file.name} cannot be read. If it has changed, choose it again.` };
      return file.arrayBuffer().then((bytes) => ({ rows: new Uint8Array(bytes) }), () => unreadable);
    });
  }

  /**
   * @param {string | null} file
   * @param {string} flags
   * @param {(scenario: Source) => Promise<{rows?: Uint8Array, error?: string}>} gather
   */
  async attempt(file, flags, gather) {
    this.stop();
    const [attempt, scenario] = [++this.attempts, this.experiment.source];
    this.grade = null;
    this.stopper.hidden = false;
    this.report.className = "";
    this.report.textContent = "Running…";
    const { rows, error } = await gather(scenario);
    if (attempt !== this.attempts) return;
    const { header, bytes } = rows ? await this.engine.ask({ do: "grade", scenario, file, flags }, rows) : { header: { error }, bytes: null };
    if (attempt !== this.attempts) return;
    this.stopper.hidden = true;
    this.report.replaceChildren();
    if (header.error || !bytes) {
      add(this.report, "pre", { className: "problem", textContent: header.error });
      return;
    }
    this.grade = { source: scenario, result: header.result, csv: header.csv };
    this.report.className = header.result.verdict;
    header.sentences.forEach((/** @type {string} */ text) => add(this.report, "p", { textContent: text }));
    if (file === null) add(this.report, "p", { className: "help", textContent: "“The file” means the trajectory that your step made. To download it, choose Save and then CSV." });
    const details = add(this.report, "details");
    add(details, "summary", { textContent: "The whole report" });
    add(details, "pre", { textContent: header.summary });
    if (scenario.text === this.experiment.source.text) this.experiment.player.show(new Film(bytes));
    this.noteAge();
    this.report.scrollIntoView({ block: "nearest" });
  }

  /** Marks a verdict that is not of the scenario's present text. */
  noteAge() {
    one("stale", HTMLElement).hidden = !this.grade || this.grade.source.text === this.experiment.source.text;
  }
}
