// expect: shutdownSignal uploadChunks
const shutdownSignal = new Promise(() => {});
function upload() {
  const uploadChunks = new Array(100).fill(0);
  shutdownSignal.then(() => uploadChunks.fill(1));
}
module.exports = () => {
  for (let i = 0; i < 3000; i++) upload();
};
