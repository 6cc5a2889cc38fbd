// expect: openSockets Connection WeakMap
const metadata = new WeakMap();
const openSockets = new Set();
class Connection {}
module.exports = () => {
  for (let i = 0; i < 5000; i++) {
    const connection = new Connection();
    metadata.set(connection, `SECRET-${i}-`.repeat(20).split("").join(""));
    openSockets.add(connection);
  }
};
