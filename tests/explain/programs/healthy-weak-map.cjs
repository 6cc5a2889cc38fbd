const metadata = new WeakMap();
module.exports = () => {
  for (let i = 0; i < 5000; i++) metadata.set({}, new Array(100).fill(i));
};
