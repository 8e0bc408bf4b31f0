use retick_definitions::Action;
use retick_store::Vec3;

use crate::{Actor, Observe, Parties, Slot, fields};

impl Actor<'_> {
    pub(super) fn carry_out(&mut self, action: &Action, parties: &Parties<'_>) {
        match action {
            Action::PlaySound(sound) => self.sound(sound),
            Action::EmitParticle(particle) => {
                self.occur("particle", [("particle", particle.as_str().into())])
            }
            Action::SetHomePosition => self.set(&fields::HOME, self.position().cell()),
            Action::ExecuteEventOnHomeBlock(event) => {
                self.send_to_block(event, self.get(&fields::HOME))
            }
            Action::StopMovement {
                horizontal,
                vertical,
            } => {
                self.stop_walking();
                let (Vec3 { x, y, z }, keep) =
                    (self.velocity(), |stops: bool| if stops { 0.0 } else { 1.0 });
                self.set_velocity(Vec3::new(
                    x * keep(*horizontal),
                    y * keep(*vertical),
                    z * keep(*horizontal),
                ));
            }
            Action::ResetTarget => self.set_target(None),
            Action::EmitVibration(kind) => self.vibrate(kind),
            Action::DropItem(slot) => {
                if let Some(stack) =
                    Slot::parse(slot).and_then(|slot| self.take_from(slot, u32::MAX))
                {
                    self.drop_item(stack);
                }
            }
            Action::QueueCommand { target, commands } => {
                match self.subject(*target, parties).map(|runner| runner.id()) {
                    Some(runner) if runner == self.id() => {
                        commands.iter().for_each(|line| self.run_command(line))
                    }
                    Some(runner) => {
                        let commands = commands.clone();
                        self.affect(runner, move |runner| {
                            commands.iter().for_each(|line| runner.run_command(line))
                        });
                    }
                    None => {}
                }
            }
        }
    }
}
