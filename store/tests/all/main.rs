mod digests;
mod histories;
mod oracle;
mod random;
mod setters;
mod values;
mod worlds;
