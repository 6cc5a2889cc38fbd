//! Options, typed and as JSON.

use heaplab::{
    Barrier, CheckOptions, DrawOptions, Error, Heap, Order, QuizOptions, Seed, SimulateOptions,
    Submission, Topic, json,
};

#[test]
fn typed_options_mean_what_json_ones_do() -> Result<(), Error> {
    let mut heap = Heap::new();
    heap.run_lab("chain 3 8 as A\nset_global g A")?;
    assert_eq!(
        heap.simulate("copying", SimulateOptions::new().order(Order::Depth).to_space(100))?,
        heap.simulate("copying", &json!({"order": "depth", "to_space": 100}))?
    );
    let refused = heap.simulate("copying", SimulateOptions::new().barrier(Barrier::Steele));
    assert_eq!(refused, Err(Error::InvalidSetting));
    assert_eq!(heap.draw(DrawOptions::new().most(0)), Err(Error::InvalidSetting));
    Ok(())
}

#[test]
fn a_quizs_key_gets_full_marks() -> Result<(), Error> {
    let mut heap = Heap::new();
    let quiz = heap.quiz(QuizOptions::new().topic(Topic::MarkSweep).seed(Seed::Number(7)))?;
    let text = |key: &str| quiz[key].as_str().unwrap().to_owned();
    let submissions = vec![Submission::new().lab(text("key"))];
    let marks = heap.check(CheckOptions::new().handout(text("sheet")).submissions(submissions))?;
    assert_eq!(marks.facts["passed"], true);
    Ok(())
}

#[test]
fn the_answer_to_help_loses_no_key() -> Result<(), Error> {
    let mut heap = Heap::new();
    let typed = [json!(heap.help()?), json!(heap.run_options()?)];
    assert_eq!(heap.run(json!([["help"], ["help", "run"]]))?, typed);
    Ok(())
}
