#pragma once

#include <array>

#include "protocol/handlers.hpp"
#include "protocol/operations.hpp"

// Every operation, declared once. This drives dispatch, argument checks, `help` and the lab reader.

namespace hl::declared {

using enum Operation::Trait;

template <const Parameter&... parameters>
inline constexpr std::array<Parameter, sizeof...(parameters)> takes{parameters...};

inline constexpr Parameter size{"size", Expects::size};
inline constexpr Parameter finalizer{"finalizer", Expects::finalizer, true};
inline constexpr Parameter nodes{"n", Expects::count, false, max_objects};
inline constexpr Parameter rounds{"n", Expects::count, false, max_churn};
inline constexpr Parameter keep{"keep", Expects::count, false, max_churn};
inline constexpr Parameter holder{"holder", Expects::name};
inline constexpr Parameter object{"object", Expects::object};
inline constexpr Parameter field{"field", Expects::field};
inline constexpr Parameter value{"value", Expects::reference};
inline constexpr Parameter src{"src", Expects::object};
inline constexpr Parameter src_field{"src_field", Expects::field};
inline constexpr Parameter dst{"dst", Expects::object};
inline constexpr Parameter dst_field{"dst_field", Expects::field};
inline constexpr Parameter a{"a", Expects::object};
inline constexpr Parameter a_field{"a_field", Expects::field};
inline constexpr Parameter b{"b", Expects::object};
inline constexpr Parameter b_field{"b_field", Expects::field};
inline constexpr Parameter name{"name", Expects::name};
inline constexpr Parameter bytes{"bytes", Expects::limit};
inline constexpr Parameter settings{"settings", Expects::options};
inline constexpr Parameter label{"text", Expects::label};
inline constexpr Parameter near{"near", Expects::choice, true};
inline constexpr Parameter k{"k", Expects::count};
inline constexpr Parameter collector{"collector", Expects::choice};
inline constexpr Parameter on{"on", Expects::flag};
inline constexpr Parameter options{"options", Expects::options, true};

// clang-format off
inline constexpr auto operations = std::to_array<Operation>({
  {{"alloc", takes<size, finalizer>, Gives::id,
    "Allocate an object, with an optional finalizer: log or revive:NAME."}, handlers::alloc},
  {{"chain", takes<nodes, size>, Gives::id,
    "Allocate n objects linked by their next fields, and give the first."}, handlers::chain, loops},
  {{"churn", takes<rounds, size, keep, holder, field>, Gives::id_or_null,
    "Allocate n objects, storing every keep-th in a field of a global's object."}, handlers::churn, loops},
  {{"set_field", takes<object, field, value>, Gives::done,
    "Store a reference, or null, in a field."}, handlers::set_field},
  {{"get_field", takes<object, field>, Gives::id_or_null,
    "Read a field."}, handlers::get_field, only_reads},
  {{"copy_field", takes<src, src_field, dst, dst_field>, Gives::done,
    "Store what one field holds in another."}, handlers::copy_field},
  {{"swap_fields", takes<a, a_field, b, b_field>, Gives::done,
    "Exchange what two fields hold."}, handlers::swap_fields},
  {{"set_global", takes<name, value>, Gives::done,
    "Store a reference, or null, in a global variable."}, handlers::set_global},
  {{"get_global", takes<name>, Gives::id_or_null,
    "Read a global variable."}, handlers::get_global, only_reads},
  {{"push_frame", takes<>, Gives::number,
    "Push an empty stack frame, and give the depth."}, handlers::push_frame},
  {{"pop_frame", takes<>, Gives::number,
    "Drop the top frame with its locals, and give the depth."}, handlers::pop_frame, needs_frame},
  {{"set_local", takes<name, value>, Gives::done,
    "Store a reference, or null, in a local of the top frame."}, handlers::set_local, needs_frame},
  {{"get_local", takes<name>, Gives::id_or_null,
    "Read a local of the top frame."}, handlers::get_local, needs_frame | only_reads},
  {{"limit", takes<bytes>, Gives::done,
    "Cap the bytes in use, or lift the cap with null."}, handlers::limit, only_reads},
  {{"collect", takes<>, Gives::id_set,
    "Run a major collection, and give the ids it freed."}, handlers::collect, collects},
  {{"minor", takes<>, Gives::id_set,
    "Run a minor collection, and give the ids it freed."}, handlers::minor, collects},
  {{"live", takes<>, Gives::id_set,
    "List every object in the heap, garbage included."}, handlers::live, only_reads},
  {{"stats", takes<>, Gives::object,
    "Count objects, bytes, collections and objects freed."}, handlers::stats, only_reads},
  {{"gen_stats", takes<>, Gives::object,
    "Count objects, bytes and collections by generation."}, handlers::gen_stats, only_reads},
  {{"finalizer_log", takes<>, Gives::list,
    "List the objects whose finalizers have run, in the order they ran."}, handlers::finalizer_log, only_reads},
  {{"gen", takes<object>, Gives::text,
    "Tell whether an object is in the nursery or old."}, handlers::gen, only_reads},
  {{"configure", takes<settings>, Gives::done,
    "Change promote_age or collect_every."}, handlers::configure, only_reads},
  {{"label", takes<object, label>, Gives::done,
    "Give an object a type name for pictures and reports."}, handlers::label},
  {{"inspect", takes<object>, Gives::object,
    "Describe one object and its fields."}, handlers::inspect, only_reads},
  {{"roots", takes<>, Gives::object,
    "List the globals and every frame's locals."}, handlers::roots, only_reads},
  {{"why", takes<object>, Gives::object,
    "Tell why an object is still in the heap, with the shortest path."}, handlers::why, only_reads},
  {{"retained", takes<object>, Gives::object,
    "Count what is reachable only through an object."}, handlers::retained, only_reads},
  {{"cut", takes<object, near>, Gives::set,
    "List the fewest references to clear, near the object or the roots."}, handlers::cut, only_reads},
  {{"leaks", takes<k>, Gives::list,
    "List up to k places where memory piles up."}, handlers::leaks, only_reads},
  {{"explain", takes<options>, Gives::object,
    "Report what holds the memory, what to clear and what that frees."}, handlers::explain, only_reads},
  {{"record", takes<on, options>, Gives::done,
    "Note what each line of a lab does, so that reports can cite lines."}, handlers::record, only_reads},
  {{"trace", takes<on>, Gives::done,
    "Start or stop noting every step that the heap takes."}, handlers::trace, only_reads},
  {{"events", takes<>, Gives::list,
    "List the steps traced since the last time, and forget them."}, handlers::events, only_reads},
  {{"narrate", takes<>, Gives::list,
    "As events, with a sentence for each."}, handlers::narrate, only_reads},
  {{"simulate", takes<collector, options>, Gives::object,
    "Show what a textbook collector would do to the heap as it is."}, handlers::simulate, only_reads},
  {{"compare", takes<options>, Gives::object,
    "Set every collector side by side on the heap as it is."}, handlers::compare, only_reads},
  {{"draw", takes<options>, Gives::object,
    "Draw the heap, as Graphviz DOT."}, handlers::draw, only_reads},
  {{"plot", takes<options>, Gives::object,
    "Chart memory over time since recording began."}, handlers::plot, only_reads},
  {{"quiz", takes<options>, Gives::object,
    "Write a worksheet and its key, or list the topics."}, handlers::quiz, only_reads},
  {{"check", takes<options>, Gives::object,
    "Mark labs' predictions, or copies of a handout."}, handlers::check, only_reads},
  {{"grade", takes<options>, Gives::object,
    "Start testing a student's collector, or go on with what it answered."}, handlers::grade, only_reads},
  {{"help", takes<>, Gives::list,
    "List the operations."}, handlers::help, only_reads},
});
// clang-format on

}  // namespace hl::declared
