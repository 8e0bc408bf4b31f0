//! Status effects, each kept under `effect.NAME`.

mod dose;
#[cfg(test)]
mod tests;
mod workings;

pub use self::dose::Dose;
use crate::prelude::*;

const PREFIX: &str = "effect.";
const NAMES: &str = "absorption bad_omen blindness breath_of_the_nautilus conduit_power darkness \
    fatal_poison fire_resistance haste health_boost hunger infested instant_damage instant_health \
    invisibility jump_boost levitation mining_fatigue nausea night_vision oozing poison raid_omen \
    regeneration resistance saturation slow_falling slowness speed strength trial_omen \
    village_hero water_breathing weakness weaving wind_charged wither";

state! {
    struct Active {
        until: Tick,
        amplifier: u8,
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.marker("is_hidden_when_invisible");
    registry.component_with("mob_effect_immunity", |params| {
        let names = params.texts("mob_effects");
        Immunity(names.iter().filter_map(|name| known(name)).collect())
    });
}

struct Immunity(Vec<&'static str>);

impl Component for Immunity {}

/// The effect that a name means, with or without `minecraft:`.
pub(crate) fn known(name: &str) -> Option<&'static str> {
    let name = name.strip_prefix("minecraft:").unwrap_or(name);
    NAMES
        .split(' ')
        .find(|known| known.eq_ignore_ascii_case(name))
}

fn path_of(effect: &str) -> Name {
    Name::new(&format!("{PREFIX}{effect}"))
}

fn active<'a>(entity: &(impl Observe<'a> + ?Sized), effect: &str) -> Option<Active> {
    if !entity.is(Facts::EFFECTS) {
        return None;
    }
    let effect = effect.strip_prefix("minecraft:").unwrap_or(effect);
    let mut fields = entity.entity().cold_fields();
    let (_, value) = fields.find(|(path, _)| path.strip_prefix(PREFIX) == Some(effect))?;
    value.to()
}

pub(crate) fn amplifier_of<'a>(entity: &(impl Observe<'a> + ?Sized), effect: &str) -> Option<u8> {
    active(entity, effect).map(|active| active.amplifier)
}

impl Actor<'_> {
    /// Gains a status effect, unless it is immune or has a stronger or a longer one of that name.
    /// An instant effect works at once. An unknown name does nothing.
    pub fn add_effect(&mut self, name: &str, ticks: u32, amplifier: u8) {
        if let Some(effect) = known(name) {
            self.take_dose(Dose::new(effect, ticks, amplifier));
        }
    }

    /// [`Self::add_effect`], for an effect that a pack gave.
    pub fn take_dose(&mut self, dose: Dose) {
        self.take_share_of(dose, 1.0, None);
    }

    /// Takes a share of a dose: of its duration, or of an instant effect's strength.
    pub(crate) fn take_share_of(&mut self, dose: Dose, share: f32, source: Option<EntityId>) {
        if !self.is_affected_by(dose.effect) {
            return;
        }
        if dose.is_instant() {
            return self.take_instant(dose, share, source);
        }
        let ticks = (f64::from(dose.ticks) * f64::from(share)) as u32;
        let (until, amplifier) = (self.now() + ticks, dose.amplifier);
        let old = active(self, dose.effect);
        let is_outdone = |old: &Active| (old.amplifier, old.until) >= (amplifier, until);
        if ticks == 0 || old.as_ref().is_some_and(is_outdone) {
            return;
        }
        let active = Active { until, amplifier };
        self.write(path_of(dose.effect), Some(active.to_value()));
        let old_level = old.map_or(0, |old| u32::from(old.amplifier) + 1);
        self.follow_level(dose.effect, old_level, u32::from(amplifier) + 1);
    }

    /// Loses a status effect.
    pub fn remove_effect(&mut self, name: &str) {
        let name = known(name).unwrap_or(name);
        let level = self.effect_level(name);
        if self.is(Facts::EFFECTS) {
            self.write(path_of(name), None);
            self.follow_level(name, level, 0);
        }
    }

    /// Loses all its status effects, as milk does.
    pub fn clear_effects(&mut self) {
        for (path, _) in self.active_effects() {
            self.remove_effect(&path[PREFIX.len()..]);
        }
    }

    fn active_effects(&self) -> Vec<(Name, Active)> {
        let fields = self.entity().cold_fields();
        let effects = fields.filter(|(path, _)| path.starts_with(PREFIX));
        let mut effects: Vec<(Name, Active)> = effects
            .map(|(path, value)| (path, value.to().unwrap_or_default()))
            .collect();
        effects.sort_by_key(|(path, _)| path.as_str());
        effects
    }

    fn is_affected_by(&self, effect: &str) -> bool {
        let is_undead = || self.is_family(name!("undead"));
        let is_immune_by_nature = match effect {
            "regeneration" => is_undead(),
            "poison" | "fatal_poison" => {
                is_undead()
                    || self.is_family(name!("spider"))
                    || self.is_family(name!("cavespider"))
            }
            "wither" => self.is_family(name!("wither")),
            _ => false,
        };
        let immunity = self.component::<Immunity>();
        (self.is_attackable() || (self.is_player() && self.is_alive()))
            && !is_immune_by_nature
            && !immunity.is_some_and(|immunity| immunity.0.contains(&effect))
    }

    pub(crate) fn tick_effects(&mut self) {
        for (path, active) in self.active_effects() {
            let effect = &path[PREFIX.len()..];
            match active.until.since(self.now()) {
                0 => self.remove_effect(effect),
                _ => self.pulse(effect, active.amplifier),
            }
        }
    }
}
