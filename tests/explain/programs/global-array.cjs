// expect: globalThis.requestLog
globalThis.requestLog = [];
module.exports = () => {
  for (let i = 0; i < 20000; i++) globalThis.requestLog.push({ i, headers: { length: i } });
};
