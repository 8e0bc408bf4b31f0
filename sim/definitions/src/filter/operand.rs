//! What a test looks up, interned when the pack loads so that putting it allocates nothing.

use retick_content::namespaced;
use retick_store::Name;

use super::{FilterValue, Test};
use crate::ItemName;

/// The name or names behind a test's `value` or `domain`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operand {
    /// The test looks nothing up.
    None,
    /// A family in lower case, a component's whole name, or the field of a property, tag, effect
    /// or game rule.
    Name(Name),
    /// An item.
    Item(ItemName),
    /// Today's names for a block.
    Blocks(Vec<Name>),
}

impl Operand {
    pub(super) fn of(test: Test, domain: &str, value: &FilterValue) -> Self {
        let text = if let FilterValue::Text(text) = value {
            text.as_str()
        } else {
            ""
        };
        let name = match test {
            Test::IsFamily | Test::IsVehicleFamily | Test::IsControllingPassengerFamily => {
                text.to_lowercase()
            }
            Test::HasComponent | Test::HasItemWithComponent => namespaced(text),
            Test::BoolProperty | Test::EnumProperty | Test::FloatProperty | Test::IntProperty => {
                format!("property.{domain}")
            }
            Test::HasProperty => format!("property.{text}"),
            Test::HasTag => format!("tag.{text}"),
            Test::HasMobEffect => format!("effect.{}", text.trim_start_matches("minecraft:")),
            Test::IsGameRule => format!("gameRule.{domain}"),
            Test::HasEquipment | Test::HasDamagedEquipment => {
                return Self::Item(ItemName::parse(text));
            }
            Test::InBlock | Test::IsBlock => return Self::Blocks(retick_blocks::successors(text)),
            _ => return Self::None,
        };
        Self::Name(Name::new(&name))
    }

    /// The single name, if it is one.
    #[inline]
    pub fn name(&self) -> Option<Name> {
        if let Self::Name(name) = self {
            Some(*name)
        } else {
            None
        }
    }
}
