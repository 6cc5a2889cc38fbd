// expect: ordersById recentOrders Order both
const ordersById = new Map();
const recentOrders = [];
class Order {
  lines = new Array(30).fill(0);
}
module.exports = () => {
  for (let i = 0; i < 5000; i++) {
    const order = new Order();
    ordersById.set(recentOrders.length, order);
    recentOrders.push(order);
  }
};
