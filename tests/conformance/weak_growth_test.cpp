// What weak references and ephemerons cost a collection. Work is counted, not timed.
#include <boost/test/unit_test.hpp>
#include <cstdint>
#include <string>

#include "conformance/weak_requests.hpp"
#include "support/lab_answers.hpp"

namespace hl::test {
namespace {

void run_request(Session& session, const std::string& request) {
  const std::string_view results = session.exec_json(request);
  BOOST_TEST_REQUIRE(!contains(results, "error"), results.substr(0, 200));
}

// The work that a request counts against a quota.
std::uint64_t work_of(Session& session, const std::string& request) {
  const std::uint64_t before = session.meter().work_left;
  run_request(session, request);
  return before - session.meter().work_left;
}

std::uint64_t work_on_chain(std::uint32_t pairs, std::string_view shape, std::string_view order,
                            const std::string& operation) {
  Session session;
  run_request(session, ephemeron_chain(pairs, shape, order));
  const std::uint64_t work = work_of(session, "[" + operation + "]");
  BOOST_TEST(contains(session.exec_json(R"([["stats"]])"), R"("freed":0)"));
  return work;
}

// Minors beside `old` objects, which `promotion` makes old after their weak links are made or
// before. Each minor has young objects linked to o1 in every way.
std::uint64_t work_of_minors(std::uint32_t old, const std::string& promotion, bool links_first) {
  Session session;
  run_request(session,
              R"([["chain", )" + std::to_string(old) + R"(, 8], ["set_global", "g", "o1"]])");
  if (links_first) run_request(session, weak_links_among(old));
  run_request(session, promotion);
  if (!links_first) run_request(session, weak_links_among(old));

  boost::json::array minors;
  for (std::uint64_t round = 0; round < 10; ++round) {
    const std::string kept = nth_id(old + 2 * round + 1);
    const std::string dead = nth_id(old + 2 * round + 2);
    minors.push_back({"churn", 2, 8, 9, "g", "f"});
    minors.push_back({"set_weak", "o1", "young", dead});
    minors.push_back({"set_ephemeron", "o1", "o1", kept});
    minors.push_back({"set_ephemeron", "o1", dead, "o1"});
    minors.push_back({"set_ephemeron", dead, "o1", "o1"});
    minors.push_back(boost::json::array{"minor"});
  }
  return work_of(session, boost::json::serialize(minors));
}

BOOST_AUTO_TEST_SUITE(weak_growth)

BOOST_AUTO_TEST_CASE(a_chain_of_ephemerons_is_linear_in_any_order) {
  for (const std::string_view shape : kChainShapes) {
    for (const std::string_view order : kChainOrders) {
      for (const std::string operation :
           {R"(["collect"])", R"(["minor"])", R"(["trace", true], ["collect"])", R"(["why", "o1"])",
            R"(["retained", "o1"])", R"(["simulate", "mark-sweep"])"}) {
        BOOST_TEST_INFO_SCOPE(shape << ", " << order << ": " << operation);
        const std::uint64_t small = work_on_chain(100, shape, order, operation);
        BOOST_TEST(small >= 100U);
        BOOST_TEST(work_on_chain(1000, shape, order, operation) <= 12 * small);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_minor_does_not_read_weak_links_among_old_objects) {
  for (const std::string promotion : {R"([["collect"]])", R"([["minor"], ["minor"]])"}) {
    for (const bool links_first : {true, false}) {
      BOOST_TEST_INFO_SCOPE(promotion << (links_first ? " after" : " before") << " the links");
      BOOST_TEST(work_of_minors(2000, promotion, links_first) ==
                 work_of_minors(20, promotion, links_first));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace hl::test
