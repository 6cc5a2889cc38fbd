const recent = new Map();
module.exports = () => {
  for (let i = 0; i < 100000; i++) {
    recent.set(i, { square: i * i });
    if (recent.size > 100) recent.delete(recent.keys().next().value);
  }
};
