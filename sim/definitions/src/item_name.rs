//! What a pack means when it names an item.

use retick_content::namespaced;
use retick_store::Name;

/// No retired item was split by a higher data value.
const HIGHEST_SPLITTING_DATA: i32 = 19;

/// `wheat`, `bucket:1`, or a retired name for a group such as `wool`, in today's names.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ItemName {
    /// The items that it stands for.
    pub names: Vec<Name>,
    /// The data value that it asks for; `None` takes any.
    pub data: Option<i32>,
}

impl ItemName {
    /// The data value that stands for every one.
    pub const ANY_DATA: i32 = 32_767;

    /// Reads any spelling. An unknown item stands for itself.
    pub fn parse(spelling: &str) -> Self {
        let numbered = spelling
            .rsplit_once(':')
            .and_then(|(name, data)| Some((name, data.parse::<i32>().ok()?)));
        if let Some((name, data)) = numbered.filter(|(_, data)| (0..Self::ANY_DATA).contains(data))
        {
            let (name, data) = retick_blocks::resolve_item(spelling).map_or_else(
                || (namespaced(name), data),
                |(info, data)| (info.name.clone(), data),
            );
            return Self {
                names: vec![Name::new(&name)],
                data: Some(data),
            };
        }
        let bare = numbered.map_or(spelling, |(name, _)| name);
        let today =
            retick_blocks::item(bare).map_or_else(|| namespaced(bare), |info| info.name.clone());
        let mut names = vec![Name::new(&today)];
        if today != namespaced(&bare.to_lowercase()) {
            let split = (1..=HIGHEST_SPLITTING_DATA)
                .filter_map(|data| retick_blocks::item(&format!("{bare}:{data}")));
            for name in split.map(|info| Name::new(&info.name)) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Self { names, data: None }
    }

    /// Whether it stands for this item, given by today's name.
    pub fn fits(&self, item: &str, data: i32) -> bool {
        self.names.iter().any(|name| *name == item) && self.data.is_none_or(|wanted| wanted == data)
    }
}
