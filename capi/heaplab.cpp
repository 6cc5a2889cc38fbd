#include "heaplab/heaplab.h"

#include <cstring>
#include <string_view>

#include "protocol/session.hpp"
#include "support/guarded.hpp"

struct heaplab {
  hl::Session session;
  bool busy = false;  // so that a progress callback cannot re-enter
  bool freed_while_busy = false;
};

namespace {

// These are static: there may be no handle, or its buffer may be in use.
#define REFUSAL(message) "{\"error\":\"invalid request\",\"message\":\"" message "\"}"
constexpr const char* null_handle = REFUSAL("the handle is NULL");
constexpr const char* null_input = REFUSAL("the input is NULL");
constexpr const char* reentered = REFUSAL("the handle was called from its own progress callback");
constexpr const char* freed = REFUSAL("the handle was freed by its own progress callback");

template <class Call>
const char* enter(heaplab* heap, bool has_input, Call&& call) noexcept {
  if (heap == nullptr) return null_handle;
  if (heap->busy) return reentered;
  if (!has_input) return null_input;
  heap->busy = true;
  const char* response = call(heap->session);
  heap->busy = false;
  if (!heap->freed_while_busy) return response;
  delete heap;
  return freed;
}

/// Stops just past the size limit, so that refusing a longer text is quick.
std::string_view terminated(const char* text) {
  return {text, strnlen(text, hl::max_request_bytes + 1)};
}

}  // namespace

heaplab* heaplab_new() {
  return hl::guarded([] { return new heaplab; }, [](hl::Error) -> heaplab* { return nullptr; });
}

void heaplab_free(heaplab* heap) {
  if (heap == nullptr || !heap->busy) {
    delete heap;
    return;
  }
  heap->freed_while_busy = true;
  heap->session.meter().cancel();
}

const char* heaplab_version() { return HEAPLAB_VERSION; }

const char* heaplab_exec_json(heaplab* heap, const char* request) {
  return enter(heap, request != nullptr,
               [&](hl::Session& session) { return session.exec_json(terminated(request)); });
}

const char* heaplab_exec_lab(heaplab* heap, const char* text, size_t length) {
  return heaplab_run_lab(heap, text, length, nullptr);
}

const char* heaplab_run_lab(heaplab* heap, const char* text, size_t length, const char* options) {
  return enter(heap, text != nullptr, [&](hl::Session& session) {
    return session.exec_lab({text, length},
                            options != nullptr ? terminated(options) : hl::Session::no_options);
  });
}

const char* heaplab_import(heaplab* heap, const char* format, const void* bytes, size_t length) {
  return enter(heap, format != nullptr && bytes != nullptr, [&](hl::Session& session) {
    return session.import(format, {static_cast<const char*>(bytes), length});
  });
}

const char* heaplab_set_quota(heaplab* heap, const char* json) {
  return enter(heap, json != nullptr,
               [&](hl::Session& session) { return session.set_quota(terminated(json)); });
}

void heaplab_set_progress(heaplab* heap, int (*report)(void* user, uint64_t done, uint64_t total),
                          void* user) {
  if (heap != nullptr) heap->session.set_progress(report, user);
}
