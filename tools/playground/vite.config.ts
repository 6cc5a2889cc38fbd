import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [viteSingleFile()],
  build: {
    outDir: "../../build",
    emptyOutDir: false,
    // The first with light-dark(). A stand-in for it would ignore the theme button.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "playground-licenses.md" },
    rolldownOptions: { input: "playground.html" },
  },
});
