use std::hint::black_box;

use retick_store::{Name, Snapshot, StreamKey, Vec3, name};

use crate::{ENTITIES, moves};

const COLD_FIELDS: usize = 12;

pub struct World(Snapshot);

impl World {
    pub fn new() -> Self {
        let mut setup = Snapshot::default().amend();
        let paths: Vec<Name> = (0..COLD_FIELDS)
            .map(|field| Name::new(&format!("attribute.a{field}")))
            .collect();
        for index in 0..ENTITIES {
            let mut entity = setup.spawn(name!("mob"), StreamKey(index as u64), None);
            entity.set_position(Vec3::new(index as f32, 1.0, 0.0));
            paths
                .iter()
                .for_each(|path| entity.set(*path, index as f32));
        }
        let (world, _) = setup.commit();
        black_box(world.digest());
        Self(world)
    }

    /// The snapshot before stays alive until this one is made and hashed.
    pub fn tick(&mut self, percent: usize) {
        let mut transaction = self.0.next_tick();
        let tick = transaction.tick() as usize;
        transaction.for_each_shard(
            |_| (),
            |shard, ()| {
                for row in shard.rows().filter(|row| moves(*row, tick, percent)) {
                    let mut entity = shard.entity_mut(row);
                    entity.set_position(entity.position().up(0.25));
                }
            },
        );
        let (world, log) = transaction.commit();
        black_box((world.digest(), log));
        self.0 = world;
    }
}
