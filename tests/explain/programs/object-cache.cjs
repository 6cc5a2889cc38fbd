// expect: sessionsByToken Session
const sessionsByToken = {};
class Session {
  history = new Array(20).fill(0);
}
module.exports = () => {
  for (let i = 0; i < 5000; i++) sessionsByToken[`SECRET_${Math.random()}`] = new Session();
};
