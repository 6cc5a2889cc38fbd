//! The options of operations and of a lab's run. [`Heap::help`](crate::Heap::help) gives each
//! one's range and default, and the engine checks the values.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

#[cfg(test)]
mod tests;

/// What a method takes as its options `T`: a `T`, or a `&Value` with the same keys.
pub trait Options<T>: Serialize {}

impl<T> Options<T> for &Value {}
impl<T> Options<T> for &&Value {}

/// Declares a builder for a JSON object that holds only the keys that were set.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($(#[$key_doc:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
        #[must_use]
        pub struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$type>,)*
        }

        impl $name {
            /// Starts with no key set.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[$key_doc])*
                pub fn $key(mut self, $key: $type) -> Self {
                    self.$key = Some($key);
                    self
                }
            )*
        }

        impl Options<$name> for $name {}

        #[cfg(test)]
        impl tests::HasShape for $name {
            fn shape() -> tests::Shape {
                tests::Shape::Keys([$((stringify!($key).into(), <$type>::shape())),*].into())
            }
        }
    };
}

/// Declares an enum that is written as one of some words.
macro_rules! choice {
    ($(#[$doc:meta])* $visibility:vis $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $(#[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $variant,)*
        }

        #[cfg(test)]
        impl tests::HasShape for $name {
            fn shape() -> tests::Shape {
                tests::Shape::Choice([$($word.into()),*].into())
            }
        }
    };
}

options! {
    /// Changes for [`Heap::configure`](crate::Heap::configure). A key left out keeps its value.
    Settings {
        /// The minor collections that an object survives to become old: 1 to 15, at first 2.
        promote_age: u32,
        /// Runs a major collection after this many allocations, or never, as at first.
        collect_every: Option<u64>,
    }
}

options! {
    /// Changes for [`Heap::set_quota`](crate::Heap::set_quota). A key left out keeps its value, and
    /// `None` lifts it.
    Quota {
        /// Caps the objects in the heap.
        objects: Option<u64>,
        /// Caps the objects allocated and visited from now on.
        work: Option<u64>,
        /// Caps the size of one answer.
        response_bytes: Option<u64>,
    }
}

options! {
    /// How [`Heap::run_lab_with`](crate::Heap::run_lab_with) runs a lab. They hold for that call.
    RunOptions {
        /// Narrates each line, with up to this many like steps in a row.
        steps: u32,
        /// Stops after this line.
        until_line: u64,
        /// Interrupts the line `until_line` as this collection of it, counted from 1, starts.
        until_collection: u64,
        /// The number of the text's first line.
        first_line: u64,
    }
}

choice! {
    /// A run's option `answer`. It decides the result's type, so each choice has its own method.
    pub(crate) Answer { Entries = "entries", Results = "results", Text = "text", }
}

options! {
    /// What [`Heap::explain`](crate::Heap::explain) reports on.
    ExplainOptions {
        /// One object, by its id or a lab's name for it, instead of the whole heap.
        object: String,
        /// How many suspects to describe.
        suspects: u32,
    }
}

options! {
    /// What [`Heap::record`](crate::Heap::record) notes besides stores.
    RecordOptions {
        /// The id or name of an object. The heap notes which collection frees it.
        watch: String,
    }
}

options! {
    /// How [`Heap::compare`](crate::Heap::compare) lays out the heap.
    CompareOptions {
        /// The address at which the heap starts.
        base: u64,
        /// The bytes added to every object.
        header: u64,
        /// Every object's address, by id or name.
        addresses: BTreeMap<String, u64>,
        /// Also gives the working as text.
        table: bool,
    }
}

options! {
    /// How [`Heap::simulate`](crate::Heap::simulate) lays out the heap and runs the collector.
    SimulateOptions {
        /// The address at which the heap starts.
        base: u64,
        /// The bytes added to every object.
        header: u64,
        /// Every object's address, by id or name.
        addresses: BTreeMap<String, u64>,
        /// Also gives the working as text.
        table: bool,
        /// The order of marking or copying.
        order: Order,
        /// The address of the first copy, for `copying`.
        to_space: u64,
        /// The write barrier, for `incremental`.
        barrier: Barrier,
        /// A list of `["scan"]` and `["set_field", OBJ, field, REF]`, for `incremental`.
        script: Vec<Value>,
    }
}

choice! {
    /// The order in which a textbook collector visits objects.
    pub Order { Depth = "depth", Breadth = "breadth", }
}

choice! {
    /// The write barrier of an incremental collector.
    pub Barrier { Dijkstra = "dijkstra", Steele = "steele", Yuasa = "yuasa", None = "none", }
}

options! {
    /// How [`Heap::draw`](crate::Heap::draw) draws.
    DrawOptions {
        /// The id or name of an object to highlight, with what holds it.
        highlight: String,
        /// The most boxes to draw.
        most: u32,
        /// How many like objects it takes to fold them into one box.
        fold_from: u32,
    }
}

options! {
    /// What [`Heap::plot`](crate::Heap::plot) gives.
    PlotOptions {
        /// The form of the chart.
        format: PlotFormat,
    }
}

choice! {
    /// The form of a chart, which is also its key in the answer.
    pub PlotFormat { Svg = "svg", Csv = "csv", Points = "points", }
}

options! {
    /// Which worksheet [`Heap::quiz`](crate::Heap::quiz) writes.
    QuizOptions {
        /// What it is about.
        topic: Topic,
        /// How hard it is, from 1 to 3.
        level: u32,
        /// The same seed gives the same worksheet.
        seed: Seed,
    }
}

choice! {
    /// What a worksheet is about.
    pub Topic {
        Reachability = "reachability",
        Frames = "frames",
        Limit = "limit",
        Finalizers = "finalizers",
        Generations = "generations",
        Barrier = "barrier",
        Leaks = "leaks",
        MarkSweep = "mark-sweep",
        Compacting = "compacting",
        Copying = "copying",
        Counting = "counting",
        Incremental = "incremental",
    }
}

/// Picks a worksheet, or the programs that test a student's collector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Seed {
    /// A number.
    Number(u64),
    /// Any text, such as a student's id.
    Text(String),
}

options! {
    /// What [`Heap::check`](crate::Heap::check) marks.
    CheckOptions {
        /// The sheet that the submissions fill in.
        handout: String,
        /// What the students handed in.
        submissions: Vec<Submission>,
        /// Also gives each student's marks in Gradescope's format.
        gradescope: bool,
        /// More submissions follow in another call, which answers for these too.
        more: bool,
    }
}

options! {
    /// What one student handed in.
    Submission {
        /// What to call it in the marks.
        name: String,
        /// Its text.
        lab: String,
        /// This student's own handout.
        handout: String,
        /// Instead of `lab`, why the host could not read it.
        problem: String,
        /// Whether that problem is the file's size.
        too_large: bool,
    }
}

options! {
    /// How [`Heap::grade`](crate::Heap::grade) starts, or what the student's program then did.
    GradeOptions {
        /// The Part to test, from 1 to 4.
        part: u32,
        /// The same seed gives the same programs.
        seed: Seed,
        /// What the student's program printed for the last `input`.
        output: String,
        /// What it printed to standard error.
        errors: String,
        /// Why it stopped.
        ending: Ending,
        /// How it exited, in words for the report.
        exit: String,
        /// How long it took.
        milliseconds: u64,
    }
}

choice! {
    /// Why a student's program stopped.
    pub Ending { Exited = "exited", TimedOut = "timed out", Flooded = "flooded", }
}
