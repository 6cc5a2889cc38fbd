// expect: responseCache CachedResponse
const responseCache = new Map();
class CachedResponse {
  constructor(url) {
    this.body = `SECRET-body-of-${url}`.repeat(3).split("").join("");
  }
}
module.exports = () => {
  for (let i = 0; i < 5000; i++) responseCache.set(`SECRET-url-${Math.random()}`, new CachedResponse(i));
};
