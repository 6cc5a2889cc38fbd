import javascript from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const nodeGlobals = Object.getOwnPropertyNames(globalThis).map((name) => [name, "readonly"]);

export default defineConfig(
  globalIgnores(["**/build/", "**/dist/", "**/target/", "**/.*/"]),
  javascript.configs.recommended,
  {
    languageOptions: { globals: Object.fromEntries(nodeGlobals) },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["**/*.cjs"],
    languageOptions: { sourceType: "commonjs" },
  },
  {
    files: ["**/*.{ts,mts,cts}"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
);
