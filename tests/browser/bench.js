// Times the lab: node tests/browser/bench.js. It prints figures, and asserts none.
/* global lab */
import { statSync } from "node:fs";
import { join } from "node:path";
import { folder, polhode, withPage } from "./common.js";

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))].toFixed(0);

/** In the page: the milliseconds from each of many moves of a slider until its curves are drawn. */
async function slide() {
  const [{ player }, slider, times] = [await lab, document.querySelector(".slider input"), []];
  const show = player.show.bind(player);
  for (let notch = 61; notch <= 100; notch++) {
    const began = performance.now();
    await new Promise((done) => {
      player.show = (film) => done(show(film));
      slider.valueAsNumber = notch;
      slider.dispatchEvent(new Event("input"));
    });
    times.push(performance.now() - began);
    await new Promise((done) => setTimeout(done, 100));
  }
  return times;
}

/** In the page: the frames in each second of playing. */
async function play() {
  (await lab).player.toggle();
  let frames = 0;
  for (const began = performance.now(); performance.now() - began < 5000; frames++) await new Promise(requestAnimationFrame);
  return frames / 5;
}

polhode("lab");
console.log(`size: ${(statSync(join(folder, "plots/lab.html")).size / 1e6).toFixed(2)} MB`);
const measure = async (page, url) => {
  const starts = [];
  await page.addInitScript(() => {
    const note = () => document.querySelector(".panel") && (window.shownAt ??= performance.now());
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  for (let round = 0; round < 5; round++) {
    await page.goto("about:blank");
    await page.goto(url);
    starts.push(await (await page.waitForFunction(() => window.shownAt)).jsonValue());
  }
  console.log(`to the first run on screen: median ${quantile(starts, 0.5)} ms, worst ${quantile(starts, 1)} ms`);
  const times = await page.evaluate(slide);
  console.log(`from a slider to its curves: median ${quantile(times, 0.5)} ms, nine in ten within ${quantile(times, 0.9)} ms`);
  console.log(`playing: ${await page.evaluate(play)} frames a second`);
};
await withPage("lab.html", measure, { viewport: { width: 1920, height: 1080 } });
