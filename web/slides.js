// Notes by default. While presenting, one section fills the screen and the address holds its number.

const slides = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))];
const counter = /** @type {HTMLElement} */ (document.getElementById("counter"));
let current = 0;

/** Makes the text smaller until the slide fits, so that an edited chapter is never cut off. */
function fitSlide() {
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
  counter.textContent = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#slide-${current + 1}`);
  fitSlide();
  /** @type {HTMLElement | null} */ (slides[current].querySelector(".player"))?.focus();
}

function showNotes() {
  document.body.classList.remove("slides");
  history.replaceState(null, "", "#");
  slides[current].scrollIntoView();
}

function followAddress() {
  const number = /^#slide-(\d+)$/.exec(location.hash);
  if (number) present(Number(number[1]) - 1);
}

const firstInView = () => Math.max(0, slides.findIndex((slide) => slide.getBoundingClientRect().bottom > 80));

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const isPresenting = document.body.classList.contains("slides");
  /** @type {Record<string, number>} */
  const targets = {
    ArrowRight: current + 1,
    PageDown: current + 1,
    ArrowLeft: current - 1,
    PageUp: current - 1,
    Home: 0,
    End: slides.length - 1,
  };
  const isInControl = event.target instanceof Element && event.target.matches("input, select");
  if (isPresenting && event.key in targets) present(targets[event.key]);
  else if (isPresenting && event.key === "Escape") showNotes();
  else if (!isPresenting && !isInControl && ["p", "ArrowRight"].includes(event.key)) present(firstInView());
  else return;
  event.preventDefault();
});
addEventListener("hashchange", followAddress);
addEventListener("resize", fitSlide);
document.getElementById("present")?.addEventListener("click", () => present(firstInView()));
document.getElementById("print")?.addEventListener("click", () => print());
followAddress();
