//! What filters need to know of biomes.

use retick_content::{Definition, Diagnostics, PackStack, Registry, namespaced};

/// One file of `biomes/`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biome {
    /// As written, such as `monster` or `frozen`.
    pub tags: Vec<String>,
    /// Below 0.15 it snows.
    pub temperature: f32,
    /// 0 where it never rains.
    pub downfall: f32,
    /// Whether the file calls it humid, or else whether its downfall is above 0.85.
    pub is_humid: bool,
}

impl Biome {
    /// Whether it has the tag, in any letter case and with or without `minecraft:`.
    pub fn has_tag(&self, tag: &str) -> bool {
        fn bare(tag: &str) -> &str {
            tag.strip_prefix("minecraft:").unwrap_or(tag)
        }
        self.tags
            .iter()
            .any(|own| bare(own).eq_ignore_ascii_case(bare(tag)))
    }

    fn read(definition: &Definition, diagnostics: &Diagnostics) -> Self {
        let components = definition.params(diagnostics).child_or_empty("components");
        let climate = components.child_or_empty("minecraft:climate");
        let downfall = climate.number("downfall", 0.5);
        let mut tags = components.child_or_empty("minecraft:tags").texts("tags");
        // Older formats write a tag as an empty component with no namespace.
        let keys = components
            .json()
            .members()
            .iter()
            .map(|member| &*member.key);
        tags.extend(keys.filter(|key| !key.contains(':')).map(String::from));
        let is_humid = components
            .child_or_empty("minecraft:humidity")
            .flag("is_humid", downfall > 0.85);
        Self {
            tags,
            temperature: climate.number("temperature", 0.5),
            downfall,
            is_humid,
        }
    }
}

/// The biomes of a pack stack.
#[derive(Clone, Debug, Default)]
pub struct Biomes(Registry<Biome>);

impl Biomes {
    /// Reads `biomes/`.
    pub fn load(stack: &PackStack, diagnostics: &Diagnostics) -> Self {
        let definitions = Definition::load(stack, "biomes", &["minecraft:biome"], diagnostics);
        Self(
            definitions
                .iter()
                .map(|biome| (biome.identifier.as_str(), Biome::read(biome, diagnostics)))
                .collect(),
        )
    }

    /// The biome of this name; `minecraft:` may be left out.
    pub fn get(&self, name: &str) -> Option<&Biome> {
        self.0.get(name).or_else(|| self.0.get(&namespaced(name)))
    }

    /// Every biome's name, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys()
    }
}
