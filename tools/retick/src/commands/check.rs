use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use retick_content::{Diagnostic, Pack, PackStack, Severity};
use retick_replay::counted;
use retick_sim::{PackReport, registry};
use serde::Serialize;

use crate::output::{BAD, BOLD, DIM, GOOD, Out, PLAIN};
use crate::{Status, project};

/// Load behaviour packs and report what is wrong with them, and what is not simulated
///
/// An error means that content was dropped, and fails the check. A warning means that it loaded,
/// but may not do what was meant. Run --format github from the root of the repository. --json
/// prints `entities`, `notSimulated`, `notSimulatedReasons`, `clientOnly` and `diagnostics`.
///
/// Each finding has a code. `*.syntax` is JSON, Molang or a slash command that does not parse.
/// `*.unknown` is a component, filter, parameter or slash command that retick does not know, with
/// the nearest that it does. `*.missing` is something that is named and not defined, and
/// `*.unreached` an event or group that is defined and that no file, function or script names.
///
/// `parameter.*`, `property.*`, `manifest.invalid`, `block.invalid`, `structure.invalid` and
/// `state.undeclared` are values that are lacking, wrong or not declared. `family.missing` is a
/// family that no entity has and that is nearly one that some entity has. `script.start` is a
/// script that does not parse, imports what is not there, or throws as it starts. `script.map` is
/// a source map that cannot be read.
///
/// `command.no_effect` is a slash command that does nothing here, and `function.block` a `run { ...
/// }` block that the game needs moved to a file. `refused.*` is content that runs here and that the
/// game refuses. `limit.parts` and `limit.body` are a type with too many goals or too large a body.
/// `file.encoding` is bytes that are not text, `file.empty` an empty table, and
/// `entity.versionGate` a feature that is newer than the file's `format_version`.
#[derive(clap::Args)]
pub struct Args {
    /// The packs to report on: folders or archives, later ones winning
    /// [default: the last of RETICK_PACK or retick.toml]
    #[arg(value_name = "PACK")]
    checked: Vec<PathBuf>,
    /// A pack beneath them, such as vanilla, which is not reported on (repeatable)
    #[arg(long = "pack", value_name = "PATH")]
    beneath: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How to print: `github` adds annotations for GitHub Actions
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome<'a> {
    entities: &'a [String],
    not_simulated: Vec<&'a String>,
    not_simulated_reasons: &'a BTreeMap<String, String>,
    client_only: Vec<ClientOnly<'a>>,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct ClientOnly<'a> {
    name: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: &'static str,
    code: &'static str,
    pack: &'a str,
    path: &'a str,
    line: u32,
    column: u32,
    message: &'a str,
}

/// A diagnostic with its source line. The renderer replaces control characters.
struct Excerpt<'a>(&'a Diagnostic, &'a PackStack);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.0.render(self.1, f.alternate()))
    }
}

pub fn run(mut args: Args, out: &mut Out) -> Result<Status> {
    if args.checked.is_empty() {
        let own = project::stack()?.pop();
        args.checked.push(
            own.context("name the pack to check, or write a retick.toml with `retick init`")?,
        );
    }
    if args.beneath.is_empty() {
        args.beneath = project::stack_beneath(&args.checked)?;
    }
    let report = PackReport::open(&args.beneath, &args.checked, &registry())?;
    let passed =
        report.count(Severity::Error) == 0 && (!args.strict || report.diagnostics.is_empty());
    if args.json || args.format == Format::Json {
        out.json(&outcome(&report))?;
    } else {
        print(&report, passed, args.format, out)?;
    }
    Ok(if passed {
        Status::Passed
    } else {
        Status::Failed
    })
}

fn outcome(report: &PackReport) -> Outcome<'_> {
    let findings = report.diagnostics.iter().map(|found| Finding {
        severity: found.severity.name(),
        code: found.code,
        pack: &found.pack,
        path: &found.path,
        line: found.line,
        column: found.column,
        message: &found.message,
    });
    Outcome {
        entities: &report.entities,
        not_simulated: report.not_simulated.keys().collect(),
        not_simulated_reasons: &report.not_simulated,
        client_only: report
            .client_only
            .iter()
            .map(|(name, reason)| ClientOnly { name, reason })
            .collect(),
        diagnostics: findings.collect(),
    }
}

fn print(report: &PackReport, passed: bool, format: Format, out: &mut Out) -> Result<()> {
    for diagnostic in &report.diagnostics {
        match format {
            Format::Github => out.line(&[(PLAIN, &annotation(diagnostic, report.stack()))])?,
            _ => out.block(&Excerpt(diagnostic, report.stack()))?,
        }
    }
    for (title, names) in [
        ("Only for a client:", &report.client_only),
        ("Not simulated:", &report.not_simulated),
    ] {
        if !names.is_empty() {
            out.line(&[(BOLD, title)])?;
        }
        for (name, reason) in names {
            // GitHub would take a pack's name that starts a line with `::` for a command.
            let bullet = if format == Format::Github { "- " } else { "" };
            out.line(&[(PLAIN, &format!("  {bullet}{name}  ")), (DIM, reason)])?;
        }
    }
    let [errors, warnings] = [Severity::Error, Severity::Warning]
        .map(|severity| counted(report.count(severity) as u64, severity.name()));
    let types = counted(report.entities.len() as u64, "entity type");
    out.line(&[
        if passed {
            (GOOD, "ok")
        } else {
            (BAD, "FAILED")
        },
        (PLAIN, &format!("  {types}, {errors}, {warnings}")),
    ])
}

/// A workflow command that shows a finding on its line, or on the archive that holds its file.
fn annotation(found: &Diagnostic, stack: &PackStack) -> String {
    let data = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = |path: &Path| {
        property(
            path.to_string_lossy()
                .replace('\\', "/")
                .trim_start_matches("./"),
        )
    };
    let pack = stack
        .packs()
        .iter()
        .find(|pack| pack.name() == &*found.pack);
    let (place, message) = match pack.and_then(Pack::origin) {
        Some(folder) if folder.is_dir() => (
            format!(
                "file={},line={},col={},",
                file(&folder.join(&*found.path)),
                found.line,
                found.column
            ),
            found.message.clone(),
        ),
        archive => (
            archive
                .map(|archive| format!("file={},", file(archive)))
                .unwrap_or_default(),
            format!("{}: {}", found.place(), found.message),
        ),
    };
    format!(
        "::{} {place}title={}::{}",
        found.severity.name(),
        property(found.code),
        data(&message)
    )
}
