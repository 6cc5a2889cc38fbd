#pragma once

#include "lab/writer.hpp"

namespace hl {

/// Builds one result as a `Value`. It passes everything on to `echo`, if there is one.
class ValueBuilder final : public Writer {
 public:
  /// `size` is that of the response before this result.
  ValueBuilder(AnswerQuota& its_quota, std::size_t size) : Writer(its_quota), size_(size) {}
  explicit ValueBuilder(Writer& echo) : Writer(echo.quota), echo_(&echo) {}

  Value result;

  std::size_t size() const override { return echo_ != nullptr ? echo_->size() : size_; }
  void truncate(std::size_t size) override {
    echo(&Writer::truncate, size);
    size_ = size;
    open_.clear();
  }

  void null() override { add(nullptr, 4, &Writer::null); }
  void boolean(bool value) override { add(value, 4, &Writer::boolean, value); }
  void number(std::uint64_t value) override { add(value, 4, &Writer::number, value); }
  void text(std::string_view value) override { add(value, value.size() + 2, &Writer::text, value); }
  void id(Id value) override { add(value != 0 ? ObjectId{value} : Value(), 6, &Writer::id, value); }
  void error(Error reason) override { add(reason, longest_scalar, &Writer::error, reason); }
  void scalar(Scalar value) override {
    add(value.is_string ? Value::Stored{std::string(value.text)} : read_bare_word(value.text),
        value.text.size(), &Writer::scalar, value);
  }
  void ids(const IdList& list) override {
    if (!failed(pay(size_of(list)))) add(list, size_of(list), &Writer::ids, list);
  }

  void begin_list() override { open_.push_back(&add(Value::List(), 2, &Writer::begin_list)); }
  void end_list() override { close(&Writer::end_list); }
  void begin_record() override { open_.push_back(&add(Value::Record(), 2, &Writer::begin_record)); }
  void end_record() override { close(&Writer::end_record); }
  void key(std::string_view name) override {
    echo(&Writer::key, name);
    size_ += name.size() + 3;
    open_.back()->get<Value::Record>()->emplace_back(name, nullptr);
  }

 private:
  void echo(auto write, const auto&... arguments) {
    if (echo_ != nullptr) (echo_->*write)(arguments...);
  }

  /// `bytes` is roughly what the value would take in a response.
  Value& add(Value value, std::size_t bytes, auto write, const auto&... arguments) {
    echo(write, arguments...);
    size_ += bytes + 1;
    if (open_.empty()) return result = std::move(value);
    if (auto* items = open_.back()->get<Value::List>())
      return items->emplace_back(std::move(value));
    return open_.back()->get<Value::Record>()->back().second = std::move(value);
  }

  void close(auto write) {
    echo(write);
    open_.pop_back();
  }

  Writer* echo_ = nullptr;
  std::size_t size_ = 0;
  std::vector<Value*> open_;  // the lists and records that have begun and not ended
};

}  // namespace hl
