// expect: debugOutput
let debugOutput = "";
module.exports = () => {
  for (let i = 0; i < 30000; i++) debugOutput += `SECRET line ${i}\n`;
  return debugOutput.length;
};
