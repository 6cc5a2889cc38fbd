// Builds the C library from the sources that the package carries.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const packageRoot = fileURLToPath(new URL("../..", import.meta.url));
const fileName = process.platform === "darwin" ? "libheaplab.dylib" : "libheaplab.so";
const platform = `${process.platform}-${process.arch}`;

export const libraryPath = join(packageRoot, "build", "npm", platform, fileName);

const needsCMake =
  "HeapLab needs CMake 3.22 or later to build its library. " +
  "Install cmake (Debian, Ubuntu, Fedora, Homebrew).";
const needsCompiler =
  "HeapLab needs a C++20 compiler and make to build its library. Install g++ and make " +
  "(Debian, Ubuntu), gcc-c++ and make (Fedora), or run xcode-select --install (macOS).";

function cmake(...options: string[]): void {
  const { error, status, stdout, stderr } = spawnSync("cmake", options, {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error) throw new Error(needsCMake, { cause: error });
  if (status === 0) return;
  const lacksCompiler = /CMAKE_(C|CXX)_COMPILER|CMAKE_MAKE_PROGRAM/.test(stderr);
  const advice = lacksCompiler ? needsCompiler : "HeapLab could not build its library.";
  throw new Error(`${advice}\n\n${stdout}${stderr}`);
}

function buildIn(directory: string): void {
  const options = ["-DHEAPLAB_BUILD_COMMAND=OFF", "-DBUILD_TESTING=OFF"];
  try {
    cmake("-S", packageRoot, "-B", directory, "-DCMAKE_BUILD_TYPE=Release", ...options);
  } catch (error) {
    // CMake would remember the failure after the user has installed what was missing.
    rmSync(directory, { recursive: true, force: true });
    throw error;
  }
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  cmake("--build", directory, "--target", "heaplab", "--parallel", jobs);

  // The library is copied, because CMake makes a symbolic link and npm packs none. It is then
  // renamed into place, so that a process that has loaded the old one is not disturbed.
  const staged = join(directory, fileName);
  copyFileSync(join(directory, "lib", fileName), staged);
  mkdirSync(dirname(libraryPath), { recursive: true });
  renameSync(staged, libraryPath);
}

/** Keeps the object files, so that the next build is quick. */
export function buildIncrementally(): void {
  buildIn(join(packageRoot, "build", "node"));
}

/** Works in a folder of its own, since several processes may import the package at once. */
export function buildOnce(): void {
  const directory = mkdtempSync(join(packageRoot, "build", "node-"));
  try {
    buildIn(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
