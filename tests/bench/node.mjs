// The Node package beside JSON.stringify, JSON.parse and a bare koffi call. Needs --expose-gc.
import assert from "node:assert/strict";

import { Heap, run } from "heaplab";

import { native } from "../../build/npm/native.js";

const RUNS = 5;
const COUNT = 1_000_000;

function nanosecondsEach(work) {
  globalThis.gc();
  const start = process.hrtime.bigint();
  work();
  return Number(process.hrtime.bigint() - start) / COUNT;
}

/** The median of each. They take turns, so that a slow spell hits them all alike. */
function sideBySide(...works) {
  const rounds = Array.from({ length: RUNS }, () => works.map(nanosecondsEach));
  return works.map((_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[RUNS >> 1]);
}

function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

function report(work, time, peer, peerTime, target, met) {
  const [ours, beside] = [time, peerTime].map((figure) => `${figure.toFixed(1)} ns`);
  const ratio = `${(time / peerTime).toFixed(2)}x`;
  row(work, ours, `${peer} ${beside}`, ratio, `${target}: ${met ? "met" : "MISSED"}`);
}

function mixedOperations() {
  const fields = ["next", "left", "right", "value"];
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  let newest = 0;
  let newestCollected = 0;
  // Objects since the last collection are certain to exist.
  const recent = () => `o${newest - below(newest - newestCollected)}`;
  return Array.from({ length: COUNT }, (_, at) => {
    const roll = below(100);
    if (at % 5000 === 0) {
      newestCollected = newest;
      return [at % 100_000 === 0 ? "collect" : "minor"];
    }
    if (roll < 30 || newest === newestCollected) {
      newest++;
      return ["alloc", 8 * (1 + below(16))];
    }
    if (roll < 65) return ["set_field", recent(), fields[below(4)], recent()];
    if (roll < 88) return ["get_field", recent(), fields[below(4)]];
    if (roll < 95) return ["set_global", `g${below(100)}`, recent()];
    return ["get_global", `g${below(100)}`];
  });
}

function measureBatch() {
  const operations = mixedOperations();
  const answer = JSON.stringify(run(operations));
  assert(!answer.includes("error: "));
  const [time, json] = sideBySide(
    () => run(operations),
    () => [JSON.stringify(operations), JSON.parse(answer)],
  );
  const peer = "`JSON.stringify` and `JSON.parse`";
  report("Node: 1M mixed operations, each", time, peer, json, "at most 1.5x", time <= 1.5 * json);
}

function measureTypedCalls() {
  const heap = new Heap();
  const object = heap.alloc(16);
  const calls = {
    setField: () => heap.setField(object, "next", object),
    getField: () => heap.getField(object, "next"),
    alloc: () => heap.alloc(16),
  };
  const repeated = (call) => () => {
    for (let done = 0; done < COUNT; done++) call();
  };
  for (const [name, call] of Object.entries(calls)) {
    const [time, bare] = sideBySide(repeated(call), repeated(native.version));
    const work = `Node: a typed call, \`${name}\``;
    report(work, time, "a bare koffi call", bare, "at most 500 ns", time <= 500);
  }
  heap.close();
}

console.log();
row("Work", "HeapLab", "Beside", "Ratio", "Target");
row(...Array(5).fill("---"));
measureBatch();
measureTypedCalls();
