mod crashes;
mod crowd;
mod files;
mod recovery;
mod round_trip;
mod scene;
