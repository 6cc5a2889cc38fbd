// Takes snapshots of the programs in programs/, and checks that the report names each one's leak.
// HEAPLAB is the command to test. Run this with another version of Node to test its snapshots.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

const here = import.meta.dirname;
const scratch = mkdtempSync(join(tmpdir(), "heaplab-"));
after(() => rmSync(scratch, { recursive: true }));

const run = (command, ...words) => execFileSync(command, words, { cwd: scratch, encoding: "utf8" });
const explain = (...words) => run(process.env.HEAPLAB, "explain", ...words);

/** Snapshots depend on Node and the programs alone, so they are kept in HEAPLAB_SNAPSHOTS if set. */
function snapshots(program) {
  const scripts = [join(here, "take-snapshots.cjs"), join(here, "programs", program)];
  const digest = createHash("sha256").update(process.version);
  for (const script of scripts) digest.update(readFileSync(script));
  const folder = join(process.env.HEAPLAB_SNAPSHOTS ?? scratch, digest.digest("hex"));
  if (!existsSync(folder)) {
    // Another run of this test may be taking them too, so the folder appears whole.
    mkdirSync(dirname(folder), { recursive: true });
    const draft = mkdtempSync(`${folder}-`);
    run(process.execPath, ...scripts, join(draft, "earlier"), join(draft, "later"));
    try {
      renameSync(draft, folder);
    } catch (error) {
      if (!existsSync(folder)) throw error;
      rmSync(draft, { recursive: true });
    }
  }
  return { earlier: join(folder, "earlier"), later: join(folder, "later") };
}

for (const program of readdirSync(join(here, "programs"))) {
  test(program, () => {
    const source = readFileSync(join(here, "programs", program), "utf8");
    const culprits = /^\/\/ expect: (.*)/.exec(source)?.[1].split(" ") ?? ["No leak found"];
    const { earlier, later } = snapshots(program);
    for (const words of [[earlier], [later, "--since", earlier]]) {
      const facts = explain(...words, "--json");
      const firstScreen = JSON.parse(facts).text.split("\n").slice(0, 25).join("\n");
      for (const culprit of culprits) assert.ok(firstScreen.includes(culprit), firstScreen);
      assert.doesNotMatch(facts, /SECRET/);
    }
  });
}

test("what a remedy frees is most of the pile", () => {
  const { earlier: shared } = snapshots("two-holders.cjs");
  const [suspect] = JSON.parse(explain(shared, "--json")).suspects;
  assert.equal(suspect.pile.count, 5000);
  assert.equal(suspect.clear.length, 2);
  assert.ok(suspect.frees.bytes >= suspect.pile.bytes);
  const alone = JSON.parse(explain(shared, "--json", "--object", `@${suspect.source_id}`));
  assert.ok(alone.frees.bytes < suspect.pile.bytes / 4);
});

test("snapshots in the wrong order are refused", () => {
  const { earlier, later } = snapshots("linked-list.cjs");
  const words = ["explain", earlier, "--since", later];
  const { status, stderr } = spawnSync(process.env.HEAPLAB, words, { cwd: scratch });
  assert.equal(status, 2);
  assert.match(String(stderr), /later of the two/);
});

test("the guide's script leaks, and its fix works", () => {
  const guide = readFileSync(join(here, "../../docs/leaks.md"), "utf8");
  const [script, fix] = [...guide.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  const report = (source) => {
    writeFileSync(join(scratch, "server.cjs"), source);
    run(process.execPath, "server.cjs");
    return explain("server.heapsnapshot");
  };
  assert.match(report(script), /5,000 Page objects.*the variable renderedPages/s);
  assert.match(report(script.replace("};", `${fix}};`)), /No leak found/);
});
