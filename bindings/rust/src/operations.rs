//! A typed method for each operation.

use serde::de::IgnoredAny;
use serde_json::json;

use crate::handle::Handle;
use crate::{
    Amount, CheckOptions, CompareOptions, DrawOptions, Error, Event, ExplainOptions, FieldValue,
    Finalizer, GenStats, Generation, GradeOptions, Heap, Leak, Near, Object, ObjectId, Operation,
    OptionInfo, Options, PlotOptions, QuizOptions, RecordOptions, Report, Roots, Settings,
    SimulateOptions, Slot, Stats, Value, Why,
};

/// Declares methods as `"operation" => fn method(parameters) -> Result;`, where parameters are
/// named as in `help`. An operation with optional parameters has a row for each form. A result is
/// any type that deserializes, or is left out if it is always `true`.
macro_rules! operations {
    ($(
        $(#[$attribute:meta])*
        $operation:literal => fn $method:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)?;
    )*) => {
        impl Heap {
            $(
                $(#[$attribute])*
                pub fn $method(&mut self, $($parameter: $type),*)
                    -> Result<operations!(@type $($result)?), Error>
                {
                    operations!(@call self, ($operation, $($parameter,)*) $(, $result)?)
                }
            )*
        }

        #[cfg(test)]
        pub const METHODS: &[Method] = &[
            $(Method {
                operation: $operation,
                parameters: &[$(stringify!($parameter)),*],
                types: &[$(stringify!($type)),*],
            },)*
            Method { operation: "get_value", parameters: &["object", "field"], types: &[] },
            Method { operation: "help", parameters: &["topic"], types: &[] },
        ];
    };
    (@type) => { () };
    (@type $result:ty) => { $result };
    (@call $heap:ident, $words:expr) => { $heap.call::<IgnoredAny>($words).map(drop) };
    (@call $heap:ident, $words:expr, $result:ty) => { $heap.call::<$result>($words) };
}

operations! {
    /// Allocates an object of `size` bytes, collecting first if the heap is at its limit.
    "alloc" => fn alloc(size: u64) -> ObjectId;
    /// Allocates an object that has a finalizer.
    "alloc" => fn alloc_with_finalizer(size: u64, finalizer: Finalizer<'_>) -> ObjectId;
    /// Allocates `n` objects linked by their `next` fields, and gives the first.
    "chain" => fn chain(n: u64, size: u64) -> ObjectId;
    /// Allocates `n` objects, storing every `keep`th in `field` of the object that the global
    /// `holder` names. Gives the last one stored, which may have been freed since.
    "churn" => fn churn(n: u64, size: u64, keep: u64, holder: &str, field: &str) -> Option<ObjectId>;

    /// Stores a reference in a field, or clears it.
    "set_field" => fn set_field(object: ObjectId, field: &str, value: Option<ObjectId>);
    /// Reads a field's reference, weak or not. A field that holds none gives `None`.
    "get_field" => fn get_field(object: ObjectId, field: &str) -> Option<ObjectId>;
    /// Stores what one field holds in another.
    "copy_field" => fn copy_field(src: ObjectId, src_field: &str, dst: ObjectId, dst_field: &str);
    /// Exchanges what two fields hold.
    "swap_fields" => fn swap_fields(a: ObjectId, a_field: &str, b: ObjectId, b_field: &str);
    /// Stores a number, a string or a boolean in a field.
    "set_value" => fn set_value(object: ObjectId, field: &str, value: impl FieldValue);
    /// Stores a reference that does not keep `target` alive, or clears the field.
    "set_weak" => fn set_weak(object: ObjectId, field: &str, target: Option<ObjectId>);
    /// Keeps `value` alive for as long as both `table` and `key` are, or removes the pair.
    "set_ephemeron" => fn set_ephemeron(table: ObjectId, key: ObjectId, value: Option<ObjectId>);
    /// Reads the value that a table pairs with a key.
    "get_ephemeron" => fn get_ephemeron(table: ObjectId, key: ObjectId) -> Option<ObjectId>;

    /// Stores a reference in a global variable, or clears it.
    "set_global" => fn set_global(name: &str, value: Option<ObjectId>);
    /// Reads a global variable.
    "get_global" => fn get_global(name: &str) -> Option<ObjectId>;
    /// Pushes an empty stack frame, and gives the number of frames.
    "push_frame" => fn push_frame() -> u64;
    /// Drops the top frame with its locals, and gives the number of frames left.
    "pop_frame" => fn pop_frame() -> u64;
    /// Stores a reference in a local of the top frame, or clears it.
    "set_local" => fn set_local(name: &str, value: Option<ObjectId>);
    /// Reads a local of the top frame.
    "get_local" => fn get_local(name: &str) -> Option<ObjectId>;

    /// Caps the bytes in use, or lifts the cap.
    "limit" => fn limit(bytes: Option<u64>);
    /// Runs a major collection, and gives the ids it freed, ascending.
    "collect" => fn collect() -> Vec<ObjectId>;
    /// Runs a minor collection, and gives the ids it freed, ascending.
    "minor" => fn minor() -> Vec<ObjectId>;
    /// Changes the collector's settings. If one is invalid, none is applied.
    "configure" => fn configure(settings: Settings);

    /// Lists every object in the heap, garbage included, ascending.
    "live" => fn live() -> Vec<ObjectId>;
    /// Counts objects, bytes, collections and objects freed.
    "stats" => fn stats() -> Stats;
    /// Counts objects, bytes and collections by generation.
    "gen_stats" => fn gen_stats() -> GenStats;
    /// Lists the objects whose finalizers have run, in the order they ran.
    "finalizer_log" => fn finalizer_log() -> Vec<ObjectId>;
    /// Tells whether an object is young or old. This is the operation `gen`, a keyword in Rust.
    #[doc(alias = "gen")]
    "gen" => fn generation(object: ObjectId) -> Generation;
    /// Gives an object a type name for pictures and reports, or removes it.
    "label" => fn label(object: ObjectId, text: Option<&str>);
    /// Describes one object and its fields.
    "inspect" => fn inspect(object: ObjectId) -> Object;
    /// Lists the globals and every frame's locals.
    "roots" => fn roots() -> Roots;
    /// Lists the operations.
    "help" => fn help() -> Vec<Operation>;

    /// Tells why an object is still in the heap, with the shortest path.
    "why" => fn why(object: ObjectId) -> Why;
    /// Counts what is reachable only through an object, itself included.
    "retained" => fn retained(object: ObjectId) -> Amount;
    /// Lists the fewest references to clear to make an object unreachable.
    "cut" => fn cut(object: ObjectId, near: Near) -> Vec<Slot>;
    /// Lists up to `k` places where memory piles up, largest first.
    "leaks" => fn leaks(k: u64) -> Vec<Leak>;
    /// Reports on the heap, or on one object.
    "explain" => fn explain(options: ExplainOptions) -> Report;
    /// Notes what labs do, so that reports can cite lines.
    "record" => fn record(on: bool, options: RecordOptions);

    /// Starts or stops noting every step that the heap takes.
    "trace" => fn trace(on: bool);
    /// Lists the steps traced since the last time, and forgets them.
    "events" => fn events() -> Vec<Value>;
    /// As [`events`](Self::events), but each is an enum rather than JSON.
    "events" => fn typed_events() -> Vec<Event>;
    /// As [`events`](Self::events), with a sentence for each.
    "narrate" => fn narrate() -> Vec<Report>;
    /// Shows what a textbook collector would do to the heap as it is.
    "simulate" => fn simulate(collector: &str, options: impl Options<SimulateOptions>) -> Value;
    /// Sets every collector side by side on the heap as it is.
    "compare" => fn compare(options: impl Options<CompareOptions>) -> Report;
    /// Draws the heap. The key `dot` has the picture in Graphviz's language.
    "draw" => fn draw(options: impl Options<DrawOptions>) -> Value;
    /// Charts memory over time since [`record`](Self::record) was turned on.
    "plot" => fn plot(options: impl Options<PlotOptions>) -> Value;

    /// Writes a worksheet and its key, or with no `topic` lists the topics.
    "quiz" => fn quiz(options: impl Options<QuizOptions>) -> Value;
    /// Marks `submissions`, each against its own predictions or against a `handout`.
    "check" => fn check(options: impl Options<CheckOptions>) -> Report;
    /// Starts testing a student's collector, or goes on with the `output` that it gave.
    "grade" => fn grade(options: impl Options<GradeOptions>) -> Value;
}

impl Heap {
    /// Reads a field's value: a number, a string or a boolean. A field that holds none gives `None`.
    pub fn get_value(&mut self, object: ObjectId, field: &str) -> Result<Option<Value>, Error> {
        let request = [("get_value", object, field)];
        let [result]: [Option<Value>; 1] = self.ask(request, Handle::exec_json)?;
        let Some(error) = result.as_ref().and_then(Error::from_result) else { return Ok(result) };

        // Only a lab's entry tells a failure from a stored string, so ask again as a lab.
        match &self.run_lab(json!(request).to_string())?[..] {
            [line] if line.hint.is_some() => Err(Error::from_result(&line.result).unwrap_or(error)),
            [line] if Some(&line.result) == result.as_ref() => Ok(result),
            _ => Err(error),
        }
    }

    /// Lists the options of a lab's run. This is the operation `help run`.
    pub fn run_options(&mut self) -> Result<Vec<OptionInfo>, Error> {
        self.call(("help", "run"))
    }
}

/// A method's signature, for the tests that compare it with the engine's table.
#[cfg(test)]
pub struct Method {
    pub operation: &'static str,
    pub parameters: &'static [&'static str],
    pub types: &'static [&'static str],
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operation_has_a_method_that_takes_all_its_parameters() {
        for operation in Heap::new().help().unwrap() {
            let parameters: Vec<_> = operation.parameters.iter().map(|p| p.name.as_str()).collect();
            assert!(
                METHODS.iter().any(|m| m.operation == operation.name && m.parameters == parameters),
                "add a row for {} {parameters:?} to operations!",
                operation.name
            );
        }
    }

    #[test]
    fn every_method_is_a_form_of_an_operation() {
        let help = Heap::new().help().unwrap();
        for Method { operation: name, parameters: taken, .. } in METHODS {
            let operation = help.iter().find(|operation| operation.name == *name).expect(name);
            let (given, left_out) = operation.parameters.split_at_checked(taken.len()).expect(name);
            assert!(given.iter().map(|p| &p.name).eq(taken.iter()), "{name} takes {given:?}");
            assert!(left_out.iter().all(|p| p.optional), "{name} needs {left_out:?}");
        }
    }
}
