// node take-snapshots.cjs PROGRAM FILE...: runs the program's work before each snapshot.
const { writeHeapSnapshot } = require("node:v8");

const [program, ...files] = process.argv.slice(2);
globalThis.work = require(program);

function next() {
  if (files.length === 0) return;
  globalThis.work();
  setImmediate(() => {
    writeHeapSnapshot(files.shift());
    next();
  });
}
next();
