//! Bedrock block and item tables, box collision and path finding.
