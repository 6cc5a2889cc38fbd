export const root = new URL("../../../", import.meta.url);
export const pageUrl = new URL("build/playground.html", root).href;

const featuresOff = [
  // Even headless, each window would start processes for these, which doubles the tests' cost.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  // This list replaces Playwright's, so it repeats those that use the network or hold back input.
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
];

export const launchOptions = {
  executablePath: process.env.HEAPLAB_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", `--disable-features=${featuresOff.join()}`],
};

export function linkTo(lab) {
  return `${pageUrl}#${new URLSearchParams({ lab })}`;
}
