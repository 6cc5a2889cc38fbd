// The entry point that every Boost.Test program here shares.
#define BOOST_TEST_MODULE heaplab
#include <boost/test/included/unit_test.hpp>
