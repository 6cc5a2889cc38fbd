#pragma once

#include <boost/json/object.hpp>

#include "explain/analysis.hpp"
#include "explain/history.hpp"

// The facts of a report, as JSON. They are incomplete if the pace has stopped.

namespace hl {

struct ReportSources {
  Analysis& analysis;
  const Aliases& aliases;
  const History& history;
  Pace& pace;
};

boost::json::object report_on_heap(const ReportSources& sources, std::size_t most_suspects);

/// The object may have been freed.
boost::json::object report_on_object(const ReportSources& sources, Id id);

/// Either report in plain words. It says nothing that is not among the facts.
std::string report_text(const boost::json::object& facts);

}  // namespace hl
