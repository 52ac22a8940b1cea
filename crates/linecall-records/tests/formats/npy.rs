//! NumPy's `.npy` files, written here by the format's description.

use linecall_records::{Detail, Layout, Options, Task};

use crate::reading::*;

pub(crate) fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

const CELLS: [i8; 12] = [0, 1, 0, -1, 1, -1, 0, 0, 0, -1, -1, 1];
const BOARDS: [&str; 2] = ["010/212", "000/221"];

fn codes(options: Options, bytes: &[u8]) -> Vec<String> {
    read(file(bytes), options, Detail::Codes).records
}

#[test]
fn every_numeric_type_gives_the_same_boards_singly_and_in_a_batch() {
    let half = |cell: i8| [0xBC00u16, 0, 0x3C00][(cell + 1) as usize].to_le_bytes();
    let arrays = [
        ("|i1", CELLS.map(i8::to_le_bytes).concat()),
        ("|u1", CELLS.map(|cell| cell.rem_euclid(3) as u8).to_vec()),
        ("<i2", CELLS.map(|cell| i16::from(cell).to_le_bytes()).concat()),
        (">i4", CELLS.map(|cell| i32::from(cell).to_be_bytes()).concat()),
        ("<i8", CELLS.map(|cell| i64::from(cell).to_le_bytes()).concat()),
        ("<f2", CELLS.map(half).concat()),
        ("<f4", CELLS.map(|cell| f32::from(cell).to_le_bytes()).concat()),
        (">f8", CELLS.map(|cell| f64::from(cell).to_be_bytes()).concat()),
    ];
    for (dtype, data) in arrays {
        for shape in ["(2, 2, 3)", "(2, 6)", "(2, 1, 2, 3)"] {
            let (options, bytes) =
                (sized(Task::ConnectJudge, 2, 3, 2), npy(dtype, false, shape, &data));
            assert_eq!(boards_with(options.clone(), &bytes).records, BOARDS, "{dtype} {shape}");
            assert_eq!(codes(options, &bytes), ["1", "2"], "{dtype} {shape}");
        }
    }
}

#[test]
fn fortran_order_and_the_order_flags_are_undone() {
    let fortran = [0, 0, 2, 2, 1, 0, 1, 2, 0, 0, 2, 1];
    assert_eq!(boards(npy("|u1", true, "(2, 2, 3)", &fortran)), BOARDS);

    let mut options = sized(Task::ConnectJudge, 2, 3, 2);
    (options.boards.order.bottom_first, options.boards.order.column_major) = (true, true);
    let by_columns = npy("|u1", false, "(2, 3, 2)", &[2, 0, 1, 1, 2, 0, 2, 0, 2, 0, 1, 0]);
    assert_eq!(boards_with(options.clone(), &by_columns).records, BOARDS);
    assert_eq!(codes(options, &by_columns), ["1", "2"]);
}

#[test]
fn a_bad_board_hides_no_other() {
    let values = [[0.0, 1.0], [1.0, 0.0], [0.0, 257.0], [0.0, 0.5], [0.0, f32::NAN], [0.0, 2.0]];
    let bytes = npy(
        "<f4",
        false,
        "(6, 2, 1)",
        &values.concat().iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>(),
    );
    let options = sized(Task::ConnectJudge, 2, 1, 1);
    let expected = ["0/1", "floating@0", "bad_symbol@0", "bad_symbol@0", "bad_symbol@0", "0/2"];
    assert_eq!(boards_with(options.clone(), &bytes).records, expected);
    let mut codes = codes(options, &bytes);
    codes.retain(|code| !code.contains('@'));
    assert_eq!(codes, ["1", "?", "?", "?", "?", "2"]);
}

#[test]
fn a_header_that_does_not_match_its_file_is_refused() {
    let last = |dtype, shape| boards(npy(dtype, false, shape, &[0, 1, 0, 2])).join(" ");
    assert_eq!(last("|u1", "(4000000000, 2, 1)"), "0/1 0/2 cut_short@0");
    assert_eq!(last("|u1", "(1, 2, 1)"), "0/1 bad_npy@0");
    assert_eq!(last("|u1", "(1, 4000000000, 1)"), "limit@0");
    assert_eq!(last("|u1", "(99999999999, 99999999999, 99999999999)"), "bad_npy@0");
    assert_eq!(last("|O", "(2, 2, 1)"), "bad_npy@0");
    assert_eq!(last("|u1", "(4,)"), "bad_size@0");
    assert_eq!(last("|u1", "(4000000000, 3, 1, 2)"), "01 02 cut_short@0");
    assert_eq!(boards(b"\x93NUMPY\x02\x00\xff\xff\xff\xff"), ["limit@0"]);
}

#[test]
fn what_may_be_planes_is_refused_until_the_layout_is_given() {
    let with = |layout, shape, values: &[u8]| {
        let mut options = sized(Task::ConnectJudge, 1, 3, 2);
        options.boards.layout = layout;
        boards_with(options, npy("|u1", false, shape, values)).records.join(" ")
    };
    for shape in ["(2, 1, 3)", "(1, 2, 1, 3)", "(1, 1, 2, 1, 3)"] {
        let planes = [1, 0, 0, 0, 1, 1];
        assert_eq!(with(None, shape, &planes), "ambiguous@0", "{shape}");
        assert_eq!(with(Some(Layout::Planes), shape, &planes), "122", "{shape}");
        assert_eq!(with(Some(Layout::Cells), shape, &planes), "100 011", "{shape}");
        assert_eq!(with(None, shape, &[1, 0, 0, 0, 2, 1]), "100 021", "{shape}");
    }
}

#[test]
fn a_third_plane_may_hold_anything_in_either_order() {
    let in_c_order = npy("|u1", false, "(1, 3, 1, 3)", &[1, 0, 0, 0, 1, 0, 2, 2, 2]);
    let in_fortran_order = npy("|u1", true, "(1, 3, 1, 3)", &[1, 0, 2, 0, 1, 2, 0, 0, 2]);
    assert_eq!(boards(in_c_order), ["ambiguous@0"]);
    assert_eq!(boards(in_fortran_order), ["ambiguous@0"]);
}
