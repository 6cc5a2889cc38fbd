export const root = new URL("../../../", import.meta.url);
export const pageUrl = new URL("build/playground.html", root).href;

export const launchOptions = {
  executablePath: process.env.HEAPLAB_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
};

export function linkTo(lab) {
  return `${pageUrl}#${new URLSearchParams({ lab })}`;
}
