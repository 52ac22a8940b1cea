//! One table in every container that can hold it.

use linecall_records::{Datum, Input, Options, Task};
use serde_json::{Value, json};

use crate::reading::*;

/// The fields of each record, in order.
pub(crate) type Table = Vec<Vec<(String, Value)>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Container {
    Csv,
    Tsv,
    JsonLines,
    JsonArray,
    Records,
    Frame,
    Parquet,
}

pub(crate) const CONTAINERS: [Container; 7] = {
    use Container::*;
    [Csv, Tsv, JsonLines, JsonArray, Records, Frame, Parquet]
};

fn datum(value: &Value) -> Datum {
    match value {
        Value::Null => Datum::Null,
        Value::Bool(flag) => Datum::Flag(*flag),
        Value::Number(number) => Datum::Integer(number.as_i64().unwrap()),
        Value::String(text) => Datum::Text(text.clone()),
        Value::Array(items) => Datum::List(items.iter().map(datum).collect()),
        Value::Object(fields) => {
            Datum::Fields(fields.iter().map(|(key, it)| (key.clone(), datum(it))).collect())
        }
    }
}

pub(crate) fn cell(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn parquet(table: &Table) -> Vec<u8> {
    use arrow_array::{ArrayRef, Int64Array, RecordBatch, StringArray};
    let column = |(index, (name, first)): (usize, &(String, Value))| {
        let values = table.iter().map(|row| &row[index].1);
        let array: ArrayRef = match first {
            Value::Number(_) => {
                std::sync::Arc::new(Int64Array::from_iter(values.map(Value::as_i64)))
            }
            _ => std::sync::Arc::new(StringArray::from_iter_values(values.map(cell))),
        };
        (name.clone(), array)
    };
    let batch = RecordBatch::try_from_iter(table[0].iter().enumerate().map(column)).unwrap();
    let mut writer =
        parquet::arrow::ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

pub(crate) fn input(table: &Table, container: Container) -> Input {
    let names: Vec<_> = table[0].iter().map(|field| field.0.clone()).collect();
    let objects = table.iter().map(|row| {
        let members: Vec<_> =
            row.iter().map(|(name, value)| format!("{}: {value}", json!(name))).collect();
        format!("{{{}}}", members.join(", "))
    });
    let lines = |separator: &str| {
        let quoted = |value| format!("\"{}\"", cell(value).replace('"', "\"\""));
        let rows = table
            .iter()
            .map(|row| Vec::from_iter(row.iter().map(|it| quoted(&it.1))).join(separator));
        Vec::from_iter([names.join(separator)].into_iter().chain(rows)).join("\n")
    };
    let fields = table.iter().map(|row| row.iter().map(|(name, it)| (name.clone(), datum(it))));
    match container {
        Container::Csv => file(lines(",")),
        Container::Tsv => file(lines("\t")),
        Container::JsonLines => file(Vec::from_iter(objects).join("\n")),
        Container::JsonArray => file(format!("[\n{}\n]", Vec::from_iter(objects).join(",\n"))),
        Container::Records => {
            Input::records("file", fields.map(|row| Datum::Fields(row.collect())).collect())
        }
        Container::Frame => {
            let rows = fields.map(|row| row.map(|field| field.1).collect()).collect();
            Input::rows("file", names, [rows].into_iter())
        }
        Container::Parquet => file(parquet(table)),
    }
}

#[test]
fn every_container_gives_the_same_verdicts_and_notes() {
    let cells = |text: &str| {
        Vec::from_iter(text.bytes().zip(1..).map(|(it, at)| (format!("c{at}"), json!(it - b'0'))))
    };
    let row = |fields: Value| Vec::from_iter(fields.as_object().unwrap().clone());
    let steps =
        ["d", "d", "e", "e", "f", "f", "g"].map(|column| row(json!({"game": "a", "move": column})));
    for (task, table, truth) in [
        (Task::DominoesJudge, vec![row(json!({"t1": "6-6", "t2": "6-4"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"m1": "d", "m2": "d"}))], "null"),
        (
            Task::ConnectAudit,
            vec![row(json!({"first": "Ann", "second": "Bo", "moves": "4455667"}))],
            "1",
        ),
        (
            Task::ConnectAudit,
            vec![row(
                json!({"first": "Bo", "player1": "Ann", "player2": "Bo", "moves": "4455667"}),
            )],
            "2",
        ),
        (Task::ConnectAudit, vec![row(json!({"x": 1500, "o": 1400, "moves": "4455667"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"moves": "4455667", "result": "1-0"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"moves": "4455667", "result": "red"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"line": "4455667", "score": 18}))], "1"),
        (Task::ConnectAudit, vec![cells(&format!("{:0>42}", "22200001111"))], "1"),
        (Task::ConnectAudit, steps.into(), "1"),
    ] {
        let names: &[_] = if task == Task::ConnectAudit { &["winner"] } else { &["last_valid"] };
        let [first, others @ ..] =
            CONTAINERS.map(|it| read(input(&table, it), Options::new(task), fields(task, names)));
        assert_eq!(first.records, [truth], "{table:?}");
        for (other, container) in others.iter().zip(&CONTAINERS[1..]) {
            assert_eq!(
                (&other.records, &other.notes),
                (&first.records, &first.notes),
                "{container:?} of {table:?}"
            );
        }
    }
}
