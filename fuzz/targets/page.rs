#![no_main]

use linecall_records::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| linecall_fuzz::connect(Some(Format::Page), data));
