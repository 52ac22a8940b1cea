#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    linecall_fuzz::connect(None, data);
    linecall_fuzz::dominoes(None, data);
});
