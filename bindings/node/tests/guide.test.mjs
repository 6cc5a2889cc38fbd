// In the guide, a comment after console.log is what that line prints.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { read, root } from "./support.mjs";

const examples = [...read("docs", "node.md").matchAll(/^```js\n(.*?)^```/gms)];

test("the guide has examples", () => assert.notEqual(examples.length, 0));

examples.forEach(([, input], at) => {
  test(`the guide's example ${at + 1} prints what it says`, () => {
    const promised = [...input.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    const env = { ...process.env, FORCE_COLOR: "0" };
    const options = { cwd: root, env, input, encoding: "utf8" };
    const printed = execFileSync(process.execPath, ["--input-type=module"], options);
    assert.deepEqual(printed.trimEnd().split("\n"), promised);
  });
});
