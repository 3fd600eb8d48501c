/* global Experiment, Grader, Memory, Player, STARTERS, Saver, Sliders, add, dataIn, knock, linked, one, painterReady */
/* exported lab */
// The lab's controls, around one experiment.

/** @typedef {Record<string, string[]>} Groups */
/** @type {{opening: Source, scenarios: (Source & {title: string})[], methods: Groups, rules: Groups, harness: string}} */
const LAB = dataIn(document, "lab-data");
/** A run that takes longer than this, in milliseconds, says so and offers to stop. */
const SLOW = 400;
const MOST_SCENARIO_BYTES = 1e6;

class Lab {
  constructor() {
    this.memory = new Memory(LAB.opening);
    const kept = this.memory.recall();
    this.player = new Player(one("player", HTMLElement), false);
    this.experiment = new Experiment(this.player, kept?.source ?? LAB.opening);
    this.experiment.earlier = kept?.earlier ?? [];
    /** The user's step for each kind of scenario. */
    this.codes = kept?.codes ?? {};
    this.kind = "";
    /** What Reset goes back to, by name. */
    this.originals = new Map([...LAB.scenarios, LAB.opening].map(({ name, text }) => [name, { name, text }]));
    this.sliders = new Sliders(one("sliders", HTMLElement), this.experiment);
    this.grader = new Grader(this.experiment, LAB.harness);
    this.saver = new Saver(this.experiment, this.grader);
    this.text = one("text", HTMLTextAreaElement);
    this.code = one("code", HTMLTextAreaElement);
    this.choice = one("scenario", HTMLSelectElement);
    /** The last file that was graded. @type {File | null} */
    this.file = null;
    this.slowness = 0;

    LAB.scenarios.forEach(({ name, title }) => add(this.choice, "option", { value: name, textContent: `${name}: ${title}` }));
    this.ownChoice = add(this.choice, "option");
    this.experiment.onText = (reading) => this.showText(reading);
    this.experiment.onRun = (error) => this.showRun(error);
    this.listen();
    this.experiment.open(this.experiment.source);
    this.followLink();
  }

