// expect: lastFrame
const camera = { lastFrame: null };
module.exports = () => {
  camera.lastFrame = Buffer.alloc(20_000_000);
};
