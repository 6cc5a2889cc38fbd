// expect: searchIndex Branch
let searchIndex = null;
class Branch {
  constructor(depth) {
    this.left = depth ? new Branch(depth - 1) : null;
    this.right = depth ? new Branch(depth - 1) : null;
  }
}
module.exports = () => {
  searchIndex = Object.assign(new Branch(14), { left: searchIndex ?? new Branch(13) });
};
