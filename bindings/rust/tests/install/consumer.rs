//! A course tool: runs the lab named by its argument, and fails unless its predictions hold.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lab = std::fs::read(std::env::args().nth(1).ok_or("name a lab")?)?;
    let lines = heaplab::Heap::new().run_lab(lab)?;
    let verdicts: Vec<bool> = lines.iter().filter_map(|line| line.correct).collect();
    assert!(!verdicts.is_empty() && !verdicts.contains(&false), "{lines:#?}");
    Ok(())
}
