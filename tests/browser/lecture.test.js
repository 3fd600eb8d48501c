// The lecture's page: notes, slides and handout.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertShows, polhode, runJson, settle, shoot, withPage } from "./common.js";

polhode("lecture", "--answers");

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
  const use = async (page) => {
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
    for (const index of [0, 1, 4, 19, 27, 42]) {
      await page.locator(".slide").nth(index).evaluate((slide) => slide.scrollIntoView());
      await shoot(page, `phone-${index}`);
    }
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("button:visible").count(), 0);
    if (process.env.SHOTS) await page.pdf({ path: join(process.env.SHOTS, "handout.pdf"), format: "A4" });
  };
  await withPage("lecture-answers.html", use, PHONE);
});

test("a player is live, and all share one engine", async () => {
  await withPage("lecture-answers.html", async (page) => {
    assert.equal(await page.locator("script.engine").count(), 1);
    const player = page.locator(".slide", { hasText: "Their failure: gimbal lock" }).locator(".player");
    await player.scrollIntoViewIfNeeded();
    await player.locator("input[name=rate]").fill("80");
    await settle(page);
    await assertShows(player, runJson("gimbal-lock", "--rate", "120").methods);
    await player.getByRole("button", { name: "Reset" }).click();
    await settle(page);
    await assertShows(player, runJson("gimbal-lock").methods);
  });
});
