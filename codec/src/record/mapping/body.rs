use retick_store::{BlockPos, Value, Vec3};

use super::{Context, Fields, Mapping, PLAYER, entry, finite};
use crate::nbt::{Compound, Kind, List};

/// How far a player's `Pos` is above the feet.
const EYE_HEIGHT_BLOCKS: f32 = 1.62001;

/// The list under `key`, if it is so many finite numbers.
pub(in crate::record) fn vector(record: &Compound, key: &str, length: usize) -> Option<Vec<f32>> {
    let parts = record.list(key).iter().map(finite);
    parts
        .collect::<Option<Vec<f32>>>()
        .filter(|parts| parts.len() == length)
}

fn field_vector(fields: &Fields, path: &str, length: usize) -> Option<Vec<f32>> {
    let parts: Vec<f32> = fields.typed(path)?;
    (parts.len() == length && parts.iter().all(|part| part.is_finite())).then_some(parts)
}

/// The record with its positions moved by so many blocks.
pub(crate) fn shifted(record: &Compound, offset_blocks: [f64; 3]) -> Compound {
    let mut record = record.clone();
    for key in ["Pos", "HomePos"] {
        if let Some(parts) = vector(&record, key, 3).filter(|_| offset_blocks != [0.0; 3]) {
            let moved = parts
                .into_iter()
                .zip(offset_blocks)
                .map(|(part, by)| (f64::from(part) + by) as f32);
            record.set(key, moved.collect::<List>());
        }
    }
    record
}

/// Subtraction alone can land a rounding error inside the floor that the player stands on.
fn feet_below(eyes: f32) -> f32 {
    let feet = eyes - EYE_HEIGHT_BLOCKS;
    let on_a_sixteenth = (feet * 16.0).round() / 16.0;
    if on_a_sixteenth + EYE_HEIGHT_BLOCKS == eyes {
        on_a_sixteenth
    } else {
        feet
    }
}

pub(super) struct Position;

impl Mapping for Position {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("Pos", Kind::List)]
    }

    fn read(&self, record: &Compound, context: Context<'_>, fields: &mut Fields) {
        if let Some(&[x, y, z]) = vector(record, "Pos", 3).as_deref() {
            fields.set(
                "position",
                Vec3::new(
                    x,
                    if context.kind == PLAYER {
                        feet_below(y)
                    } else {
                        y
                    },
                    z,
                ),
            );
        }
    }

    fn write(&self, fields: &Fields, old: &Compound, context: Context<'_>) -> Compound {
        let Some(mut parts) = field_vector(fields, "position", 3) else {
            return Compound::new();
        };
        if context.kind == PLAYER {
            let unmoved = vector(old, "Pos", 3)
                .map(|old| old[1])
                .filter(|&eyes| feet_below(eyes) == parts[1]);
            parts[1] = unmoved.unwrap_or(parts[1] + EYE_HEIGHT_BLOCKS);
        }
        Compound::new().with("Pos", List::from_iter(parts))
    }
}

/// A key, its field and their length. The game leaves the key out at zero.
pub(super) struct Motion(pub &'static str, pub &'static str, pub usize);

impl Mapping for Motion {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![(self.0, Kind::List)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        fields.set(
            self.1,
            Value::list(vector(record, self.0, self.2).unwrap_or(vec![0.0; self.2])),
        );
    }

    fn write(&self, fields: &Fields, _: &Compound, _: Context<'_>) -> Compound {
        let parts = field_vector(fields, self.1, self.2).unwrap_or(vec![0.0; self.2]);
        Compound::new().with(self.0, List::from_iter(parts))
    }
}

pub(super) struct Home;

impl Mapping for Home {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("HomePos", Kind::List)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        if let Some(&[x, y, z]) = vector(record, "HomePos", 3).as_deref() {
            fields.set("home", Vec3::new(x, y, z).cell());
        }
    }

    fn write(&self, fields: &Fields, _: &Compound, _: Context<'_>) -> Compound {
        let cell = fields.typed::<BlockPos>("home");
        entry(
            "HomePos",
            cell.map(|cell| List::from_iter([cell.x, cell.y, cell.z].map(|part| part as f32))),
        )
    }
}
