#![no_main]

use std::collections::BTreeMap;

use retick_molang::{Expression, Host, Value};

/// Keeps variables, and answers a query with its first argument.
#[derive(Default)]
struct Echo(BTreeMap<String, Value>);

impl Host for Echo {
    fn query(&mut self, _: Option<u64>, _: &str, args: &[Value]) -> Option<Value> {
        args.first().cloned()
    }

    fn random(&mut self) -> f32 {
        0.75
    }

    fn variable(&mut self, _: Option<u64>, name: &str) -> Option<Value> {
        self.0.get(name).cloned()
    }

    fn set_variable(&mut self, _: Option<u64>, name: &str, value: Value) {
        assert!(value.number().is_finite());
        self.0.insert(name.to_owned(), value);
    }

    fn members(&mut self, _: Option<u64>, name: &str) -> Vec<(String, Value)> {
        let prefix = format!("{name}.");
        let member = |(path, value): (&String, &Value)| {
            Some((path.strip_prefix(&prefix)?.to_owned(), value.clone()))
        };
        self.0.range(prefix.clone()..).map_while(member).collect()
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Expression::compile(text) {
        Ok(expression) => assert!(
            expression
                .evaluate(&mut Echo::default())
                .number()
                .is_finite()
        ),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
