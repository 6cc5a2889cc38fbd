// Installs a snapshot of the working tree, in each way that the guide gives, into empty folders.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { read, root } from "./support.mjs";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "heaplab-node-")));
const snapshot = join(scratch, "snapshot");
const quickly = { npm_config_prefer_offline: "true", npm_config_audit: "false" };
const platform = `${process.platform}-${process.arch}`;
let tarball;

const runsLab = `
  import { readFileSync } from "node:fs";
  import { Heap } from "heaplab";
  const lines = new Heap().runLab(readFileSync(process.argv[2]));
  console.log(JSON.stringify(lines.find(({ source }) => source === "collect").result));`;

function attempt(cwd, [command, ...options], variables = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = { ...Object.fromEntries(inherited), ...quickly, ...variables };
  return spawnSync(command, options, { cwd, env, encoding: "utf8" });
}

function succeed(cwd, command, variables) {
  const { status, error, stdout, stderr } = attempt(cwd, command, variables);
  assert.equal(status, 0, `${command.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

function newProject() {
  const project = fs.mkdtempSync(join(scratch, "project-"));
  fs.writeFileSync(join(project, "package.json"), '{"type": "module"}');
  fs.writeFileSync(join(project, "main.js"), runsLab);
  return project;
}

function install(command, variables) {
  const project = newProject();
  succeed(project, command, variables);
  return project;
}

/** The guide's command that starts with `installer` and ends with `source`, such as URL. */
function fromGuide(installer, source) {
  const command = new RegExp(`\`(${installer} [^\`]*${source})\``).exec(read("docs", "node.md"));
  assert(command, `The guide does not say how ${installer} installs from ${source}.`);
  const sources = { URL: `git+${pathToFileURL(snapshot)}`, CHECKOUT: snapshot, TARBALL: tarball };
  return command[1].split(" ").map((word) => word.replace(source, sources[source]));
}

/** `tools/dev` installs npm 12 and pnpm, and lists their folders in this variable. */
function withStrictInstallers() {
  const folders = process.env.HEAPLAB_STRICT_INSTALLERS;
  assert(folders, "Run this with: tools/dev test node");
  return { PATH: `${folders}:${process.env.PATH}` };
}

const main = [process.execPath, "main.js", join(root, "examples", "first.lab")];

function assertRunsLab(project, variables) {
  assert.equal(succeed(project, main, variables), '["o3"]');
}

const withoutTools = { PATH: join(scratch, "nothing") };

before(() => {
  succeed(root, [join(root, "tests", "install", "snapshot.sh"), snapshot]);
  succeed(snapshot, ["npm", "ci"], withStrictInstallers());
  succeed(snapshot, ["npm", "pack", "--pack-destination", scratch], withStrictInstallers());
  tarball = join(
    scratch,
    fs.readdirSync(scratch).find((file) => file.endsWith(".tgz")),
  );
});

after(() => fs.rmSync(scratch, { recursive: true }));

const installers = [
  ["this machine's npm", "npm", () => ({})],
  ["npm 12", "npm", withStrictInstallers],
  ["pnpm", "pnpm", withStrictInstallers],
];
for (const [name, installer, variables] of installers) {
  for (const source of ["URL", "CHECKOUT", "TARBALL"]) {
    test(`the guide's command for ${name} and a ${source}`, () => {
      assertRunsLab(install(fromGuide(installer, source), variables()), withoutTools);
    });
  }
}

test("from the tarball, with --ignore-scripts", () => {
  assertRunsLab(install(["npm", "install", tarball, "--ignore-scripts"]), withoutTools);
});

test("the installed types accept right calls and reject wrong ones", () => {
  const project = install(["npm", "install", tarball]);
  const source = `
    import { Heap, HeapError, run, type ObjectId } from "heaplab";
    using heap = new Heap();
    const id: ObjectId = heap.alloc(8, "revive:saved");
    const size: number = heap.inspect(id).size;
    run([["alloc", size]]);
    // @ts-expect-error
    heap.alloc("8");
    // @ts-expect-error
    heap.setField(id, "next");
    for (const barrier of ["dijkstra", "steele"]) heap.simulate("incremental", { barrier });
    // @ts-expect-error
    heap.simulate("copying", { tospace: 8 });
    const { sheet, key } = heap.quiz({ topic: "frames" });
    heap.check({ handout: sheet, submissions: [{ lab: key }] });
    heap.runLab("live", { steps: 5 }).map(({ result, hint }) => hint ?? result);
    // @ts-expect-error
    heap.runLab("live", { answer: "text" }).map(({ result }) => result);
    for (const event of heap.events()) {
      console.log(event.object);
      if (event.event === "remove_ephemeron") heap.inspect(event.slot.table);
    }
    export const isFreed = (error: HeapError) => error.code === "object freed";`;
  fs.writeFileSync(join(project, "typed.ts"), source);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  succeed(project, [join(root, "node_modules", ".bin", "tsc"), ...options, "typed.ts"]);
});

test("another machine's tarball names each missing tool, then builds on import", () => {
  const project = install(["npm", "install", tarball, "--ignore-scripts"]);
  const built = join(project, "node_modules", "heaplab", "build", "npm", platform);
  fs.writeFileSync(join(built, fs.readdirSync(built)[0]), "not a library for this machine");

  const withoutBoost = join(scratch, "without-boost.cmake");
  fs.writeFileSync(withoutBoost, "set(CMAKE_DISABLE_FIND_PACKAGE_Boost ON)");
  const lacks = [
    [withoutTools, /Install cmake/],
    [{ CXX: "no-such-compiler" }, /Install g\+\+/],
    [{ CMAKE_TOOLCHAIN_FILE: withoutBoost }, /Install\s+libboost/],
  ];
  for (const [variables, advice] of lacks) {
    const { status, stderr } = attempt(project, main, variables);
    assert.equal(status, 1);
    assert.match(stderr, advice);
  }
  assertRunsLab(project);
  assertRunsLab(project, withoutTools);
});

test("npm shows what to install when a build from git fails", () => {
  const withoutCompiler = { CXX: "no-such-compiler" };
  const { status, stderr } = attempt(newProject(), fromGuide("npm", "URL"), withoutCompiler);
  assert.notEqual(status, 0);
  assert.match(stderr, /Install g\+\+/);
});
