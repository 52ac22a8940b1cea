#![no_main]

use linecall_records::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| linecall_fuzz::dominoes(Some(Format::ScorePad), data));
