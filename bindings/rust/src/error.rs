//! Why an operation or a whole request failed.

use serde::Deserialize;

/// Why an operation or a whole request failed. An operation's error displays as its code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operation has the wrong shape or number of arguments.
    #[error("invalid arguments")]
    InvalidArguments,
    /// No operation has this name.
    #[error("unknown operation")]
    UnknownOperation,
    /// The stack is empty.
    #[error("no frame")]
    NoFrame,
    /// No object was ever allocated with this id, or `churn`'s global is empty.
    #[error("unknown object")]
    UnknownObject,
    /// The object has been collected.
    #[error("object freed")]
    ObjectFreed,
    /// A size is zero.
    #[error("invalid size")]
    InvalidSize,
    /// A count is zero.
    #[error("invalid count")]
    InvalidCount,
    /// A limit is zero.
    #[error("invalid limit")]
    InvalidLimit,
    /// A field's name is empty.
    #[error("invalid field")]
    InvalidField,
    /// A value is not a finite number, a string or a boolean.
    #[error("invalid value")]
    InvalidValue,
    /// A variable's name or a label is empty.
    #[error("invalid name")]
    InvalidName,
    /// A finalizer is neither `log` nor `revive:NAME`.
    #[error("invalid finalizer")]
    InvalidFinalizer,
    /// A setting or option has a value that it cannot take.
    #[error("invalid setting")]
    InvalidSetting,
    /// The simulated heap is at its limit.
    #[error("out of memory")]
    OutOfMemory,
    /// A stated limit or a quota was reached.
    #[error("too large")]
    TooLarge,
    /// The progress closure cancelled the request.
    #[error("interrupted")]
    Interrupted,
    /// The real machine has no more memory. The heap is still usable.
    #[error("host out of memory")]
    HostOutOfMemory,
    /// The engine gave a code that has no variant here.
    #[error("{0}")]
    Other(String),
    /// The request, lab or quota was refused whole, and nothing ran.
    #[error("invalid request{}: {message}", position(*line, *column))]
    InvalidRequest {
        /// What is wrong.
        message: String,
        /// The line of the fault, from 1, if it has a position.
        line: Option<usize>,
        /// The column of the fault, in characters from 1.
        column: Option<usize>,
    },
    /// The request holds a NUL, at which C would cut it short. Nothing ran.
    #[error("the request has a NUL at byte {offset}; in a JSON string, write \\u0000")]
    InteriorNul {
        /// The NUL's position, in bytes from 0.
        offset: usize,
    },
    /// The operations could not be written as JSON. Nothing ran.
    #[error("the request cannot be written as JSON: {0}")]
    Encoding(String),
    /// The engine's answer did not fit the Rust type for it.
    #[error("the answer cannot be read: {0}")]
    Decoding(String),
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
    message: String,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// The error that a result of a batch or a lab stands for, if it is `"error: CODE"`.
    ///
    /// The result of `get_value` may be a stored string of that form. To tell the two apart, use
    /// [`Heap::get_value`](crate::Heap::get_value) or a lab line's [`hint`](crate::LabLine::hint).
    pub fn from_result(result: &serde_json::Value) -> Option<Self> {
        result.as_str()?.strip_prefix("error: ").map(Self::from_code)
    }

    pub(crate) fn from_code(code: &str) -> Self {
        match code {
            "invalid arguments" => Self::InvalidArguments,
            "unknown operation" => Self::UnknownOperation,
            "no frame" => Self::NoFrame,
            "unknown object" => Self::UnknownObject,
            "object freed" => Self::ObjectFreed,
            "invalid size" => Self::InvalidSize,
            "invalid count" => Self::InvalidCount,
            "invalid limit" => Self::InvalidLimit,
            "invalid field" => Self::InvalidField,
            "invalid value" => Self::InvalidValue,
            "invalid name" => Self::InvalidName,
            "invalid finalizer" => Self::InvalidFinalizer,
            "invalid setting" => Self::InvalidSetting,
            "out of memory" => Self::OutOfMemory,
            "too large" => Self::TooLarge,
            "interrupted" => Self::Interrupted,
            "host out of memory" => Self::HostOutOfMemory,
            _ => Self::Other(code.into()),
        }
    }

    pub(crate) fn from_refusal(answer: &str) -> Self {
        match serde_json::from_str(answer) {
            Ok(Refusal { error, message, line, column }) if error == "invalid request" => {
                Self::InvalidRequest { message, line, column }
            }
            Ok(refusal) => Self::from_code(&refusal.error),
            Err(cause) => Self::decoding(cause),
        }
    }

    pub(crate) fn decoding(cause: impl ToString) -> Self {
        Self::Decoding(cause.to_string())
    }
}

fn position(line: Option<usize>, column: Option<usize>) -> String {
    line.zip(column)
        .map(|(line, column)| format!(" at line {line}, column {column}"))
        .unwrap_or_default()
}
