//! A picture on a terminal. Brackets and arrows carry the meaning, and colour only adds to it.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::terminal_layout;
use crate::model::picture::{BoardPicture, Picture, TrainPicture};

const TRAIN_WIDTH: usize = 78;
const PIECES: [Style; 2] = [AnsiColor::Cyan.on_default(), AnsiColor::Yellow.on_default()];
const FAULT: Style = AnsiColor::Red.on_default().bold();

/// The sentences and then the picture, as lines of text.
pub fn text(picture: &Picture, sentences: &[String], has_colour: bool) -> String {
    let paint = |style: Style, text: String| {
        if has_colour { format!("{style}{text}{style:#}") } else { text }
    };
    let drawing = match picture {
        Picture::Board(picture) => board(picture, paint),
        Picture::Train(picture) => train(picture, paint),
        Picture::Layout(picture) => {
            let refused = picture
                .refused
                .map(|[left, right]| paint(FAULT, format!("Refused: [{left}|{right}]")));
            terminal_layout::lines(picture)
                .into_iter()
                .chain(picture.remark())
                .chain(refused)
                .collect()
        }
    };
    let indented = drawing.into_iter().map(|line| format!("  {}", line.trim_end()));
    sentences.iter().cloned().chain(indented).map(|line| line + "\n").collect()
}

fn board(picture: &BoardPicture, paint: impl Fn(Style, String) -> String) -> Vec<String> {
    let [top, left] = picture.corner;
    let columns = left..left + picture.width();
    let margin = (top + picture.rows.len()).to_string().len();
    let width = picture
        .pieces
        .iter()
        .map(|piece| piece.width())
        .fold(1, usize::max)
        .max(columns.end.to_string().len() - 1)
        .max(
            columns
                .clone()
                .filter_map(|column| picture.score_label(column))
                .map(|label| label.width() - 1)
                .max()
                .unwrap_or(0),
        );
    let padded = |text: &str, width: usize| " ".repeat(width.saturating_sub(text.width())) + text;
    let across = |cell: &dyn Fn(usize) -> String| {
        " ".repeat(margin + 1) + &columns.clone().map(cell).collect::<String>()
    };

    let mut lines = vec![across(&|column| padded(&(column + 1).to_string(), width + 1) + " ")];
    for (row, cells) in (top..).zip(&picture.rows) {
        let mut line = padded(&(row + 1).to_string(), margin) + " ";
        for (column, &cell) in columns.clone().zip(cells) {
            let player = usize::from(cell).checked_sub(1);
            let symbol = padded(player.map_or(".", |player| &picture.pieces[player]), width);
            let style = player.map_or(Style::new(), |player| PIECES[player]);
            line += &if picture.wrong.contains(&[row, column]) {
                paint(FAULT, format!("!{symbol}!"))
            } else if picture.is_mistake && picture.last == Some([row, column]) {
                paint(FAULT, format!("({symbol})"))
            } else if picture.lines.iter().any(|cells| cells.contains(&[row, column])) {
                paint(style.bold(), format!("[{symbol}]"))
            } else {
                format!(" {} ", paint(style, symbol))
            };
        }
        lines.push(line);
    }
    if !picture.scores.is_empty() {
        lines.push(across(&|column| {
            padded(&picture.score_label(column).unwrap_or_default(), width + 1) + " "
        }));
    }
    for (column, style, mark) in
        [(picture.refused, FAULT, "^ refused"), (picture.better, Style::new(), "^ better")]
    {
        let indent = |column| " ".repeat(margin + 1 + (column - left) * (width + 2) + width);
        lines.extend(
            column
                .filter(|column| columns.contains(column))
                .map(|column| indent(column) + &paint(style, mark.into())),
        );
    }
    lines.extend(picture.remark());
    lines
}

fn train(picture: &TrainPicture, paint: impl Fn(Style, String) -> String) -> Vec<String> {
    let tile = |[left, right]: [u8; 2]| format!("[{left}|{right}]");
    let mut lines: Vec<String> = Vec::new();
    for text in picture.train.iter().copied().map(tile) {
        match lines.last_mut().filter(|line| line.len() + text.len() <= TRAIN_WIDTH) {
            Some(line) => *line += &text,
            None => lines.push(text),
        }
    }
    lines.extend(picture.remark());
    lines.extend(picture.refused.map(|laid| paint(FAULT, format!("Refused: {}", tile(laid)))));
    lines
}
