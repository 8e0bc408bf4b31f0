//! The filter grammar, in all its spellings.

use retick_content::{Params, did_you_mean};

use super::table::{DomainKind, ValueKind};
use super::{Filter, FilterTest, FilterValue, Operand, Operator, Subject, Test};
use crate::mentions;

type Combine = fn(Vec<Filter>) -> Filter;

const GROUPS: [(&str, Combine); 8] = [
    ("all_of", Filter::AllOf),
    ("all", Filter::AllOf),
    ("and", Filter::AllOf),
    ("any_of", Filter::AnyOf),
    ("any", Filter::AnyOf),
    ("or", Filter::AnyOf),
    ("none_of", Filter::NoneOf),
    ("not", Filter::NoneOf),
];

/// In the order of the integer encoding, of which vanilla attests only 7, for boots.
const LOCATIONS: [&str; 11] = [
    "any",
    "hand",
    "main_hand",
    "armor",
    "head",
    "torso",
    "leg",
    "feet",
    "body",
    "inventory",
    "off_hand",
];
const DIFFICULTIES: [&str; 4] = ["peaceful", "easy", "normal", "hard"];

impl Filter {
    /// The filter under `key`; `None` if it is absent or empty.
    pub fn read(params: &Params, key: &str) -> Option<Self> {
        Self::from_value(&params.child(key)?)
    }

    /// The filter that this value is; `None` if it is empty.
    pub fn from_value(value: &Params) -> Option<Self> {
        let mut parts = members(value);
        if parts.len() > 1 {
            Some(Self::AllOf(parts))
        } else {
            parts.pop()
        }
    }
}

/// The filters of a list, or the test and the groups of an object.
fn members(value: &Params) -> Vec<Filter> {
    if value.json().as_array().is_some() {
        return value
            .elements()
            .iter()
            .filter_map(Filter::from_value)
            .collect();
    }
    let mut parts = Vec::new();
    if value.raw("test").is_some() {
        parts.push(leaf(value).map_or_else(
            || {
                value.ignore(&["subject", "operator", "domain", "value"]);
                Filter::Unreadable(value.place())
            },
            Filter::Test,
        ));
    }
    for (key, combine) in GROUPS {
        let group = value
            .child(key)
            .map(|group| members(&group))
            .unwrap_or_default();
        if !group.is_empty() {
            parts.push(combine(group));
        }
    }
    parts.extend(
        value
            .json()
            .members()
            .iter()
            .filter_map(|member| shorthand(value, &member.key)),
    );
    parts
}

/// The oldest spelling: `[SUBJECT_]with[out]_families` or `_components`, with one name or a list.
fn shorthand(params: &Params, key: &str) -> Option<Filter> {
    let lower = key.to_ascii_lowercase();
    let (subject, rest) = lower.split_once("with")?;
    let subject = match subject {
        "" => Subject::Own,
        _ => {
            Subject::NAMES
                .iter()
                .find(|(name, _)| subject.strip_suffix('_') == Some(name))?
                .1
        }
    };
    let (combine, test): (Combine, _) = match rest {
        "_families" => (Filter::AnyOf, Test::IsFamily),
        "out_families" => (Filter::NoneOf, Test::IsFamily),
        "_components" => (Filter::AnyOf, Test::HasComponent),
        "out_components" => (Filter::NoneOf, Test::HasComponent),
        _ => return None,
    };
    let leaves = params.texts(key).into_iter().map(|name| {
        let (value, place) = (FilterValue::Text(name), params.place_of(key));
        Filter::Test(FilterTest {
            test,
            subject,
            operator: Operator::Equal,
            domain: String::new(),
            operand: Operand::of(test, "", &value),
            value,
            place,
        })
    });
    Some(combine(leaves.collect()))
}

fn leaf(params: &Params) -> Option<FilterTest> {
    let name = params.text("test")?;
    let Some(test) = Test::named(name) else {
        let hint = did_you_mean(name, Test::ALL.iter().map(|test| test.name()));
        params.warn(
            "test",
            "filter.unknown",
            format!("there is no test `{name}`, so this is false{hint}"),
        );
        return None;
    };
    let subject = Subject::read(params, "subject")?;
    let operator = encoded(
        params,
        "operator",
        &Operator::NAMES,
        Operator::LessOrEqual as usize + 1,
    )?;
    let (domain, value) = (domain(params, test)?, value(params, test)?);
    if subject == Subject::Own && test.domain_kind() == Some(DomainKind::Property) {
        mentions::note(params, mentions::OWN_PROPERTY, &domain);
    }
    Some(FilterTest {
        test,
        subject,
        operator,
        operand: Operand::of(test, &domain, &value),
        domain,
        value,
        place: params.place(),
    })
}

impl Subject {
    /// A name or its number; `self` if absent, and `None` once a bad one is reported.
    pub(crate) fn read(params: &Params, key: &str) -> Option<Self> {
        encoded(params, key, &Self::NAMES, Self::NAMES.len())
    }
}

fn domain(params: &Params, test: Test) -> Option<String> {
    let Some(kind) = test.domain_kind() else {
        params.ignore(&["domain"]);
        return Some(String::new());
    };
    match kind {
        DomainKind::Location => word(params, "domain", LOCATIONS),
        _ if !params.has("domain") => missing(params, test, "domain"),
        DomainKind::Property => params.text("domain").map(str::to_owned),
        DomainKind::GameRule => params.text("domain").map(str::to_ascii_lowercase),
    }
}

fn value(params: &Params, test: Test) -> Option<FilterValue> {
    let given = params.raw("value").is_some();
    let text = match test.value_kind() {
        ValueKind::Flag if given => return params.optional_flag("value").map(FilterValue::Bool),
        ValueKind::Flag => return Some(FilterValue::Bool(true)),
        ValueKind::Location => word(params, "value", LOCATIONS),
        ValueKind::OptionalKeyword | ValueKind::OptionalName if !given => Some(String::new()),
        _ if !given => missing(params, test, "value"),
        ValueKind::Integer => {
            return params
                .optional_number("value")
                .map(|number| FilterValue::Number(number.trunc()));
        }
        ValueKind::Decimal => return params.optional_number("value").map(FilterValue::Number),
        ValueKind::Difficulty => word(params, "value", DIFFICULTIES),
        ValueKind::Keyword | ValueKind::OptionalKeyword => {
            params.text("value").map(str::to_ascii_lowercase)
        }
        ValueKind::Name | ValueKind::OptionalName => params.text("value").map(str::to_owned),
    };
    text.map(FilterValue::Text)
}

fn missing(params: &Params, test: Test, key: &str) -> Option<String> {
    params.warn(
        "test",
        "filter.incomplete",
        format!("`{}` needs a `{key}`, so this is false", test.name()),
    );
    None
}

fn word<const N: usize>(params: &Params, key: &str, words: [&str; N]) -> Option<String> {
    encoded(params, key, &words.map(|word| (word, word)), N).map(str::to_owned)
}

/// A choice by name, or by its index among the first `numbered`. An absent key is the first choice.
fn encoded<T: Copy>(
    params: &Params,
    key: &str,
    choices: &[(&str, T)],
    numbered: usize,
) -> Option<T> {
    let Some(index) = params.raw(key).map_or(Some(0), |json| json.as_i64()) else {
        return params.choice(key, choices);
    };
    let chosen = usize::try_from(index)
        .ok()
        .filter(|&index| index < numbered);
    if chosen.is_none() {
        params.warn(key, "parameter.value", format!("`{key}` cannot be {index}"));
    }
    chosen.map(|index| choices[index].1)
}
