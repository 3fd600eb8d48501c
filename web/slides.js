/* global add, isPointedAt, one, painterReady */
// Notes by default. While presenting, one section fills the screen and the address holds its number.

const slides = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))];
const jump = one("jump", HTMLSelectElement);
/** The numbers of the chapters' first slides. */
const openings = slides.flatMap((slide, index) => (slide.id ? [index] : []));
const isPresenting = () => document.body.classList.contains("slides");
let current = 0;

/** Makes each formula that is too wide for the notes smaller. Past the smallest size it scrolls. */
function fitFormulas() {
  const formulas = [.../** @type {NodeListOf<MathMLElement>} */ (document.querySelectorAll("math[display=block]"))];
  formulas.forEach((formula) => (formula.style.fontSize = ""));
  if (isPresenting()) return;
  const shares = formulas.map((formula) => {
    const parts = [...formula.children].map((part) => part.getBoundingClientRect());
    const width = Math.max(...parts.map((part) => part.right)) - Math.min(...parts.map((part) => part.left));
    return (formula.parentElement?.clientWidth ?? width) / width;
  });
  formulas.forEach((formula, index) => shares[index] < 1 && (formula.style.fontSize = `${Math.max(0.55, 1.12 * shares[index])}em`));
}

/** Makes the text smaller until the slide fits, so that an edited chapter is never cut off. */
function fitSlide() {
  fitFormulas();
  const slide = slides[current];
  for (let fit = 1; fit > 0.5; fit -= 0.05) {
    slide.style.setProperty("--fit", String(fit));
    if (slide.scrollHeight <= slide.clientHeight + 1 && slide.scrollWidth <= slide.clientWidth + 1) break;
  }
}

/** @param {number} index */
function present(index) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  document.body.classList.add("slides");
  slides.forEach((slide, i) => slide.classList.toggle("current", i === current));
  one("counter", HTMLElement).textContent = `${current + 1} / ${slides.length}`;
  jump.selectedIndex = openings.findLastIndex((opening) => opening <= current);
  history.replaceState(null, "", `#slide-${current + 1}`);
  fitSlide();
  // The keys go to the slide's player, and never stay with a control of the slide before.
  slides[current].tabIndex = -1;
  /** @type {HTMLElement} */ (slides[current].querySelector(".player") ?? slides[current]).focus();
}

function showNotes() {
  document.body.classList.remove("slides");
  history.replaceState(null, "", "#");
  fitFormulas();
  slides[current].scrollIntoView();
}

function followAddress() {
  const number = /^#slide-(\d+)$/.exec(location.hash);
  const chapter = slides.findIndex((slide) => slide.id && `#${slide.id}` === location.hash);
  if (number) present(Number(number[1]) - 1);
  else if (chapter >= 0 && isPresenting()) present(chapter);
  else if (chapter >= 0) slides[chapter].scrollIntoView();
}

const firstInView = () => Math.max(0, slides.findIndex((slide) => slide.getBoundingClientRect().bottom > 80));

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  /** @type {Record<string, number>} */
  const targets = { Home: 0, End: slides.length - 1 };
  ["ArrowRight", "ArrowDown", "PageDown", "Enter", " "].forEach((forward) => (targets[forward] = current + 1));
  ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"].forEach((back) => (targets[back] = current - 1));
  // A control that was reached by the keyboard keeps the keys that work it.
  const works = ["Enter", " "].includes(key) ? "button, select, a" : /^(Arrow|Home|End)/.test(key) ? "input, select" : null;
  const isForControl = works !== null && target.matches(works) && (!isPointedAt || !isPresenting() || target === jump);
  if (isForControl) return;
  if (!isPresenting() && ["p", "ArrowRight"].includes(key)) present(firstInView());
  else if (!isPresenting()) return;
  else if (Object.hasOwn(targets, key)) present(targets[key]);
  else if (/^\d$/.test(key)) location.hash = `#chapter-${key}`;
  else if (key === "Escape") showNotes();
  else return;
  event.preventDefault();
});

/** Where a swipe began. @type {PointerEvent | null} */
let touched = null;
addEventListener("pointerdown", (event) => {
  const isFree = event.target instanceof Element && !event.target.closest(".player, footer");
  touched = isFree && event.pointerType === "touch" && event.isPrimary ? event : null;
});
addEventListener("pointerup", (event) => {
  const across = touched?.pointerId === event.pointerId ? event.clientX - touched.clientX : 0;
  if (isPresenting() && Math.abs(across) > 60) present(current - Math.sign(across));
});

openings.forEach((index) => add(jump, "option", { textContent: slides[index].querySelector("h1")?.textContent ?? "" }));
jump.onchange = () => present(openings[jump.selectedIndex]);
const actions = {
  present: () => present(firstInView()),
  print: () => print(),
  back: () => present(current - 1),
  forward: () => present(current + 1),
  leave: showNotes,
};
Object.entries(actions).forEach(([id, action]) => (one(id, HTMLButtonElement).onclick = action));
addEventListener("hashchange", followAddress);
addEventListener("resize", fitSlide);
followAddress();
// The players and the font move what is below them.
Promise.all([painterReady, document.fonts.ready]).then(() => {
  fitSlide();
  followAddress();
});
