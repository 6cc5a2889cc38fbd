// expect: pollServer reportRows clearInterval
function openDashboard() {
  const reportRows = new Array(200).fill(0);
  setInterval(function pollServer() {
    reportRows.fill(1);
  }, 1e8).unref();
}
module.exports = () => {
  for (let i = 0; i < 2000; i++) openDashboard();
};
