// expect: users auditTrail Visit
const users = { "SECRET@example.org": { auditTrail: [] } };
class Visit {
  page = { depth: 1 };
}
module.exports = () => {
  for (const user of Object.values(users)) for (let i = 0; i < 20000; i++) user.auditTrail.push(new Visit());
};
