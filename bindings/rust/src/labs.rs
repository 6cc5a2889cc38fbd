//! Running lab files, and what each line gives.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::options::Answer;
use crate::{Error, Heap, RunOptions};

impl Heap {
    /// Runs the contents of a lab file, in text or JSON form. Its names last as long as the heap.
    ///
    /// `Err` means that a line could not be read and nothing ran.
    pub fn run_lab(&mut self, lab: impl AsRef<[u8]>) -> Result<Vec<LabLine>, Error> {
        self.run_lab_with(lab, RunOptions::new())
    }

    /// As [`run_lab`](Self::run_lab), with options. A wrong one refuses the lab too.
    pub fn run_lab_with(
        &mut self,
        lab: impl AsRef<[u8]>,
        options: RunOptions,
    ) -> Result<Vec<LabLine>, Error> {
        self.run_lab_for(Answer::Entries, lab.as_ref(), options)
    }

    /// As [`run_lab_with`](Self::run_lab_with), but quicker, as it gives only each line's result.
    pub fn run_lab_results(
        &mut self,
        lab: impl AsRef<[u8]>,
        options: RunOptions,
    ) -> Result<Vec<Value>, Error> {
        self.run_lab_for(Answer::Results, lab.as_ref(), options)
    }

    /// As [`run_lab_with`](Self::run_lab_with), but quicker, as it leaves out each line's
    /// `operation` and `result`.
    pub fn run_lab_text(
        &mut self,
        lab: impl AsRef<[u8]>,
        options: RunOptions,
    ) -> Result<Vec<LabLine<()>>, Error> {
        self.run_lab_for(Answer::Text, lab.as_ref(), options)
    }

    fn run_lab_for<T: DeserializeOwned>(
        &mut self,
        answer: Answer,
        lab: &[u8],
        options: RunOptions,
    ) -> Result<Vec<T>, Error> {
        #[derive(Serialize)]
        struct AllOptions {
            answer: Answer,
            #[serde(flatten)]
            others: RunOptions,
        }
        self.ask(AllOptions { answer, others: options }, |handle, json| handle.run_lab(lab, json))
    }
}

/// One operation of a lab, with its result and the verdict on its prediction.
///
/// `Json` is `()` where [`Heap::run_lab_text`] has left out the operation and the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabLine<Json = Value> {
    /// The line number, from 1.
    pub line: usize,
    /// The operation as JSON, with ids in place of names.
    #[serde(default)]
    pub operation: Json,
    /// Its result, or `"error: CODE"`.
    #[serde(default)]
    pub result: Json,
    /// The operation as text for a reader.
    pub source: String,
    /// The result as text for a reader, with names and ranges.
    pub shown: String,
    /// Why the operation failed. It is there exactly when it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The name given with `as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The prediction as typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicted: Option<String>,
    /// Whether the prediction has a `?`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blank: bool,
    /// The prediction as JSON, unless there is none or it is all blank.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub expected: Option<Value>,
    /// Whether the prediction was right, unless there is none or it is all blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correct: Option<bool>,
    /// The narrated events, if the run asked for [`steps`](RunOptions::steps).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<crate::Report>,
}

/// Keeps a prediction of null apart from no prediction.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
