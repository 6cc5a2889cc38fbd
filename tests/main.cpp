// The entry point that every Boost.Test program here shares.
#define BOOST_TEST_MODULE heaplab
#include <boost/test/unit_test.hpp>
