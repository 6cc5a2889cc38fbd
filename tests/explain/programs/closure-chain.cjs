// expect: currentPage previousPage
let currentPage = null;
function navigate() {
  const previousPage = currentPage;
  const hasHistory = () => previousPage !== null;
  hasHistory();
  currentPage = { content: new Array(100).fill(0), render() {} };
}
module.exports = () => {
  for (let i = 0; i < 2000; i++) navigate();
};
