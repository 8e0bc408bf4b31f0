mod digests;
mod histories;
mod oracle;
mod packing;
mod random;
mod setters;
mod values;
mod worlds;
