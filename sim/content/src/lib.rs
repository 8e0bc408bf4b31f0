//! Behaviour packs, diagnostics, registries, tags and hook tables. Knows nothing of entities.
//!
//! ```
//! use retick_content::{Diagnostics, Pack, PackStack, Params};
//!
//! let pack = Pack::from_files("demo", [("entities/cow.json", r#"{"speed": 0.25, "helth": 4}"#)]);
//! let stack = PackStack::from_iter([pack]);
//! let diagnostics = Diagnostics::new();
//! for file in stack.files_in("entities") {
//!     let Some(json) = file.parse(&diagnostics) else { continue };
//!     let params = Params::new(&json, &file.place(), &diagnostics);
//!     assert_eq!(params.number("speed", 1.0), 0.25);
//!     assert_eq!(params.integer("health", 20), 20);
//!     params.report_unread();
//! }
//! assert!(diagnostics.to_vec()[0].message.contains("did you mean `health`?"));
//! ```

mod diagnostics;
mod json;
pub mod limits;
mod names;
mod pack;
mod params;

pub use diagnostics::{Diagnostic, Diagnostics, LoadError, Place, Related, Severity};
pub use json::{Json, JsonError, JsonKind, Member};
pub use names::{did_you_mean, namespaced, nearest};
pub use pack::{Pack, PackError, PackStack, SourceFile};
pub use params::{Params, Range, Unread};
