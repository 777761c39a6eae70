#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| liangyi_fuzz::ccbridge(bytes));
