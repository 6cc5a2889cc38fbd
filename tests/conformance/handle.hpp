#pragma once

#include <heaplab/heaplab.h>

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace hl::test {

// Owns a heap of the shared library and reaches it only through the C ABI.
class Handle {
 public:
  [[nodiscard]] heaplab* get() const { return heap_.get(); }

  boost::json::value exec(const std::string& request) {
    return boost::json::parse(heaplab_exec_json(heap_.get(), request.c_str()));
  }

  // The result of one operation, written as JSON text.
  boost::json::value result_of(const std::string& operation) {
    return exec("[" + operation + "]").at(0);
  }

  // One of the numbers that `stats` gives.
  std::int64_t stat(std::string_view key) { return result_of(R"(["stats"])").at(key).as_int64(); }

  boost::json::value set_quota(const char* quota) {
    return boost::json::parse(heaplab_set_quota(heap_.get(), quota));
  }

 private:
  std::unique_ptr<heaplab, decltype(&heaplab_free)> heap_{heaplab_new(), &heaplab_free};
};

// Whether a response refuses a whole call, and says why.
inline bool is_refusal(const boost::json::value& response) {
  return response.is_object() && response.at("error") == "invalid request" &&
         !response.at("message").as_string().empty();
}

}  // namespace hl::test
