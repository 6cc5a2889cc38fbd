const names = ["http", "https", "http2", "crypto", "zlib", "stream", "readline", "assert", "child_process", "worker_threads"];
const modules = names.map((name) => require(`node:${name}`));
module.exports = () => {
  for (let i = 0; i < 5000; i++) clearTimeout(setTimeout(() => modules, 1000));
  modules[3].createHash("sha256").update(new Response("text").type).digest();
};
