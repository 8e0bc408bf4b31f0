//! Java Edition's numbers for the four stats that a Bedrock client never computes for itself.

use std::collections::BTreeMap;

use retick_content::{
    Definition, Diagnostics, JAVA_STATS_FILE, Json, JsonKind, Member, Pack, PackStack, Place,
    namespaced,
};

/// A stat that Java decides, and the types that keep their pack's number all the same, because
/// Java publishes one that it replaces at spawn or in code.
struct Stat {
    java_name: &'static str,
    /// The components that hold it, each with the key of its value.
    holders: &'static [(&'static str, &'static str)],
    exceptions: &'static [&'static str],
}

const HEALTH: &str = "max_health";
const STATS: [Stat; 4] = [
    Stat {
        java_name: HEALTH,
        holders: &[("minecraft:health", "value")],
        exceptions: &[
            "horse",
            "donkey",
            "mule",
            "llama",
            "trader_llama",
            "slime",
            "magma_cube",
            "sulfur_cube",
        ],
    },
    Stat {
        java_name: "attack_damage",
        holders: &[
            ("minecraft:attack", "damage"),
            ("minecraft:attack_damage", "value"),
        ],
        exceptions: &["slime", "magma_cube", "hoglin", "zoglin", "iron_golem"],
    },
    Stat {
        java_name: "follow_range",
        holders: &[("minecraft:follow_range", "value")],
        exceptions: &[],
    },
    Stat {
        java_name: "knockback_resistance",
        holders: &[("minecraft:knockback_resistance", "value")],
        exceptions: &["ender_dragon", "armor_stand"],
    },
];

/// Bedrock's identifiers, and Java's for the same mobs.
const JAVA_NAMES: [(&str, &str); 5] = [
    ("evocation_illager", "evoker"),
    ("villager_v2", "villager"),
    ("zombie_villager_v2", "zombie_villager"),
    ("tropicalfish", "tropical_fish"),
    ("zombie_pigman", "zombified_piglin"),
];

/// A table of Java's base attributes, cut down to the stats that Java decides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JavaStats(BTreeMap<String, BTreeMap<&'static str, f32>>);

/// A value that is wrong, and why.
type Fault<'a> = (&'a Json, String);

impl JavaStats {
    /// Reads a table. Its rows are under their types' identifiers, or have a `type`; their
    /// `attributes` are a map from name to number, or a list of `{name, base_value}`.
    ///
    /// # Errors
    /// The first mistake, with its place in `file`.
    pub fn parse(text: &str, file: &Place) -> Result<Self, (Place, String)> {
        let table = Json::parse(text)
            .map_err(|error| (file.at(error.line, error.column), error.message))?;
        Self::read(&table).map_err(|(json, cause)| (file.of(json), cause))
    }

    fn read(table: &Json) -> Result<Self, Fault<'_>> {
        let mut rows = BTreeMap::new();
        for Member {
            key, value: row, ..
        } in table
            .as_object()
            .ok_or_else(|| expected(table, "an object with a row for each type"))?
        {
            row.as_object()
                .ok_or_else(|| expected(row, "an object with `attributes`"))?;
            let kind = row.get("type").map_or(Ok(&**key), |kind| {
                kind.as_str()
                    .ok_or_else(|| expected(kind, "a type's identifier"))
            })?;
            let stats = row
                .get("attributes")
                .map(read_attributes)
                .transpose()?
                .unwrap_or_default();
            if !stats.is_empty()
                && rows
                    .insert(namespaced(&identifier(kind, row)?), stats)
                    .is_some()
            {
                return Err((row, format!("`{kind}` has a row already")));
            }
        }
        let cause = "no row has `max_health`, `attack_damage`, `follow_range` or `knockback_resistance` among its `attributes`";
        if rows.is_empty() {
            Err((table, cause.to_owned()))
        } else {
            Ok(Self(rows))
        }
    }

    /// The table of the highest pack that has one; an empty one if none does.
    pub fn load(stack: &PackStack, diagnostics: &Diagnostics) -> Self {
        let parsed = stack
            .find(JAVA_STATS_FILE)
            .map(|file| Self::parse(file.text(), &file.place()));
        let reported = parsed
            .transpose()
            .inspect_err(|(place, cause)| diagnostics.error(place, "java_stats.invalid", cause));
        reported.ok().flatten().unwrap_or_default()
    }

    /// A pack of this table alone. Anywhere in a stack, it turns Java's numbers on.
    pub fn to_pack(&self) -> Pack {
        let row = |(kind, stats): (&String, &BTreeMap<&str, f32>)| {
            let stats: Vec<String> = stats
                .iter()
                .map(|(name, value)| format!("\"{name}\": {value}"))
                .collect();
            let kind = Json {
                kind: JsonKind::String(kind.as_str().into()),
                ..Json::NULL
            };
            format!("{kind}: {{\"attributes\": {{{}}}}}", stats.join(", "))
        };
        let rows: Vec<String> = self.0.iter().map(row).collect();
        Pack::from_files(
            "java-stats",
            [(JAVA_STATS_FILE, format!("{{\n{}\n}}\n", rows.join(",\n")))],
        )
    }

    /// Puts Java's numbers into the components of an entity file that declare these stats.
    pub fn apply(&self, definition: &mut Definition) {
        let name = definition
            .identifier
            .strip_prefix("minecraft:")
            .unwrap_or_default();
        let renamed = JAVA_NAMES.iter().find(|(bedrock, _)| *bedrock == name);
        let row = self
            .0
            .get(&definition.identifier)
            .or_else(|| self.0.get(&namespaced(renamed?.1)));
        let Some(row) = row else { return };
        let patch = |components: &Json| {
            map_members(components, |component, body| {
                let ruled = STATS
                    .iter()
                    .filter(|stat| !stat.exceptions.contains(&name))
                    .find_map(|stat| {
                        let (_, key) = stat
                            .holders
                            .iter()
                            .find(|(holder, _)| *holder == namespaced(component))?;
                        Some(with_stat(
                            body,
                            key,
                            *row.get(stat.java_name)?,
                            stat.java_name == HEALTH,
                        ))
                    });
                ruled.unwrap_or_else(|| body.clone())
            })
        };
        definition.data = map_members(&definition.data, |key, value| match key {
            "components" => patch(value),
            "component_groups" => map_members(value, |_, group| patch(group)),
            _ => value.clone(),
        });
    }
}