  listen() {
    const { experiment, text, code, choice } = this;
    const flags = one("flags", HTMLInputElement);
    const restore = (/** @type {string} */ name) => experiment.replace(this.originals.get(name) ?? LAB.opening);
    /** @type {Record<string, () => void>} */
    const buttons = {
      undo: () => experiment.undo(),
      reset: () => restore(experiment.source.name),
      knock: () => knock(this.player),
      stop: () => experiment.runner.stop(),
      "run-step": () => this.grader.gradeStep(code.value),
      "reset-step": () => {
        // As typing, so that the browser can undo it.
        code.select();
        code.focus();
        document.execCommand("insertText", false, STARTERS[this.kind]);
      },
      "choose-file": () => one("file", HTMLInputElement).click(),
    };
    Object.entries(buttons).forEach(([id, action]) => (one(id, HTMLButtonElement).onclick = action));
    document.querySelectorAll("nav button").forEach((tab) => tab.addEventListener("click", () => this.showTab(tab.id)));
    choice.onchange = () => restore(choice.value);
    // Text that is pasted over all of a scenario is another one.
    let isNew = false;
    text.onbeforeinput = ({ inputType }) => {
      const rest = text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd);
      isNew = inputType === "insertFromPaste" && rest.trim() === "";
    };
    text.oninput = () => {
      const source = { name: isNew ? "pasted" : experiment.source.name, text: text.value };
      if (isNew) this.originals.set(source.name, source);
      experiment.replace(source, isNew ? "" : "typing");
    };
    code.oninput = () => {
      this.codes[this.kind] = code.value;
      this.keep();
    };
    code.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.grader.gradeStep(code.value);
    };
    flags.onchange = () => this.file && this.grader.gradeFile(this.file, flags.value);
    const picker = one("file", HTMLInputElement);
    picker.onchange = () => {
      this.take(picker.files?.[0]);
      picker.value = "";
    };
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.take(event.dataTransfer.files[0]);
    });
    addEventListener("hashchange", () => this.followLink());
  }

  /** @param {string} id */
  showTab(id) {
    document.querySelectorAll("nav button").forEach((tab) => {
      tab.ariaPressed = String(tab.id === id);
      one(tab.id.replace("show-", ""), HTMLElement).hidden = tab.id !== id;
    });
  }

  /** @param {string} text */
  notify(text) {
    one("notice", HTMLElement).textContent = text;
  }

  /** @param {File | undefined} file a scenario to open, or else a trajectory to grade */
  async take(file) {
    if (!file) return;
    if (!/\.ron$/i.test(file.name)) {
      this.showTab("show-own");
      await this.grader.gradeFile((this.file = file), one("flags", HTMLInputElement).value);
    } else if (file.size > MOST_SCENARIO_BYTES) {
      this.notify(`${file.name} is larger than the limit of ${MOST_SCENARIO_BYTES / 1e6} MB for a scenario.`);
    } else {
      this.showTab("show-explore");
      this.begin({ name: file.name.slice(0, -4), text: await file.text() });
    }
  }

  /** @param {Source} source */
  begin({ name, text }) {
    if (!this.originals.has(name)) this.originals.set(name, { name, text });
    this.experiment.replace({ name, text });
  }

  /** The address is cleared afterwards, so that a reload keeps the edits that follow. */
  followLink() {
    if (location.hash.length < 2) return;
    const source = linked(LAB.scenarios);
    if (source) this.begin(source);
    this.notify(source ? "" : "The link is broken, perhaps cut short, so the scenario is unchanged. Ask for the whole link.");
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  keep() {
    const { source, earlier } = this.experiment;
    if (!this.memory.keep({ source, earlier, codes: this.codes })) this.notify("This browser cannot store your edits, so save them before a reload.");
  }

  /** @param {Reading | null} reading */
  showText(reading) {
    const { source, earlier } = this.experiment;
    if (this.text.value !== source.text.replace(/\r\n?/g, "\n")) this.text.value = source.text;
    const isBuiltIn = LAB.scenarios.some((it) => it.name === source.name);
    Object.assign(this.ownChoice, { value: isBuiltIn ? "" : source.name, textContent: source.name, hidden: isBuiltIn });
    this.choice.value = source.name;
    one("undo", HTMLButtonElement).disabled = earlier.length === 0;
    this.saver.clear();
    this.grader.noteAge();
    this.keep();
    if (!reading) return;
    one("problem", HTMLElement).textContent = reading.error ?? "";
    this.text.ariaInvalid = String(Boolean(reading.error));
    this.sliders.root.inert = !reading.knobs;
    if (reading.knobs) this.sliders.show(reading.knobs);
    if (reading.error) return;
    this.showMethods(reading);
    if (reading.kind !== this.kind) this.code.value = this.codes[reading.kind] ?? STARTERS[reading.kind];
    this.kind = reading.kind;
  }

  /** @param {Reading} reading */
  showMethods({ methods, kind }) {
    const [list, adder] = [one("methods", HTMLElement), one("add-method", HTMLSelectElement)];
    if (list.dataset.shown === String([kind, methods])) return;
    list.dataset.shown = String([kind, methods]);
    const choose = (/** @type {string[]} */ names) => this.experiment.edit([["methods", `[${names.map((it) => JSON.stringify(it)).join(", ")}]`]]);
    if (list.contains(document.activeElement)) adder.focus();
    list.replaceChildren();
    for (const name of methods) {
      const chip = add(list, "button", { textContent: `${name} ×`, ariaLabel: `Remove ${name}`, disabled: methods.length === 1 });
      chip.onclick = () => choose(methods.filter((other) => other !== name));
    }
    adder.replaceChildren(adder.options[0]);
    for (const [label, names] of Object.entries(["solid", "planar"].includes(kind) ? LAB.methods : LAB.rules)) {
      const group = add(adder, "optgroup", { label });
      names.filter((name) => !methods.includes(name)).forEach((name) => add(group, "option", { textContent: name }));
    }
    one("add", HTMLButtonElement).onclick = () => adder.selectedIndex > 0 && choose([...methods, adder.value]);
  }

  /** @param {string | undefined} error */
  showRun(error) {
    const { isBusy, began, run, source } = this.experiment;
    const progress = one("progress", HTMLElement);
    document.body.ariaBusy = String(isBusy);
    clearTimeout(this.slowness);
    if (began === null) progress.hidden = true;
    else this.slowness = setTimeout(() => (progress.hidden = false), began + SLOW - performance.now());
    if (error) one("problem", HTMLElement).textContent = error;
    one("outdated", HTMLElement).hidden = !run || isBusy || run.source.text === source.text;
    if (!run) return;
    one("title", HTMLElement).textContent = run.title;
    document.title = `${run.title} · polhode lab`;
    one("lead", HTMLElement).textContent = run.notes;
    one("summary", HTMLElement).textContent = run.summary;
    one("knock", HTMLButtonElement).disabled = !this.player.canBeTouched;
  }
}

const lab = painterReady.then(() => new Lab());
