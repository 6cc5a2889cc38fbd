// expect: undoHistory UndoStep older
let undoHistory = null;
class UndoStep {
  constructor(older) {
    this.older = older;
  }
}
module.exports = () => {
  for (let i = 0; i < 100000; i++) undoHistory = new UndoStep(undoHistory);
};
