// Times a file of requests through the Node package, for wide.py. Given the path of a WebAssembly
// module first, it times that instead.
import { readFileSync } from "node:fs";

async function heapMaker([wasm]) {
  if (!wasm) {
    const { Heap } = await import("heaplab");
    return () => new Heap();
  }
  const { loadEngine } = await import(new URL("engine.js", `file://${wasm}`));
  return loadEngine(new WebAssembly.Module(readFileSync(wasm)), () => {});
}

const newHeap = await heapMaker(process.argv.slice(2, -1));
const lines = readFileSync(process.argv.at(-1), "utf8").trimEnd().split("\n");
const [setup, ...requests] = lines.map((line) => JSON.parse(line || "null"));
let heap = newHeap();
heap.run(setup);
const start = performance.now();
for (const request of requests) {
  if (request) {
    heap.run(request);
  } else {
    heap.close();
    heap = newHeap();
  }
}
console.log(String(performance.now() - start));
