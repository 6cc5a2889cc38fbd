#pragma once

#include <boost/json/array.hpp>
#include <cstddef>
#include <cstdint>

namespace hl::model {

enum class Features {
  plain,  // ordinary references only
  weak,   // values, weak references and ephemerons too
};

// A random program of at least `length` operations, all of which the Model knows. Most are valid
// and name objects that exist; heaps stay within a few hundred objects. A seed gives the same
// program with every compiler and standard library.
boost::json::array generate_program(std::uint64_t seed, std::size_t length,
                                    Features features = Features::plain);

}  // namespace hl::model
