//! A deterministic Molang compiler and evaluator.
