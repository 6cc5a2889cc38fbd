// npm runs this before it packs the package or installs it from git.
import { buildIncrementally } from "./build.js";

try {
  buildIncrementally();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
