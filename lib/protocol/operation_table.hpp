#pragma once

#include <array>

#include "protocol/handlers.hpp"
#include "protocol/method_handler.hpp"
#include "protocol/option_table.hpp"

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
inline constexpr Parameter scalar{"value", Expects::value};
inline constexpr Parameter target{"target", Expects::reference};
inline constexpr Parameter table{"table", Expects::object};
inline constexpr Parameter key{"key", Expects::object};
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
inline constexpr auto cut_ends = words("object", "roots");
inline constexpr Parameter near{"near", Expects::choice, true, 0, cut_ends};
inline constexpr Parameter k{"k", Expects::count};
inline constexpr Parameter collector{"collector", Expects::choice, false, 0,
                                     textbook::algorithm_names};
inline constexpr auto help_topics = words("operations", "run");
inline constexpr Parameter topic{"topic", Expects::choice, true, 0, help_topics};
inline constexpr Parameter on{"on", Expects::flag};
inline constexpr Parameter options{"options", Expects::options, true};

// clang-format off
inline constexpr auto operations = std::to_array<Operation>({
  {{"alloc", takes<size, finalizer>, Gives::id,
    "Allocate an object, with an optional finalizer: log or revive:NAME."}, calls<&Machine::alloc>},
  {{"chain", takes<nodes, size>, Gives::id,
    "Allocate n objects linked by their next fields, and give the first."}, calls<&Machine::chain>, loops},
  {{"churn", takes<rounds, size, keep, holder, field>, Gives::id_or_null,
    "Allocate n objects, storing every keep-th in a field of a global's object."}, calls<&Machine::churn>, loops},
  {{"set_field", takes<object, field, value>, Gives::done,
    "Store a reference, or null, in a field."}, calls<&Machine::set_field>},
  {{"get_field", takes<object, field>, Gives::id_or_null,
    "Read a field."}, calls<&Machine::get_field>},
  {{"copy_field", takes<src, src_field, dst, dst_field>, Gives::done,
    "Store what one field holds in another."}, calls<&Machine::copy_field>},
  {{"swap_fields", takes<a, a_field, b, b_field>, Gives::done,
    "Exchange what two fields hold."}, calls<&Machine::swap_fields>},
  {{"set_value", takes<object, field, scalar>, Gives::done,
    "Store a number, a string or a boolean in a field."}, calls<&Machine::set_value>},
  {{"get_value", takes<object, field>, Gives::value,
    "Read the number, string or boolean in a field."}, calls<&Machine::get_value>},
  {{"set_weak", takes<object, field, target>, Gives::done,
    "Store a reference that does not keep its target alive."}, calls<&Machine::set_weak>},
  {{"set_ephemeron", takes<table, key, value>, Gives::done,
    "Keep an object while both a table and a key are alive. Null removes the pair."}, calls<&Machine::set_ephemeron>},
  {{"get_ephemeron", takes<table, key>, Gives::id_or_null,
    "Read the value that a table has for a key."}, calls<&Machine::get_ephemeron>},
  {{"set_global", takes<name, value>, Gives::done,
    "Store a reference, or null, in a global variable."}, calls<&Machine::set_global>},
  {{"get_global", takes<name>, Gives::id_or_null,
    "Read a global variable."}, calls<&Machine::get_global>},
  {{"push_frame", takes<>, Gives::number,
    "Push an empty stack frame, and give the depth."}, calls<&Machine::push_frame>},
  {{"pop_frame", takes<>, Gives::number,
    "Drop the top frame with its locals, and give the depth."}, calls<&Machine::pop_frame>, needs_frame},
  {{"set_local", takes<name, value>, Gives::done,
    "Store a reference, or null, in a local of the top frame."}, calls<&Machine::set_local>, needs_frame},
  {{"get_local", takes<name>, Gives::id_or_null,
    "Read a local of the top frame."}, calls<&Machine::get_local>, needs_frame},
  {{"limit", takes<bytes>, Gives::done,
    "Cap the bytes in use, or lift the cap with null."}, calls<&Machine::limit>},
  {{"collect", takes<>, Gives::id_set,
    "Run a major collection, and give the ids it freed."}, handlers::collect},
  {{"minor", takes<>, Gives::id_set,
    "Run a minor collection, and give the ids it freed."}, handlers::minor},
  {{"live", takes<>, Gives::id_set,
    "List every object in the heap, garbage included."}, calls<&Machine::live>},
  {{"stats", takes<>, Gives::object,
    "Count objects, bytes, collections and objects freed."}, calls<&Machine::stats>},
  {{"gen_stats", takes<>, Gives::object,
    "Count objects, bytes and collections by generation."}, calls<&Machine::gen_stats>},
  {{"finalizer_log", takes<>, Gives::list,
    "List the objects whose finalizers have run, in the order they ran."}, calls<&Machine::finalizer_log>},
  {{"gen", takes<object>, Gives::text,
    "Tell whether an object is in the nursery or old."}, calls<&Machine::gen>},
  {{"configure", takes<settings>, Gives::done,
    "Change promote_age or collect_every.", configure_options}, handlers::configure},
  {{"label", takes<object, label>, Gives::done,
    "Give an object a type name for pictures and reports."}, calls<&Machine::label>},
  {{"inspect", takes<object>, Gives::object,
    "Describe one object and its fields."}, calls<&Machine::inspect>},
  {{"roots", takes<>, Gives::object,
    "List the globals and every frame's locals."}, calls<&Machine::roots>},
  {{"why", takes<object>, Gives::object,
    "Tell why an object is still in the heap, with the shortest path."}, calls<&Machine::why>},
  {{"retained", takes<object>, Gives::object,
    "Count what is reachable only through an object."}, calls<&Machine::retained>},
  {{"cut", takes<object, near>, Gives::set,
    "List the fewest references to clear, near the object or the roots."}, calls<&Machine::cut>},
  {{"leaks", takes<k>, Gives::list,
    "List up to k places where memory piles up."}, calls<&Machine::leaks>},
  {{"explain", takes<options>, Gives::object,
    "Report what holds the memory, what to clear and what that frees.", explain_options}, handlers::explain},
  {{"record", takes<on, options>, Gives::done,
    "Note what each line of a lab does, so that reports can cite lines.", record_options}, handlers::record},
  {{"trace", takes<on>, Gives::done,
    "Start or stop noting every step that the heap takes."}, calls<&Machine::trace>},
  {{"events", takes<>, Gives::list,
    "List the steps traced since the last time, and forget them."}, handlers::events},
  {{"narrate", takes<>, Gives::list,
    "As events, with a sentence for each."}, handlers::narrate},
  {{"simulate", takes<collector, options>, Gives::object,
    "Show what a textbook collector would do to the heap as it is.", simulate_options}, handlers::simulate},
  {{"compare", takes<options>, Gives::object,
    "Set every collector side by side on the heap as it is.", compare_options}, handlers::compare},
  {{"draw", takes<options>, Gives::object,
    "Draw the heap, as Graphviz DOT.", draw_options}, handlers::draw},
  {{"plot", takes<options>, Gives::object,
    "Chart memory over time since recording began.", plot_options}, handlers::plot},
  {{"quiz", takes<options>, Gives::object,
    "Write a worksheet and its key, or list the topics.", quiz_options}, handlers::quiz},
  {{"check", takes<options>, Gives::object,
    "Mark labs' predictions, or copies of a handout.", check_options}, handlers::check},
  {{"grade", takes<options>, Gives::object,
    "Start testing a student's collector, or go on with what it answered.", grade_options}, handlers::grade},
  {{"help", takes<topic>, Gives::list,
    "List the operations, or the options of a run."}, handlers::help},
});
// clang-format on

}  // namespace hl::declared