fn expected<'a>(found: &'a Json, what: &str) -> Fault<'a> {
    (
        found,
        format!("expected {what}, found {}", found.type_name()),
    )
}

/// A name in any letter case. One that no type can have would leave its row unused in silence.
fn identifier<'a>(written: &str, row: &'a Json) -> Result<String, Fault<'a>> {
    let name = written.trim().to_lowercase();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_:.-/".contains(letter);
    if name.chars().all(is_plain) && name.ends_with(|last: char| last.is_ascii_alphanumeric()) {
        Ok(name)
    } else {
        Err((row, format!("`{written}` is no type's identifier")))
    }
}

fn read_attributes(attributes: &Json) -> Result<BTreeMap<&'static str, f32>, Fault<'_>> {
    let mut written: Vec<(&str, &Json)> = attributes
        .members()
        .iter()
        .map(|member| (&*member.key, &member.value))
        .collect();
    if attributes.as_object().is_none() {
        for entry in attributes
            .as_array()
            .ok_or_else(|| expected(attributes, "a list or a map of attributes"))?
        {
            let pair = entry
                .get("name")
                .and_then(Json::as_str)
                .zip(entry.get("base_value"));
            written.push(pair.ok_or((
                entry,
                "an attribute needs a `name` and a `base_value`".to_owned(),
            ))?);
        }
    }
    let mut stats = BTreeMap::new();
    for (name, json) in written {
        let lower = name.trim().to_lowercase();
        let bare = lower
            .trim_start_matches("minecraft:")
            .trim_start_matches("generic.");
        let Some(stat) = STATS.iter().find(|stat| stat.java_name == bare) else {
            continue;
        };
        let value = json.as_f64().ok_or_else(|| expected(json, "a number"))? as f32;
        if !value.is_finite() || value < 0.0 || (value == 0.0 && bare == HEALTH) {
            return Err((json, format!("`{name}` cannot be {json}")));
        }
        stats.insert(stat.java_name, value);
    }
    Ok(stats)
}

/// An object with each value changed, and every position kept. Anything else stays as it is.
fn map_members(object: &Json, change: impl Fn(&str, &Json) -> Json) -> Json {
    let changed = |member: &Member| Member {
        value: change(&member.key, &member.value),
        ..member.clone()
    };
    let kind = object
        .as_object()
        .map(|members| JsonKind::Object(members.iter().map(changed).collect()));
    Json {
        kind: kind.unwrap_or_else(|| object.kind.clone()),
        ..*object
    }
}

/// A component's body with `value` under `key`. Its `max` becomes that too, or makes room for it.
fn with_stat(body: &Json, key: &str, value: f32, is_its_max: bool) -> Json {
    let number = Json {
        kind: JsonKind::Float(value.into()),
        ..*body
    };
    let is_replaced = |member: &Member| {
        &*member.key == "max" && (is_its_max || member.value.as_f64() < Some(value.into()))
    };
    let kept = body
        .members()
        .iter()
        .filter(|member| &*member.key != key)
        .map(|member| Member {
            value: if is_replaced(member) {
                number.clone()
            } else {
                member.value.clone()
            },
            ..member.clone()
        });
    let own = Member {
        key: key.into(),
        line: body.line,
        column: body.column,
        value: number.clone(),
    };
    Json {
        kind: JsonKind::Object(kept.chain([own]).collect()),
        ..*body
    }
}
