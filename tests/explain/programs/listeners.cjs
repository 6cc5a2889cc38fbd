// expect: priceChanged Widget off()
const { EventEmitter } = require("node:events");
const ticker = new EventEmitter().setMaxListeners(0);
class Widget {
  pixels = new Array(100).fill(0);
  constructor() {
    ticker.on("priceChanged", () => this.pixels.fill(1));
  }
}
module.exports = () => {
  for (let i = 0; i < 2000; i++) new Widget();
};
