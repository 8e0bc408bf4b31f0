//! Families as bits, by which a search rules most entities out.

use retick_store::Name;

/// Those that vanilla's mobs look for have a low bit each. The rest share the high half by their hash.
const SOUGHT: &str = "armadillo axolotl baby_turtle cat chicken cod drowned endermite fish fox guardian \
    guardian_elder hoglin hoglin_huntable illager irongolem llama magmacube mob monster ocelot panda piglin \
    player polarbear pufferfish rabbit salmon sheep skeleton slime snowgolem squid tadpole tropicalfish vex \
    villager wandering_trader witch wither wolf zoglin zombie zombie_pigman zombie_villager";
const SOUGHT_BITS: u32 = 48;

pub(super) fn of(family: Name) -> u128 {
    let own = SOUGHT.split(' ').position(|sought| family == sought);
    1 << own.unwrap_or(64 + family.fingerprint() as usize % 64)
}

/// In half the room, where the sought families still share their bits with no other.
#[inline]
pub(crate) fn folded(bits: u128) -> u64 {
    let high = (bits >> 64) as u64;
    let shared = (high | high >> 16 | high >> 32 | high >> 48) << SOUGHT_BITS;
    bits as u64 | shared
}

#[test]
fn a_sought_family_shares_its_bit_with_no_other_and_folding_loses_none() {
    let others = (0..500).map(|number| folded(of(Name::new(&format!("family{number}")))));
    let mut taken = others
        .inspect(|bit| assert_ne!(*bit, 0))
        .fold(0, |bits, bit| bits | bit);
    for family in SOUGHT.split(' ') {
        let bit = folded(of(Name::new(family)));
        assert!(bit != 0 && taken & bit == 0, "{family}");
        taken |= bit;
    }
}
