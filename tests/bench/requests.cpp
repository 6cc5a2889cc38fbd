#include "requests.hpp"

#include <algorithm>
#include <array>
#include <boost/json.hpp>
#include <numeric>
#include <random>
#include <vector>

namespace bench {

namespace {

class Request {
 public:
  void add(const boost::json::array& operation) {
    text_ += (size_++ == 0 ? "[" : ",") + boost::json::serialize(operation);
  }
  std::uint32_t size() const { return size_; }
  std::string text() const { return text_ + "]"; }

 private:
  std::string text_;
  std::uint32_t size_ = 0;
};

std::string numbered(const char* prefix, std::uint64_t number) {
  return prefix + std::to_string(number);
}
std::string id(std::uint64_t number) { return numbered("o", number); }

Request unlinked(std::uint32_t objects) {
  Request request;
  while (request.size() < objects) request.add({"alloc", 16});
  request.add({"set_global", "root", "o1"});
  return request;
}

/// Links the objects from `first` on in the order that a recursive builder allocates them.
void link_tree(Request& request, std::uint32_t first, std::uint32_t count) {
  const std::uint32_t left = (count - 1) / 2;
  const std::uint32_t right = count - 1 - left;
  if (left != 0) {
    request.add({"set_field", id(first), "left", id(first + 1)});
    link_tree(request, first + 1, left);
  }
  if (right != 0) {
    request.add({"set_field", id(first), "right", id(first + 1 + left)});
    link_tree(request, first + 1 + left, right);
  }
}

}  // namespace

std::string list(std::uint32_t objects) {
  Request request;
  request.add({"chain", objects, 16});
  request.add({"set_global", "root", "o1"});
  return request.text();
}

std::string tree(std::uint32_t objects) {
  Request request = unlinked(objects);
  link_tree(request, 1, objects);
  return request.text();
}

std::string random_graph(std::uint32_t objects) {
  Request request = unlinked(objects);
  std::mt19937_64 random(objects);
  std::vector<std::uint32_t> ring(objects);
  std::iota(ring.begin(), ring.end(), 1);
  std::ranges::shuffle(ring, random);
  for (std::uint32_t at = 0; at < objects; ++at) {
    request.add({"set_field", id(ring[at]), "left", id(ring[(at + 1) % objects])});
    request.add({"set_field", id(ring[at]), "right", id(ring[random() % objects])});
  }
  return request.text();
}

std::string many_fields(std::uint32_t count) {
  Request request;
  while (request.size() < count)
    request.add({"set_field", "o1", numbered("f", request.size()), "o1"});
  return request.text();
}

std::string many_globals(std::uint32_t count) {
  Request request;
  while (request.size() < count) request.add({"set_global", numbered("g", request.size()), "o1"});
  return request.text();
}

std::string many_frames(std::uint32_t count) {
  Request request;
  for (std::uint32_t frame = 0; frame < count; ++frame) {
    request.add({"push_frame"});
    request.add({"set_local", "x", "o1"});
  }
  return request.text();
}

std::string mixed(std::uint32_t operations, Order order) {
  constexpr std::array fields{"next", "left", "right", "value"};
  constexpr std::uint32_t between_collections = 5000;
  std::mt19937_64 random(operations);
  Request request;
  request.add({"push_frame"});
  std::uint64_t newest = 0;
  std::uint64_t newest_collected = 0;
  // Objects since the last collection are certain to exist.
  const auto recent = [&] { return id(newest - (random() % (newest - newest_collected))); };
  const auto pick = [&] { return order == Order::cycle ? 37ULL * request.size() : random(); };
  const auto field = [&] { return fields.at(pick() % fields.size()); };

  while (request.size() < operations) {
    const std::uint64_t roll = pick() % 100;
    if (request.size() % between_collections == 0) {
      request.add({request.size() % (20 * between_collections) == 0 ? "collect" : "minor"});
      newest_collected = newest;
    } else if (roll < 30 || newest == newest_collected) {
      request.add({"alloc", 8 * (1 + (random() % 16))});
      ++newest;
    } else if (roll < 60) {
      request.add({"set_field", recent(), field(), recent()});
    } else if (roll < 75) {
      request.add({"get_field", recent(), field()});
    } else if (roll < 80) {
      request.add({"copy_field", recent(), field(), recent(), field()});
    } else if (roll < 85) {
      request.add({"swap_fields", recent(), field(), recent(), field()});
    } else if (roll < 92) {
      request.add({"set_global", numbered("g", random() % 100), recent()});
    } else if (roll < 96) {
      request.add({"set_local", field(), recent()});
    } else {
      request.add({"get_global", numbered("g", random() % 100)});
    }
  }
  return request.text();
}

}  // namespace bench
