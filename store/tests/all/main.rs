mod digests;
mod histories;
mod oracle;
mod random;
mod setters;
mod worlds;
