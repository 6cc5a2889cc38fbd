#include "grade.hpp"

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "child.hpp"
#include "heap.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace heaplab_cli {
namespace {

namespace json = boost::json;
using Clock = Child::Clock;
using std::chrono::milliseconds;

std::string describe_exit(int status) {
  if (status >= 0) return "exit status " + std::to_string(status);
  return "signal " + std::to_string(-status) + " (" + strsignal(-status) + ")";
}

// Runs the student's command on one batch, and tells the engine's `grade` what happened.
json::object run_batch(const GradeOptions& options, const json::value& batch) {
  const Clock::time_point start = Clock::now();
  Child student(options.command);

  const auto lines_due = batch.at("lines").to_number<std::size_t>();
  const auto most_output = batch.at("most_output").to_number<std::size_t>();
  const auto patience =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(options.timeout));
  std::size_t lines = 0;
  std::size_t counted = 0;
  bool line_has_text = false;
  Clock::time_point last_answer = start;
  const auto deadline = [&] {
    for (; counted < student.output.size(); ++counted) {
      const char byte = student.output[counted];
      line_has_text = line_has_text || byte > ' ';
      if (byte != '\n' || !std::exchange(line_has_text, false)) continue;
      if (++lines <= lines_due) last_answer = Clock::now();
    }
    if (student.output.size() > most_output) return Clock::time_point::min();
    // After its last answer the program need not exit. The short wait only catches stray output.
    return last_answer + (lines >= lines_due ? milliseconds(300) : patience);
  };
  const bool closed = student.converse(batch.at("input").as_string(), deadline);
  const int status = student.finish(closed ? milliseconds(300) : milliseconds(0));

  const char* ending = closed ? "exited" : "timed out";
  return {{"output", valid_utf8(student.output)},
          {"errors", valid_utf8(student.errors)},
          {"ending", student.output.size() > most_output ? "flooded" : ending},
          {"exit", describe_exit(status)},
          {"milliseconds", std::chrono::duration_cast<milliseconds>(last_answer - start).count()}};
}

}  // namespace

ExitStatus grade(const GradeOptions& options) try {
  if (options.command.empty())
    throw Failure(
        "heaplab: name the program to test, as in: heaplab grade -- python3 collector.py");
  if (std::isnan(options.timeout)) throw Failure("heaplab: --timeout must be a number");
  // Output that is stuck in a buffer when a program hangs would hide which line it hung on.
  setenv("PYTHONUNBUFFERED", "1", 0);
  Heap heap;
  json::object question = options.settings;
  for (;;) {
    const json::value answer = heap.call({"grade", question});
    if (answer.as_object().contains("verdict")) {
      options.json ? print_json(json::serialize(answer)) : print(answer.at("text").as_string());
      return answer.at("verdict") == "pass" ? ExitStatus::success : ExitStatus::did_not_pass;
    }
    question = run_batch(options, answer);
  }
} catch (const std::system_error& error) {
  throw Failure("heaplab: cannot run " + printable(options.command.front()) + ": " +
                error.code().message());
}

}  // namespace heaplab_cli
