// expect: jobQueue Job
class Job {
  previous = null;
  next = null;
}
const jobQueue = { first: new Job(), last: null };
jobQueue.last = jobQueue.first;
module.exports = () => {
  for (let i = 0; i < 30000; i++) {
    const job = new Job();
    job.previous = jobQueue.last;
    jobQueue.last = jobQueue.last.next = job;
  }
};
