//! The crate's public behaviour.

mod items;
mod loot;
mod real_catalogues;
mod spawn_rules;
mod trades;

use retick_content::{Diagnostics, Pack, PackStack};
use retick_definitions::Catalogue;

/// The catalogue of one pack, and the codes of its diagnostics.
fn catalogue_with_codes(files: &[(&str, &str)]) -> (Catalogue, Vec<&'static str>) {
    let (stack, diagnostics) = (
        PackStack::from_iter([Pack::from_files("test", files.iter().copied())]),
        Diagnostics::new(),
    );
    (Catalogue::load(&stack, &diagnostics), diagnostics.codes())
}

/// The catalogue of a pack that has no fault.
fn catalogue(files: &[(&str, &str)]) -> Catalogue {
    let (catalogue, codes) = catalogue_with_codes(files);
    assert_eq!(codes, [""; 0]);
    catalogue
}

/// Asserts that `hits` of `trials` is within four standard errors of a probability.
#[track_caller]
fn assert_share(hits: usize, trials: usize, probability: f64) {
    let expected = trials as f64 * probability;
    let error = (expected * (1.0 - probability)).sqrt();
    assert!(
        (hits as f64 - expected).abs() <= 4.0 * error,
        "{hits} of {trials}, expected {expected}"
    );
}
