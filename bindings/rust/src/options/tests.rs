//! The options' types agree with the engine's table.

use std::collections::BTreeSet;

use super::*;
use crate::operations::METHODS;
use crate::{Heap, OptionInfo};

/// What a Rust type, or an option in the table, allows.
#[derive(Debug, PartialEq)]
pub enum Shape {
    Integer,
    Boolean,
    Text,
    Seed,
    Map,
    Json,
    Choice(BTreeSet<String>),
    List(Box<Shape>),
    Nullable(Box<Shape>),
    Keys(BTreeMap<String, Shape>),
}

pub trait HasShape {
    fn shape() -> Shape;
}

macro_rules! shapes {
    ($($type:ty => $shape:ident),*) => {
        $(impl HasShape for $type {
            fn shape() -> Shape {
                Shape::$shape
            }
        })*
    };
}

shapes!(u32 => Integer, u64 => Integer, bool => Boolean, String => Text, Seed => Seed);
shapes!(BTreeMap<String, u64> => Map, Value => Json);

impl<T: HasShape> HasShape for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape().into())
    }
}

impl<T: HasShape> HasShape for Option<T> {
    fn shape() -> Shape {
        Shape::Nullable(T::shape().into())
    }
}

fn shape_of_option(option: &OptionInfo) -> Shape {
    let shape = match option.kind.as_str() {
        "integer" => Shape::Integer,
        "boolean" => Shape::Boolean,
        "text" | "object" => Shape::Text,
        "seed" => Shape::Seed,
        "map" => Shape::Map,
        "choice" => Shape::Choice(option.choices.iter().cloned().collect()),
        "list" if option.items.is_empty() => Shape::List(Shape::Json.into()),
        "list" => Shape::List(shape_of_options(&option.items).into()),
        other => panic!("no Rust type stands for {other}"),
    };
    if option.nullable { Shape::Nullable(shape.into()) } else { shape }
}

fn shape_of_options(options: &[OptionInfo]) -> Shape {
    Shape::Keys(options.iter().map(|each| (each.name.clone(), shape_of_option(each))).collect())
}

/// The options in a method's parameter, given the parameter's type as it is spelled.
fn shape_of_parameter(spelled: &str) -> Option<Shape> {
    macro_rules! find {
        ($($type:ty),*) => { [$((stringify!($type), <$type>::shape())),*] };
    }
    let known = find!(
        Settings,
        ExplainOptions,
        RecordOptions,
        SimulateOptions,
        CompareOptions,
        DrawOptions,
        PlotOptions,
        QuizOptions,
        CheckOptions,
        GradeOptions
    );
    known.into_iter().find(|(name, _)| spelled.contains(name)).map(|(_, shape)| shape)
}

#[test]
fn every_method_takes_its_operations_options() {
    for operation in Heap::new().help().unwrap() {
        let declared = METHODS
            .iter()
            .filter(|method| method.operation == operation.name)
            .find_map(|method| shape_of_parameter(method.types.last()?))
            .unwrap_or(Shape::Keys([].into()));
        assert_eq!(declared, shape_of_options(&operation.options), "{}", operation.name);
    }
}

#[test]
fn a_run_takes_the_engines_options() {
    let Shape::Keys(mut declared) = RunOptions::shape() else { unreachable!() };
    declared.insert("answer".into(), Answer::shape());
    assert_eq!(Shape::Keys(declared), shape_of_options(&Heap::new().run_options().unwrap()));
}
