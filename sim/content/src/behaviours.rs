//! Code that is attached to types from outside, instead of being named by their definitions.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Definition, Diagnostics, Factories, Json, RegistrationError, namespaced};

/// Picks the types that a behaviour attaches to: `"cow".into()`, `["cow", "pig"].into()` or
/// [`Selector::predicate`].
#[derive(Clone)]
pub struct Selector(Arc<dyn Fn(&Definition) -> bool + Send + Sync>);

impl Selector {
    /// The types with these identifiers. `minecraft:` may be left out.
    pub fn list(identifiers: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wanted: BTreeSet<String> = identifiers
            .into_iter()
            .map(|name| namespaced(name.as_ref()))
            .collect();
        Self::predicate(move |definition| wanted.contains(&definition.identifier))
    }

    /// The types whose definition passes a test.
    pub fn predicate(test: impl Fn(&Definition) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(test))
    }

    /// Whether the type is picked.
    pub fn matches(&self, definition: &Definition) -> bool {
        self.0(definition)
    }
}

impl From<&str> for Selector {
    fn from(identifier: &str) -> Self {
        Self::list([identifier])
    }
}

impl<const N: usize> From<[&str; N]> for Selector {
    fn from(identifiers: [&str; N]) -> Self {
        Self::list(identifiers)
    }
}

/// Named behaviours, and the types that each is attached to.
#[derive(Clone)]
pub struct Behaviours<B> {
    registered: Factories<B>,
    attachments: Vec<(String, Selector)>,
}

impl<B> Behaviours<B> {
    /// No behaviours yet.
    pub fn new() -> Self {
        Self {
            registered: Factories::new("behaviour.unknown"),
            attachments: Vec::new(),
        }
    }

    /// Adds a behaviour under a name that is still free.
    pub fn register(&mut self, name: &str, behaviour: B) -> Result<(), RegistrationError> {
        self.registered.register(name, behaviour)
    }

    /// Attaches a registered behaviour to the types that a selector picks.
    pub fn attach(
        &mut self,
        name: &str,
        selector: impl Into<Selector>,
    ) -> Result<(), RegistrationError> {
        self.registered
            .get(name)
            .ok_or_else(|| RegistrationError::Unknown(name.into()))?;
        self.attachments.push((name.into(), selector.into()));
        Ok(())
    }

    /// A type's behaviours, each once: those that its `minecraft:custom_components` names, then
    /// those attached to it, in order of attachment.
    pub fn of<'a>(
        &'a self,
        definition: &'a Definition,
        diagnostics: &Diagnostics,
    ) -> Vec<(&'a str, &'a B)> {
        let custom = definition
            .data
            .get("components")
            .and_then(|all| all.get("minecraft:custom_components"));
        let custom = custom.map(Json::one_or_many).unwrap_or_default().iter();
        let named = custom.filter_map(|json| Some((json.as_str()?, definition.place.of(json))));
        let attached = self
            .attachments
            .iter()
            .filter(|(_, selector)| selector.matches(definition));
        let mut seen = BTreeSet::new();
        named
            .chain(attached.map(|(name, _)| (name.as_str(), definition.place.clone())))
            .filter(|(name, _)| seen.insert(*name))
            .filter_map(|(name, place)| {
                Some((name, self.registered.resolve(name, &place, diagnostics)?))
            })
            .collect()
    }
}

impl<B> Default for Behaviours<B> {
    fn default() -> Self {
        Self::new()
    }
}
