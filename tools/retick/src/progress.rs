//! Progress on stderr, shown only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar over `total` ticks, or a counter if that is unknown. Call `inc(1)`; dropping it clears it.
pub fn ticks(doing: &'static str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len} ticks, {eta} left",
        ),
        None => (
            ProgressBar::new_spinner(),
            "{spinner:.cyan} {msg} {human_pos} ticks",
        ),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style.progress_chars("━╸─"))
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// A counter of whole runs.
pub fn runs(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner:.cyan} {msg} {human_pos} runs");
    ticks(doing, None).with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}
