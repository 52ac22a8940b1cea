//! A sample of each text format, in each way that people, Windows and spreadsheets save it.

use std::io::Write;

use linecall_records::{Detail, Options, Task};

use crate::reading::*;
use crate::{hands, kaggle, tables};

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn samples() -> Vec<(&'static str, Task, String)> {
    let header = tables::names(|index| format!("pos_{index}")) + ",winner\n";
    let rows = |header, symbols, separator| {
        tables::table(header, symbols, |_, cells| cells.join(separator) + separator + "1")
    };
    vec![
        ("grids", Task::ConnectJudge, "....\n.x..\noxo.\n\no...\nxxxx\n".into()),
        (
            "framed grid",
            Task::ConnectJudge,
            "| | | | |\n| |R| | |\n|Y|R|Y| |\n+-+-+-+-+\n 1 2 3 4\n".into(),
        ),
        ("emoji", Task::ConnectJudge, "⚪⚪⚪⚪\n🟡🟡⚪⚪\n🔴🔴🔴🔴\n".into()),
        ("sheet", Task::ConnectJudge, "0,0,0,0\n2,2,0,0\n1,1,1,1\n".into()),
        ("literal", Task::ConnectJudge, "board = [\n  [2, 2, 0, 0],\n  [1, 1, 1, 1],\n]\n".into()),
        ("numpy print", Task::ConnectJudge, "[[-1 -1  0  0]\n [ 1  1  1  1]]\n".into()),
        ("csv", Task::ConnectAudit, rows(&header, ["0", "1", "2"], ",")),
        ("tsv", Task::ConnectJudge, rows("", [".", "x", "o"], "\t")),
        ("moves", Task::ConnectAudit, "4455667 18\n12121212 0\n4453 -2\n".into()),
        ("letters", Task::ConnectAudit, "ddeeffg\nabababab\n".into()),
        ("jsonl", Task::ConnectAudit, "{\"moves\":\"4455667\"}\n{\"board\":[\"xo\"]}\n".into()),
        ("kaggle", Task::ConnectAudit, format!("{:#}\n", kaggle::episode())),
        ("tiles", Task::DominoesJudge, "01,02,31,12\n6-6 6-4 5-5\n".into()),
        ("hands", Task::DominoesAudit, (hands::hand(hands::OUT, "") + "\n").repeat(2)),
        ("open-spiel", Task::DominoesAudit, hands::open_spiel_actions()),
    ]
}

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{FEFF}{text}");
    let mut forms: Vec<(_, Vec<u8>)> = vec![
        ("gzip", gzip(text.as_bytes())),
        ("zstd", zstd(text.as_bytes())),
        ("gzip in two members", [&text.as_bytes()[..9], &text.as_bytes()[9..]].map(gzip).concat()),
        ("BOM", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("gzip of UTF-16 with CRLF", gzip(&utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes))),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("blank lines round it", format!("\n\n{text}\n\n").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("indented", text.lines().map(|line| format!("  {line}\n")).collect::<String>().into()),
        ("comments", format!("# from the club\n{text}# the end\n").into()),
        ("title", format!("Results of the winter cup\n{text}").into()),
        ("code fence", format!("```\n{text}```\n").into()),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
    ];
    if text.is_ascii() {
        forms.push(("Windows-1252", [b"R\xE9sultats de la coupe\n\n", text.as_bytes()].concat()));
    }
    if text.contains(',') && !text.contains(['[', '(']) {
        forms.push(("semicolons", text.replace(',', ";").into()));
        forms.push(("spaces after commas", text.replace(',', ", ").into()));
        forms.push(("empty rows", format!("{text},,,\n,,,\n").into()));
    }
    forms
}

#[test]
fn every_saved_form_reads_as_the_original() {
    let (mut tried, mut wrong) = (0, Vec::new());
    for (sample, task, text) in samples() {
        let verdicts = |bytes: &[u8]| {
            let view = Detail::each(move |ruling| Some(json_line(task, ruling).to_lowercase()));
            read(file(bytes), Options::new(task), view)
        };
        let original = verdicts(text.as_bytes());
        assert_eq!(original.problems, [], "{sample}");
        for (form, bytes) in forms(&text) {
            tried += 1;
            let found = verdicts(&bytes);
            if found.records != original.records {
                wrong.push(format!(
                    "{sample}, {form}: {:?} {:?}",
                    found.records,
                    found.problems.first().map(|p| p.to_string())
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{} of {tried} forms:\n{}", wrong.len(), wrong.join("\n"));
}
