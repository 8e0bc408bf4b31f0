use std::io;
use std::sync::{Arc, Mutex};

use retick_store::Stream;

use super::scene::{Run, header, options};
use crate::recording::*;

/// A disk that fails for good after so many calls, and knows what had been synced by then.
#[derive(Clone, Default)]
struct Failing(Arc<Mutex<Platter>>);

#[derive(Default)]
struct Platter {
    bytes: Vec<u8>,
    synced: usize,
    calls_left: u32,
}

impl Platter {
    fn spend(&mut self) -> io::Result<()> {
        self.calls_left = self
            .calls_left
            .checked_sub(1)
            .ok_or(io::ErrorKind::StorageFull)?;
        Ok(())
    }

    /// What a power cut may leave: the unsynced bytes cut anywhere, with zeroed or garbled runs.
    fn after_crash(&self, dice: &mut Stream) -> Vec<u8> {
        let length = self.synced + dice.below((self.bytes.len() - self.synced) as u32 + 1) as usize;
        let mut bytes = self.bytes[..length].to_vec();
        for sector in bytes[self.synced..].chunks_mut(64) {
            match dice.below(10) {
                0 => sector.fill(0),
                1 => sector.fill_with(|| dice.bits() as u8),
                _ => {}
            }
        }
        bytes
    }
}

impl Disk for Failing {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut platter = self.0.lock().unwrap();
        platter.bytes.extend(bytes);
        platter.spend()
    }

    fn sync(&mut self) -> io::Result<()> {
        let mut platter = self.0.lock().unwrap();
        platter.spend()?;
        platter.synced = platter.bytes.len();
        Ok(())
    }
}

#[test]
fn a_crash_at_any_call_loses_no_durable_tick_and_can_be_resumed() {
    let (run, folder, dice) = (
        Run::small(),
        tempfile::tempdir().unwrap(),
        &mut Stream::seeded(1),
    );
    let path = folder.path().join("run.rtk");
    for (sync_ticks, calls) in [(1, 6..33), (6, 6..17)] {
        for calls_left in calls {
            let (disk, options) = (Failing::default(), options(2, sync_ticks, 4));
            disk.0.lock().unwrap().calls_left = calls_left;
            let mut writer = Writer::new(disk.clone(), &header(), &[], &run.base, options).unwrap();
            let appended = run.append(&mut writer, 0..13).and_then(|()| writer.flush());
            assert!(matches!(appended.unwrap_err().problem(), Problem::Io(_)));
            let durable = writer.durable_tick().unwrap();
            assert!(sync_ticks > 1 || durable + 2 == writer.next_tick());
            let images: Vec<Vec<u8>> = (0..8)
                .map(|_| disk.0.lock().unwrap().after_crash(dice))
                .collect();
            for image in &images {
                let played = run
                    .played(&Reader::from_bytes(image.clone()).unwrap())
                    .unwrap();
                assert!(played.len() as u64 > durable);
            }

            std::fs::write(&path, &images[0]).unwrap();
            let (mut writer, reader) = Writer::resume(&path, Options::default()).unwrap();
            run.append(&mut writer, reader.last_tick().unwrap() as usize + 1..13)
                .unwrap();
            writer.finish().unwrap();
            let reader = Reader::open(&path).unwrap();
            assert_eq!(
                (run.played(&reader).unwrap().len(), reader.ending()),
                (13, &Ending::Finished)
            );
        }
    }
}
