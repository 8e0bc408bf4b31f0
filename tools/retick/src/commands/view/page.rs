//! One file from the viewer's sources and a recording's data. `viewer/data.js` reads it back.

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use flate2::Compression;
use flate2::write::GzEncoder;
use retick_replay::Report;
use serde::Serialize;

use super::map::Map;
use super::tracks::PackedRun;

macro_rules! sources {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../viewer/", $name))),*]
    };
}

/// Each after those that it imports. They share one scope in the page.
const SCRIPTS: [&str; 10] = sources![
    "data.js",
    "dom.js",
    "colours.js",
    "terrain.js",
    "map.js",
    "plot.js",
    "inspector.js",
    "search.js",
    "timeline.js",
    "main.js"
];

#[derive(Serialize)]
pub struct Page<'a> {
    pub since: u64,
    pub until: u64,
    pub notes: &'a [String],
    pub runs: Vec<PackedRun>,
    pub maps: Vec<Map>,
    pub report: Option<Report>,
}

/// The numbers that are too many for JSON.
#[derive(Default)]
pub struct Words(Vec<u32>);

impl Words {
    /// Adds each number as its zigzag difference from the one before. Returns where they start.
    pub fn push_differences(&mut self, numbers: impl IntoIterator<Item = u32>) -> usize {
        let (start, mut before) = (self.0.len(), 0);
        self.0.extend(numbers.into_iter().map(|number| {
            let difference = number
                .wrapping_sub(std::mem::replace(&mut before, number))
                .cast_signed();
            (difference << 1 ^ difference >> 31).cast_unsigned()
        }));
        start
    }
}

impl Page<'_> {
    /// Nothing from a recording stands in the page but as base64, so none of it can become markup.
    pub fn html(&self, words: &Words) -> Result<String> {
        let json = serde_json::to_vec(self)?;
        let mut data = GzEncoder::new(Vec::new(), Compression::default());
        data.write_all(&u32::try_from(json.len())?.to_le_bytes())?;
        data.write_all(&json)?;
        for byte in 0..4 {
            data.write_all(
                &words
                    .0
                    .iter()
                    .map(|word| word.to_le_bytes()[byte])
                    .collect::<Vec<u8>>(),
            )?;
        }
        let lines = SCRIPTS
            .iter()
            .flat_map(|script| script.lines())
            .filter(|line| !line.starts_with("import "));
        let script = lines.collect::<Vec<&str>>().join("\n");
        let [html, style] = sources!["page.html", "page.css"];
        Ok(html
            .replace(
                r#"<link rel="stylesheet" href="page.css">"#,
                &format!("<style>{style}</style>"),
            )
            .replace(r#" src="main.js">"#, &format!(">{script}"))
            .replace(
                "{{data}}",
                &base64::engine::general_purpose::STANDARD.encode(data.finish()?),
            ))
    }
}
