// The player and the lecture in headless Chromium. POLHODE names the binary and CHROMIUM the browser;
// SHOTS, if set, names a folder for screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const binary = resolve(process.env.POLHODE ?? "target/release/polhode");
const folder = mkdtempSync(join(tmpdir(), "polhode-"));
const polhode = (...args) => execFileSync(binary, args, { cwd: folder, encoding: "utf8" });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
polhode("lecture", "--answers");

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page, runs `use` on it, and fails on any console error or request. */
async function withPage(path, use, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport, offline: true });
  const url = pathToFileURL(join(folder, "plots", path)).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url() !== url && !request.url().startsWith("data:") && faults.push(request.url()));
  await page.goto(url);
  await settle(page);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

const settle = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const picture = (page) => page.locator(".panel canvas").first().evaluate((canvas) => canvas.toDataURL());
const shoot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

test("playing and orbiting change the picture, and a toggle hides a panel", async () => {
  polhode("view", "gimbal-lock");
  await withPage("gimbal-lock/view.html", async (page) => {
    const start = await picture(page);
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.querySelector(".scrub").valueAsNumber > 50);
    await page.getByRole("button", { name: "Pause" }).click();
    const played = await picture(page);
    assert.notEqual(played, start);
    await page.keyboard.press("a");
    const turned = await picture(page);
    assert.notEqual(turned, played);
    await page.locator(".panel canvas").first().dragTo(page.locator(".panel canvas").last());
    assert.notEqual(await picture(page), turned);
    await page.getByLabel("quaternion", { exact: true }).uncheck();
    assert.equal(await page.locator(".panel:visible").count(), 2);
  });
});

for (const name of ["tumble", "dropped-box", "planar-wheel", "heavy-top", "no-repair", "thruster"]) {
  test(`scrubbing ${name} to the end shows the errors of run --json, at two steps`, async () => {
    polhode("view", name);
    await withPage(`${name}/view.html`, async (page) => {
      await page.locator(".scrub").fill("400");
      await shoot(page, `view-${name}`);
      await page.locator(".scrub").fill("1000");
      for (const index of [1, 2]) {
        await page.locator("select.step").selectOption({ index });
        const step = (await page.locator("select.step option").nth(index).textContent()).replace(" s", "");
        const flag = step.startsWith("1/") ? ["--rate", step.slice(2)] : ["--dt", step];
        const { methods } = JSON.parse(polhode("run", name, "--json", "--no-plots", ...flag)).scenarios[0];
        const readouts = await page.locator(".readout").allTextContents();
        assert.equal(readouts.length, methods.length);
        methods.forEach((method, i) => {
          if (method.status !== "ok") return assert.match(readouts[i], new RegExp(method.status));
          const shown = /drift (\S+) rad\nenergy (\S+)/.exec(readouts[i]).slice(1).map(Number);
          const expected = [method.orientation_error.final, method.energy_error.final];
          assert.deepEqual(shown, expected.map((error) => Number(error.toPrecision(3))));
        });
      }
    });
  });
}

test("markup in a title or a note shows as text", async () => {
  const text = `</script><b>bold</b> "quoted" 'single' <!-- &amp;`;
  const fields = `title: ${JSON.stringify(text)}, notes: ${JSON.stringify(text)}`;
  writeFileSync(join(folder, "odd.ron"), `(${fields}, body: (inertia: Sphere(radius: 1)), rate: 60, duration: 1)`);
  polhode("view", "odd.ron");
  await withPage("odd/view.html", async (page) => {
    assert.equal(await page.title(), text);
    assert.equal(await page.locator("h1").textContent(), text);
    assert.equal(await page.locator(".lead").textContent(), text);
    assert.equal(await page.locator("b").count(), 0);
  });
});

test("the arrow keys walk through every slide, and each fits the screen in readable type", async () => {
  await withPage("lecture-answers.html", async (page) => {
    const slides = await page.locator(".slide").count();
    const cramped = [];
    assert.ok(slides > 40);
    await page.getByRole("button", { name: "Present" }).click();
    for (let number = 1; number <= slides; number += 1) {
      await settle(page);
      assert.equal(await page.locator("#counter").textContent(), `${number} / ${slides}`);
      await shoot(page, `slide-${String(number).padStart(2, "0")}`);
      const fit = await page.locator(".slide:visible").evaluate((slide) => Number(slide.style.getPropertyValue("--fit")));
      if (fit < 0.74) cramped.push(number);
      await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual(cramped, []);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.locator("#counter").textContent(), `${slides - 1} / ${slides}`);
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".slide:visible").count(), slides);
  });
});

test("the notes fit a phone, and print without their controls", async () => {
  const phone = { width: 390, height: 844 };
  const use = async (page) => {
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= phone.width);
    for (const index of [0, 1, 4, 19, 27, 42]) {
      await page.locator(".slide").nth(index).evaluate((slide) => slide.scrollIntoView());
      await shoot(page, `phone-${index}`);
    }
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("button:visible").count(), 0);
    if (process.env.SHOTS) await page.pdf({ path: join(process.env.SHOTS, "handout.pdf"), format: "A4" });
  };
  await withPage("lecture-answers.html", use, phone);
});
