// The page's response times, from an action to the frame that shows its result.
/* global document, location, requestAnimationFrame, MutationObserver */
import { chromium } from "@playwright/test";

import { launchOptions, linkTo, pageUrl } from "./browser.mjs";

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
await page.goto(pageUrl);
await page.locator(".box").first().waitFor();

function milliseconds({ link, button }) {
  return page.evaluate(
    ([link, button]) =>
      new Promise((resolve) => {
        const start = performance.now();
        const drawn = () => setTimeout(() => resolve(performance.now() - start));
        const caption = document.getElementById("caption");
        new MutationObserver((_, observer) => {
          if (caption.textContent === "") return; // Opening a lab first clears it.
          observer.disconnect();
          requestAnimationFrame(drawn);
        }).observe(caption, { childList: true });
        if (link) location.href = link;
        else document.getElementById(button).click();
      }),
    [link, button],
  );
}

async function row(work, most, action, runs = 5) {
  const times = [];
  for (let run = 0; run < runs; run += 1) times.push(await milliseconds(action(run)));
  const median = times.sort((a, b) => a - b)[runs >> 1];
  const target = most ? `${most} ms: ${median <= most ? "met" : "MISSED"}` : "";
  console.log(`| ${work} | ${median.toFixed(0)} ms |  |  | ${target} |`);
}

const tree = Array.from({ length: 200 }, (_, at) => {
  const holder = at === 0 ? "set_global root" : `set_field N${(at - 1) >> 1} f${at % 2}`;
  return `alloc 8 as N${at}\n${holder} N${at}\n`;
}).join("");
const loop = (old) =>
  `chain ${old} 8\nset_global g o1\ncollect\nlimit ${old * 8 + 256}\nchurn ${old * 2} 8 3 g x\n`;
const opening = (lab) => (run) => ({ link: linkTo(`${lab}# ${run}`) });

await row("Playground: opening a tree of 200 objects", 0, opening(`${tree}minor\n`));
await row("a step inside its collection", 100, () => ({ button: "step-back" }), 21);
await row("a step by line", 100, () => ({ button: "line-back" }), 21);
await row("50k old objects and 100k allocations", 1000, opening(loop(50_000)));
await row("ten times that", 0, opening(loop(500_000)));
await browser.close();
