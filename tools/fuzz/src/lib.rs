//! What several targets share.

pub mod container;

use retick_codec::nbt::Encoding;
use retick_codec::save;

/// Whatever reads as NBT must come back unchanged from all three encodings, and whatever reads
/// as a save must come back with its digest.
pub fn check_nbt(bytes: &[u8], encoding: Encoding, file_name: &str) {
    let Ok(roots) = encoding.read(bytes) else {
        return;
    };
    let binary = Encoding::Binary.write(&roots).unwrap();
    for text in [Encoding::Snbt, Encoding::Json] {
        let again = text.read(&text.write(&roots).unwrap()).unwrap();
        assert_eq!(Encoding::Binary.write(&again).unwrap(), binary);
    }
    if let Ok(loaded) = save::from_bytes(bytes, file_name)
        && let Ok(saved) = save::to_bytes(&loaded.snapshot, 0, Encoding::Binary)
    {
        let again = save::from_bytes(&saved, "again.nbt").unwrap();
        assert_eq!(again.snapshot.digest(), loaded.snapshot.digest());
    }
}

/// Runs the first ticks of a session, and judges them.
#[cfg(feature = "game")]
pub fn run_briefly(session: &retick_sim::Session, ticks: usize) {
    let mut judge = session.judge();
    for step in session.plan.run(&*session.game).take(ticks) {
        judge.observe(&step.world, &step.log);
        step.world.digest();
    }
    judge.failures();
}
