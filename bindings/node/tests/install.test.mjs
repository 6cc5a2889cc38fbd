// Installs a snapshot of the working tree, in each way that the guide gives, into empty folders.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { root } from "./support.mjs";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "heaplab-node-")));
const snapshot = join(scratch, "snapshot");
const quickly = ["--prefer-offline", "--no-audit", "--no-fund"];
const platform = `${process.platform}-${process.arch}`;
let tarball;

const runsLab = `
  import { readFileSync } from "node:fs";
  import { Heap } from "heaplab";
  const lines = new Heap().runLab(readFileSync(process.argv[2]));
  console.log(JSON.stringify(lines.find(({ source }) => source === "collect").result));`;

/** A ccache base at or above the package lets every copy share one compilation. */
function attempt(cwd, [command, ...options], variables = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = { ...Object.fromEntries(inherited), CCACHE_BASEDIR: cwd, ...variables };
  return spawnSync(command, options, { cwd, env, encoding: "utf8" });
}

function succeed(cwd, command, variables) {
  const { status, error, stdout, stderr } = attempt(cwd, command, variables);
  assert.equal(status, 0, `${command.join(" ")}\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

function install(options, variables) {
  const project = fs.mkdtempSync(join(scratch, "project-"));
  fs.writeFileSync(join(project, "package.json"), '{"type": "module"}');
  fs.writeFileSync(join(project, "main.js"), runsLab);
  succeed(project, ["npm", "install", ...quickly, ...options], variables);
  return project;
}

const main = [process.execPath, "main.js", join(root, "examples", "first.lab")];

function assertRunsLab(project, variables) {
  assert.equal(succeed(project, main, variables), '["o3"]');
}

const withoutTools = { PATH: join(scratch, "nothing") };

before(() => {
  const listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of succeed(root, listing).split("\0")) {
    if (file && fs.existsSync(join(root, file))) {
      fs.cpSync(join(root, file), join(snapshot, file), { verbatimSymlinks: true });
    }
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  succeed(snapshot, ["git", "init"]);
  succeed(snapshot, ["git", "add", "."]);
  succeed(snapshot, ["git", ...author, "commit", "--no-gpg-sign", "--message=Snapshot"]);
  succeed(snapshot, ["npm", "ci", ...quickly]);
  succeed(snapshot, ["npm", "pack", "--pack-destination", scratch]);
  tarball = join(
    scratch,
    fs.readdirSync(scratch).find((file) => file.endsWith(".tgz")),
  );
});

after(() => fs.rmSync(scratch, { recursive: true }));

test("from a git URL", () => {
  // npm builds its clone inside its cache.
  const CCACHE_BASEDIR = succeed(scratch, ["npm", "config", "get", "cache"]);
  assertRunsLab(install([`git+${pathToFileURL(snapshot)}`], { CCACHE_BASEDIR }), withoutTools);
});

test("from a checkout's path", () => assertRunsLab(install([snapshot]), withoutTools));

test("from the tarball", () => assertRunsLab(install([tarball]), withoutTools));

test("from the tarball, with --ignore-scripts", () => {
  assertRunsLab(install([tarball, "--ignore-scripts"]), withoutTools);
});

test("the installed types accept right calls and reject wrong ones", () => {
  const project = install([tarball]);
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
    export const isFreed = (error: HeapError) => error.code === "object freed";`;
  fs.writeFileSync(join(project, "typed.ts"), source);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  succeed(project, [join(root, "node_modules", ".bin", "tsc"), ...options, "typed.ts"]);
});

test("another machine's tarball names each missing tool, then builds on import", () => {
  const project = install([tarball, "--ignore-scripts"]);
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
  const project = fs.mkdtempSync(join(scratch, "project-"));
  fs.writeFileSync(join(project, "package.json"), "{}");
  const command = ["npm", "install", ...quickly, `git+${pathToFileURL(snapshot)}`];
  const { status, stderr } = attempt(project, command, { CXX: "no-such-compiler" });
  assert.notEqual(status, 0);
  assert.match(stderr, /Install g\+\+/);
});
